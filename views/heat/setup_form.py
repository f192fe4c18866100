"""A race's settings as a form, and back. One list offers the tracks and the seasons."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from types import ModuleType
from typing import Any, NamedTuple, get_args
from urllib.parse import urlencode

from rules.heat import seasons
from rules.heat.board.events import Season
from rules.heat.board.track import Track, boxed_tracks
from rules.heat.game import Championship
from rules.heat.settings import DRAW, HeatSettings
from rules.heat.settings_input import OF_THE_TRACK, SEASON_RACES
from rules.refusal import Invalid, Refusal
from views.heat import following, template_helpers
from views.heat.tracks import damaged, stored_tracks, tracks_on_offer
from views.http.request_body import Form, as_form, only, read_form
from views.table.presenter import configuring
from views.table.viewer import ViewerAtTable

#: These fields belong to one visit to the form, so they are not passed to the track editor.
NOT_CARRIED = ("_once", "_seen", "_start")
SEASONS = {f"season-{season}": season for season in get_args(Season)}
OF_THE_SEASON = ("season", "season_tracks", "season_press")


def to_form(settings: HeatSettings) -> Form:
    track = next(name for name, known in tracks_on_offer(settings).items() if known == settings.track)
    track = f"season-{settings.season}" if settings.season else track
    own = {"track", "points", "press", "draw_road", "engines", *OF_THE_SEASON}
    form = as_form(settings.model_dump(mode="json", exclude=own))
    road = "draw" if settings.draw_road else "enter" if settings.road else "none"
    form.update(
        {"track": track, "_track": track, "_road": road, "points": " ".join(map(str, settings.points))}
    )
    form["depth"] = following.choice_of(settings)
    form["_next"] = settings.track.id
    form.setlist("press", [str(corner) for corner in settings.press])
    return form


def _for_its_track(form: Form) -> Form:
    """Laps, tokens and press corners that were set for another track or season do not carry over."""
    if form.get("_track") == form.get("track"):
        return form
    return _without(form, (*OF_THE_TRACK, "_press", "_ours", "_next"))


def _without(form: Form, dropped: Collection[str]) -> Form:
    return Form((name, value) for name, value in form.items(multi=True) if name.split(".")[0] not in dropped)


def _season(form: Form, present: HeatSettings | None) -> dict[str, Any]:
    """The season's settings.

    `_press.N` has the press corners picked for race N, and `_ours.N` the event's own.
    """
    season = SEASONS[form.get("track", "")]
    kept = present.season_press if present and present.season == season else ()
    press: list[Any] = [*kept, *[None] * SEASON_RACES][:SEASON_RACES]
    for at in range(SEASON_RACES):
        if (ours := form.get(f"_ours.{at}")) is not None:
            picked = form.getlist(f"_press.{at}")
            press[at] = None if picked == ours.split() else picked
    while press and press[-1] is None:
        press.pop()
    settings: dict[str, Any] = {"season": season, "season_press": press}
    if "_pool" in form:
        tracks = form.getlist("_tracks")
        if not tracks:
            raise Invalid("too_few_tracks", "season_tracks", least=SEASON_RACES)
        settings["season_tracks"] = () if tracks == seasons.pool(()) else tracks
    return settings


def from_form(form: Form, present: HeatSettings | None) -> dict[str, Any]:
    form = _for_its_track(form)
    settings = {"title": "", **read_form(form), "draw_road": form.get("_road") == "draw"}
    settings |= following.CHOICES.get(form.get("depth", ""), {})
    if form.get("_road") != "enter":
        settings.pop("road", None)
    if form.get("track") in SEASONS:
        # Tokens that are entered by hand lie on the next race's track.
        road = {"road": settings.get("road", ())} | (
            {"track": form.get("_next")} if "road" in settings else {}
        )
        rest = only(settings, settings.keys() - {"track", *OF_THE_TRACK})
        return {**rest, **road, **_season(form, present)}
    board = tracks_on_offer(present).get(form.get("track", ""))
    if board is None:
        raise Invalid("field_missing", "track")
    depth = {"depth": "corners"} if board.corners_only else {}
    return {**settings, **depth, "track": board.model_dump(mode="json"), "season": None}


def actions(me: ViewerAtTable, form: Form) -> list[dict[str, Any]]:
    game = me.table.game
    settings, rescore = from_form(form, game.settings), "true" in form.getlist("_rescore")
    starts = [{"kind": "start", "settings": settings, "seen": form["_start"]}] if "_start" in form else []
    if starts and not me.host:
        return starts
    # These settings are saved for the table, even when the rest of the form is for one race.
    names = (
        "title",
        "shared_scoring",
        "odds",
        *["points"] * rescore,
        *OF_THE_SEASON * bool(settings["season"]),
    )
    tables = only(settings, names) if starts else settings
    rescoring = [{"kind": "configure", "settings": tables, "rescore": True}]
    return [*(rescoring if rescore else configuring(game, tables)), *starts]


class RaceToCome(NamedTuple):
    """A race that the season has left."""

    #: The race's index in the season, from 0.
    at: int
    settings: HeatSettings
    our_press: tuple[int, ...]


@dataclass(frozen=True)
class SetupValues:
    tracks: dict[str, Track]
    choice_id: str
    #: The chosen track, or a season's next one. A season that has yet to be drawn has none.
    track: Track | None
    #: The form without what was set for another track.
    fitted: Form
    #: The choices so far as a query string, which goes to the track editor and comes back from it.
    carried: str
    season: str | None
    races_to_come: list[RaceToCome]
    #: The boxed tracks, and whether a season is drawn from each.
    pool: list[tuple[Track, bool]]
    damaged_tracks: int
    seasons: tuple[tuple[str, str], ...] = tuple(SEASONS.items())
    helpers: ModuleType = template_helpers


def values(form: Form, game: Championship | None) -> SetupValues:
    present, fitted = game.settings if game else None, _for_its_track(form)
    tracks, asked = tracks_on_offer(present), form.get("track", "")
    choice_id = asked if asked in tracks or asked in SEASONS else next(iter(tracks))
    choices = _without(fitted, (*NOT_CARRIED, "track", "_track"))
    carried = urlencode([("track", choice_id), ("_track", choice_id), *choices.items(multi=True)])
    races_to_come = _races_to_come(fitted, game) if choice_id in SEASONS else []
    track = tracks.get(choice_id) or next((fixture.settings.track for fixture in races_to_come), None)
    if races_to_come and fitted.get("_next") != races_to_come[0].settings.track.id:
        fitted = _without(fitted, ["road"])
    drawn_from = (
        form.getlist("_tracks") if "_pool" in form else seasons.pool(present.season_tracks if present else ())
    )
    pool = [(known, name in drawn_from) for name, known in boxed_tracks().items()]
    season, unreadable = SEASONS.get(choice_id), len(damaged(stored_tracks()))
    return SetupValues(tracks, choice_id, track, fitted, carried, season, races_to_come, pool, unreadable)


def _races_to_come(form: Form, game: Championship | None) -> list[RaceToCome]:
    """A drawn season comes from the table's seed, so it has no races to show before the table is open."""
    with suppress(Refusal):
        season = _season(form, game.settings if game else None)
        if game or season["season"] != DRAW:
            game = game or Championship(settings=Championship.set_up({}, Championship.rulebook), seed=0)
            chosen = game.settings_with(season)
            ours = game.season_to_come(chosen.model_copy(update={"season_press": ()}))
            races = zip(game.season_to_come(chosen), ours, strict=True)
            return [
                RaceToCome(at, race, our.press)
                for at, (race, our) in enumerate(races, len(seasons.so_far(chosen, game.races)))
            ]
    return []
