"""Heat's part of the solo page: the Legends to race, and the player's places. Also the grid's notice."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, cast

from pydantic import Field

from rules.colours import COLOURS, Colour
from rules.fields import Input, Whole, parse
from rules.heat.actions import MOST_DIFFICULT, Difficulty
from rules.heat.board.track import Track
from rules.heat.game import Championship
from rules.heat.settings import HeatSettings
from rules.heat.solo import SEASON
from rules.solo import SoloResult
from views.heat import setup_form, words
from views.heat.layout import next_race
from views.http.request_body import Form
from views.table.presenter import Offer
from views.table.solo import LATEST_SHOWN, RecordLine, Solo
from views.table.viewer import ViewerAtTable
from views.words.language import _, ngettext
from views.words.names import isolated, name_of
from views.words.shared import colour_name, listed, ordinal

#: The other cars in the base game's box.
USUAL_LEGENDS = 5
MOST_LEGENDS = len(COLOURS) - 1


class Rivals(Input):
    legends: Annotated[Whole, Field(ge=1, le=MOST_LEGENDS)]
    difficulty: Difficulty


class HeatSolo(Solo[Championship]):
    most_legends, most_difficult = MOST_LEGENDS, MOST_DIFFICULT

    def form(self, last: Championship | None) -> Form:
        form = setup_form.to_form(
            _as_last_raced(last) if last else Championship.set_up({}, Championship.rulebook)
        )
        boosts = [boost for car, boost in last.boosts.items() if not last.drivers[car].left] if last else []
        form.update({"_legends": str(len(boosts) or USUAL_LEGENDS), "_difficulty": str([0, *boosts][-1])})
        return form

    @staticmethod
    def with_legends(tracks: Mapping[str, Track]) -> dict[str, Track]:
        """The tracks on which the app can drive Legends."""
        return {name: track for name, track in tracks.items() if track.has_legend_lines}

    def rivals(self, form: Form, car: Colour) -> list[dict[str, Any]]:
        asked = parse(Rivals, {"legends": form.get("_legends"), "difficulty": form.get("_difficulty") or 0})
        colours = [colour for colour in COLOURS if colour != car][: asked.legends]
        return [
            {"kind": "legend", "car": colour, "name": colour_name(colour), "boost": asked.difficulty}
            for colour in colours
        ]

    def record_line(self, results: Sequence[SoloResult]) -> RecordLine:
        latest, count = results[0], len(results)
        wins = sum(result.figure == 1 for result in results)
        best = min((result.figure for result in results if result.figure), default=None)
        if latest.course.startswith(SEASON):
            course, played = (
                words.season_name(latest.name),
                ngettext("%(num)d season", "%(num)d seasons", count),
            )
        else:
            course, played = _track_name(latest), ngettext("%(num)d race", "%(num)d races", count)
        return RecordLine(
            course,
            _("difficulty %(level)s", level="/".join(latest.level.split())),
            ordinal(best) if best else "–",
            listed(played, wins and ngettext("%(num)d win", "%(num)d wins", wins)),
            [_place(result) for result in results[:LATEST_SHOWN]],
        )

    def unfinished(self, game: Championship) -> str:
        if game.phase == "racing":
            settings = game.race.settings
            season = words.season_name(settings.season) if settings.event else ""
            return " · ".join(filter(None, (season, words.track_name(settings.track))))
        return next_race(game).season if game.phase == "between" else ""


def _as_last_raced(game: Championship) -> HeatSettings:
    """The table's settings, on the track of its latest race."""
    if game.settings.season or not game.races or game.race.settings.track == game.settings.track:
        return game.settings
    raced = game.race.settings
    return game.settings.model_copy(update={"track": raced.track, "laps": raced.laps, "road": ()})


def _track_name(result: SoloResult) -> str:
    return (
        _(words.TRACKS[result.course])
        if result.course in words.TRACKS
        else isolated(result.name) or _("Own track")
    )


def _place(result: SoloResult) -> str:
    if result.figure is None:
        return _("did not finish")
    return _("%(place)s of %(cars)d", place=ordinal(result.figure), cars=result.cars)


def grid_offers(me: ViewerAtTable) -> list[Offer]:
    """With no lobby to show the first grid, a notice lists it until the first tap of the race."""
    game = cast(Championship, me.table.game)
    if not (game.settings.solo and game.phase == "racing" and game.parts == 1):
        return []
    if any(
        entry.fact.part and not (entry.fact.opens or entry.cause) for entry in me.table.game_log.standing()
    ):
        return []
    names = ", ".join(name_of(game, car) for car in game.race.orders[0])
    return [Offer("grid", _("The grid, from the front: %(names)s.", names=names))]
