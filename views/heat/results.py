"""A Heat table's results: for a spreadsheet, for a chat, and as charts."""

from collections import Counter

from rules.fields import Colour
from rules.heat.championship import Championship
from rules.heat.race import Race
from views import charts
from views.heat.words import track_name
from views.language import _, ngettext
from views.presenter import Cell
from views.words.shared import colour_name, ordinal


def _places(game: Championship, colour: Colour) -> list[int | None]:
    return [race.cars[colour].rank if colour in race.cars else None for race in game.races]


def rows(game: Championship) -> list[list[Cell]]:
    races = (
        _("Race %(race)d", race=at) + f" ({track_name(race.settings.track)})"
        for at, race in enumerate(game.races, 1)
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


def lines(game: Championship) -> list[str]:
    tracks = ", ".join(track_name(race.settings.track) for race in game.races)
    text = [(game.settings.title or _("Heat")) + (f" ({tracks})" if tracks else "")]
    for colour, rank in game.standings.items():
        places = ", ".join(ordinal(place) if place else "–" for place in _places(game, colour))
        points = ngettext("%(num)d point", "%(num)d points", game.points[colour])
        text.append(f"{rank or '–'}. {game.drivers[colour].name} {points} ({places})")
    return text


def place_chart(game: Championship, race: Race, width: int, height: int) -> charts.Lines | None:
    """Each car's place as each round began, and at the flag."""
    if len(race.orders) < 2:
        return None
    places = {}
    for colour, car in race.cars.items():
        row = []
        for order in race.orders:
            home = sum(other.rank is not None and c not in order for c, other in race.cars.items())
            if colour in order or car.rank:
                row.append(home + order.index(colour) + 1 if colour in order else car.rank or 0)
        places[colour, game.drivers[colour].name] = [*row, car.rank] if race.over and car.rank else row
    columns = [_("Grid"), *(str(number) for number in range(1, len(race.orders) + race.over))]
    return charts.lines(places, columns, range(1, len(race.cars) + 1), ordinal, width, height)


def corner_heat(game: Championship, race: Race) -> dict[Colour, Counter[int]]:
    """The heat that each driver has paid at each corner."""
    spent: dict[Colour, Counter[int]] = {
        c: Counter() for c in race.running_order if not game.drivers[c].automatic
    }
    for colour, paid in spent.items():
        for line in race.cars[colour].ledger:
            if line.corner and line.change:
                paid[line.corner] -= line.change
    return spent
