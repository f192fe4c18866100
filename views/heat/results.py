"""A Heat table's results: for a spreadsheet, for a chat, and as charts."""

from collections import Counter

from rules.colours import Colour
from rules.heat.championship import Championship
from rules.heat.race import Race
from views import charts
from views.heat.words import track_name
from views.language import _, ngettext
from views.presenter import Cell
from views.words.names import isolated, name_of, short_name
from views.words.shared import colour_name, ordinal


def _places(game: Championship, colour: Colour) -> list[int | None]:
    return [race.cars[colour].rank if colour in race.cars else None for race in game.counted.values()]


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


def lines(game: Championship) -> list[str]:
    tracks = ", ".join(isolated(track_name(race.settings.track)) for race in game.counted.values())
    text = [(isolated(game.settings.title) or _("Heat")) + (f" ({tracks})" if tracks else "")]
    for colour, rank in game.standings.items():
        places = ", ".join(ordinal(place) if place else "–" for place in _places(game, colour))
        points = ngettext("%(num)d point", "%(num)d points", game.points[colour])
        text += [f"{rank}. {name_of(game, colour)} {points} ({places})"] if rank else []
    if game.phase == "racing":
        text.append(_("Race %(race)d so far:", race=len(game.races)))
        text.append(", ".join(name_of(game, colour) for colour in game.race.running_order))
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
        places[colour, short_name(game, colour)] = [*row, car.rank] if race.over and car.rank else row
    columns = [_("Grid"), *(str(number) for number in range(1, len(race.orders) + race.over))]
    return charts.lines(places, columns, range(1, len(race.cars) + 1), ordinal, width, height)


def corner_heat(game: Championship, race: Race) -> dict[Colour, Counter[int]]:
    """The heat that each driver has paid at each corner."""
    return {c: race.cars[c].heat_by_corner for c in race.running_order if not game.drivers[c].automatic}
