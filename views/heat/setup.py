"""A race's settings as a form, and back."""

from dataclasses import dataclass
from types import ModuleType
from typing import Any
from urllib.parse import urlencode

from rules.heat.set_up import OF_THE_TRACK
from rules.heat.settings import HeatSettings
from rules.heat.track import Track
from rules.refusal import Invalid
from views.bodies import as_form, only, read_form
from views.heat import words
from views.heat.tracks import tracks_on_offer
from views.presenter import Form, SetUpForm, configuring
from views.viewer import Place

CARRIED = ("title", "shared_scoring", "depth", "weather", "_road", "garage", "legends_deck", "points")


def to_form(settings: HeatSettings) -> Form:
    track = next(key for key, known in tracks_on_offer(settings).items() if known == settings.track)
    form = as_form(settings.model_dump(mode="json", exclude={"track", "points", "press", "draw_road"}))
    road = "draw" if settings.draw_road else "enter" if settings.road else "none"
    form.update(
        {"track": track, "_track": track, "_road": road, "points": " ".join(map(str, settings.points))}
    )
    form.setlist("press", [str(corner) for corner in settings.press])
    return form


def _for_its_track(form: Form) -> Form:
    """Laps, tokens and press corners that were set for another track do not carry over."""
    if form.get("_track") == form.get("track"):
        return form
    return Form(
        (name, value) for name, value in form.items(multi=True) if name.split(".")[0] not in OF_THE_TRACK
    )


def from_form(form: Form, present: HeatSettings | None) -> dict[str, Any]:
    track = tracks_on_offer(present).get(form.get("track", ""))
    if track is None:
        raise Invalid("field_missing", "track")
    settings = {"title": "", **read_form(_for_its_track(form))}
    if form.get("_road") != "enter":
        settings.pop("road", None)
    return {**settings, "track": track.model_dump(mode="json"), "draw_road": form.get("_road") == "draw"}


def actions(me: Place, form: Form) -> list[dict[str, Any]]:
    game = me.table.game
    settings, rescore = from_form(form, game.settings), "true" in form.getlist("_rescore")
    starts = [{"kind": "start", "settings": settings, "seen": form["_start"]}] if "_start" in form else []
    if starts and not me.host:
        return starts
    # The title, who may log and a rescoring are the table's, even when the rest is for one race.
    tables = only(settings, ("title", "shared_scoring", *["points"] * rescore)) if starts else settings
    rescoring = [{"kind": "configure", "settings": tables, "rescore": True}]
    return [*(rescoring if rescore else configuring(game, tables)), *starts]


@dataclass(frozen=True)
class Values:
    tracks: dict[str, Track]
    key: str
    track: Track
    #: The form without what was set for another track.
    fitted: Form
    #: What has been chosen so far goes along to the track editor, and comes back from it.
    carried: str
    words: ModuleType = words


def values(form: Form, present: HeatSettings | None) -> Values:
    tracks = tracks_on_offer(present)
    key = form.get("track", "") if form.get("track") in tracks else next(iter(tracks))
    carried = urlencode({name: form.getlist(name)[-1] for name in CARRIED if name in form})
    return Values(tracks, key, tracks[key], _for_its_track(form), carried)


FORM = SetUpForm(to_form=to_form, from_form=from_form, values=values, actions=actions)
