"""The table of places and points, and the season's calendar."""

from dataclasses import dataclass
from typing import NamedTuple

from rules.colours import Colour
from rules.heat.game import Championship
from rules.heat.settings import HeatSettings
from rules.heat.standings import most_to_gain
from views.heat import event_words, words
from views.words.language import _, ngettext
from views.words.names import name_of, short_name
from views.words.shared import and_joined


class RacePlace(NamedTuple):
    rank: int | None
    #: The query that narrows the log to what led to this place.
    in_the_log: dict[str, object]


class PointsRow(NamedTuple):
    car: Colour
    rank: int | None
    name: str
    places: list[RacePlace]
    points: int


@dataclass(frozen=True)
class PointsTable:
    is_championship: bool
    title: str
    #: The headings of the races that have started, and of those to come.
    raced: list[str]
    to_come: list[str]
    rows: list[PointsRow]
    #: A sentence on who has the season's title, or whether it is still open.
    title_race: str


def is_championship(game: Championship) -> bool:
    return bool(game.settings.season) or len(game.races) > 1


def points_table(game: Championship, most_races: int | None = None) -> PointsTable:
    """`most_races` limits the columns to that many of the latest races, as a big screen cannot scroll."""
    races = list(game.counted.items())
    if most_races is not None:
        races = races[max(0, len(races) - most_races) :]
    rows = [
        PointsRow(
            colour,
            rank,
            short_name(game, colour) if colour in game.namesakes else name_of(game, colour),
            [
                RacePlace(
                    race.cars[colour].rank if colour in race.cars else None,
                    {"in": number} if race.by_hand else {"car": colour, "in": number},
                )
                for number, race in races
            ],
            game.points[colour],
        )
        for colour, rank in game.standings.items()
    ]
    if not is_championship(game):
        return PointsTable(False, _("Result"), [_("Place")] * len(races), [], rows, "")
    to_come = game.to_come if game.phase != "finished" and most_races is None else []
    return PointsTable(
        True,
        _("Championship"),
        [words.track_letters(race.settings.track) for _number, race in races],
        [words.track_letters(settings.track) for settings in to_come],
        rows,
        _title_race(game),
    )


def _title_race(game: Championship) -> str:
    names = and_joined([name_of(game, colour) for colour in game.champions])
    left = len(game.to_come) + sum(not race.over for race in game.counted.values())
    if names and left:
        return ngettext(
            "%(names)s has the title, with %(num)d race to go.",
            "%(names)s has the title, with %(num)d races to go.",
            left,
            names=names,
        )
    if names:
        return _("The title goes to %(names)s.", names=names)
    if game.phase != "between" or not left:
        return ""
    return _("The title is open, with up to %(points)d points still to win.", points=most_to_gain(game))


class CalendarRace(NamedTuple):
    track: str
    #: The special rule, until the race is over.
    special: str
    is_running: bool = False
    winner: Colour | None = None


def calendar(game: Championship) -> list[CalendarRace]:
    def coming(settings: HeatSettings, is_running: bool = False) -> CalendarRace:
        return CalendarRace(words.track_name(settings.track), event_words.sentence(settings), is_running)

    started = []
    for race in game.counted.values():
        winner = next((colour for colour, car in race.cars.items() if car.rank == 1), None)
        over = CalendarRace(words.track_name(race.settings.track), "", winner=winner)
        started.append(over if race.over else coming(race.settings, is_running=True))
    return [*started, *map(coming, game.to_come)]
