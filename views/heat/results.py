"""A Heat table's results: for a spreadsheet, for a chat, and as charts."""

from collections import Counter

from rules.colours import Colour
from rules.heat.game import Championship
from rules.heat.race.race import Race
from views.heat.words import track_name
from views.sharing import charts
from views.table.presenter import Cell, Position
from views.words.language import _, ngettext
from views.words.names import isolated, name_of, short_name
from views.words.shared import STATUSES, colour_name, ordinal


def _places(game: Championship, colour: Colour) -> list[int | None]:
    return [race.cars[colour].rank if colour in race.cars else None for race in game.counted.values()]


def _points(points: int) -> str:
    return ngettext("%(num)d point", "%(num)d points", points)


def race_shown(game: Championship, asked: int) -> int:
    """The race that the results page draws charts for: the one asked for, or else the latest."""
    return asked if 0 < asked <= game.parts else game.parts


def rows(game: Championship) -> list[list[Cell]]:
    races = (
        _("Race %(race)d", race=at) + f" ({track_name(race.settings.track)})"
        for at, race in game.counted.items()
    )
    table: list[list[Cell]] = [[_("Rank"), _("Name"), _("Car"), *races, _("Points")]]
    for colour, rank in game.standings.items():
        table.append(
            [
                rank,
                game.drivers[colour].name,
                colour_name(colour),
                *_places(game, colour),
                game.points[colour],
            ]
        )
    return table


def podium(game: Championship) -> list[Position]:
    """The places in the whole game once that is over, and between races those in the latest race."""
    if game.phase == "between":
        race = game.race
        return [Position(c, race.cars[c].rank, _points(game.points_in(race, c))) for c in race.running_order]
    placed = {colour for colour, _rank in game.final_places()} if game.phase == "finished" else set()
    return [position for position in standings(game) if position.car in placed]


def standings(game: Championship) -> list[Position]:
    return [
        Position(
            colour,
            rank,
            _points(game.points[colour]),
            ", ".join(ordinal(place) if place else "–" for place in _places(game, colour)),
        )
        for colour, rank in game.standings.items()
        if rank
    ]


def running(game: Championship) -> list[Position]:
    """The cars as they run. With corners only, the app knows no car's position before it finishes."""
    race, positions = game.race, []
    for at, colour in enumerate(race.running_order, 1):
        car = race.cars[colour]
        state = _("engine %(heat)d", heat=car.engine) if not (car.is_legend or car.engines_off) else ""
        rank = car.rank or (at if race.full and car.on_track else None)
        positions.append(
            Position(colour, rank, note=_(STATUSES[car.status]) if car.status in STATUSES else state)
        )
    return positions


def lines(game: Championship) -> list[str]:
    tracks = ", ".join(isolated(track_name(race.settings.track)) for race in game.counted.values())
    text = [(isolated(game.settings.title) or _("Heat")) + (f" ({tracks})" if tracks else "")]
    text += (f"{at.rank}. {name_of(game, at.car)} {at.figure} ({at.note})" for at in standings(game))
    if game.phase == "racing":
        text.append(_("Race %(race)d so far:", race=len(game.races)))
        text.append(", ".join(name_of(game, colour) for colour in game.race.running_order))
    return text


def place_chart(game: Championship, race: Race, width: int, height: int) -> charts.Lines | None:
    """A chart of each car's position as each round began, and of its place at the flag."""
    if len(race.orders) < 2:
        return None
    places = {}
    for colour, car in race.cars.items():
        row = []
        for order in race.orders:
            home = sum(other.rank is not None and c not in order for c, other in race.cars.items())
            if colour in order or car.rank:
                row.append(home + order.index(colour) + 1 if colour in order else car.rank or 0)
        places[colour, short_name(game, colour)] = [*row, car.rank] if race.over and car.rank else row
    columns = [_("Grid"), *(str(number) for number in range(1, len(race.orders) + race.over))]
    return charts.lines(places, columns, range(1, len(race.cars) + 1), ordinal, width, height)


def corner_heat(race: Race) -> dict[Colour, Counter[int]]:
    """The heat that each driver has paid at each corner. It is empty if nobody has paid any."""
    paid = {c: race.cars[c].heat_by_corner for c in race.running_order if not race.cars[c].is_legend}
    return paid if any(paid.values()) else {}
