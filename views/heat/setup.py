"""A race's settings as a form, and back."""

from typing import Any
from urllib.parse import urlencode

from models.tracks import saved_tracks
from rules.heat.settings import OF_THE_TRACK, HeatSettings
from rules.heat.track import Track, boxed_tracks
from rules.refusal import Invalid
from views.bodies import as_form, only, read_form
from views.heat import words
from views.phone import phone
from views.presenter import Form
from views.viewer import Place

#: The table's own copy of a track that is in no list.
PRESENT = "present"
CARRIED = ("title", "shared_scoring", "depth", "weather", "_road", "garage", "legends_deck", "points")


def tracks_on_offer(present: HeatSettings | None) -> dict[str, Track]:
    tracks = boxed_tracks() | saved_tracks(phone())
    return (
        tracks if present is None or present.track in tracks.values() else {PRESENT: present.track} | tracks
    )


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
    present = me.table.game.settings
    settings = from_form(form, present)
    rescore = "true" in form.getlist("_rescore")
    if "_start" not in form:
        return [{"kind": "configure", "settings": settings, "rescore": rescore}]
    # The title, who may log and a rescoring are the table's, even when the rest is for one race.
    tables = only(settings, ("title", "shared_scoring", *["points"] * rescore))
    start = {"kind": "start", "settings": settings, "seen": form["_start"]}
    return [{"kind": "configure", "settings": tables, "rescore": rescore}, start] if me.host else [start]


def values(form: Form, present: HeatSettings | None) -> dict[str, Any]:
    tracks = tracks_on_offer(present)
    key = form.get("track", "") if form.get("track") in tracks else next(iter(tracks))
    # What has been chosen so far goes along to the track editor, and comes back from it.
    carried = urlencode({name: form.getlist(name)[-1] for name in CARRIED if name in form})
    return {
        "carried": carried,
        "tracks": tracks,
        "key": key,
        "track": tracks[key],
        "fitted": _for_its_track(form),
        "words": words,
    }
