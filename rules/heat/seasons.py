"""The printed seasons, a drawn one, and the garage draft before a race."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from rules.colours import Colour
from rules.heat.board.events import Event, Special
from rules.heat.board.track import Track, boxed_tracks
from rules.heat.race.race import Race
from rules.heat.settings import DRAW, HeatSettings
from rules.heat.settings_input import SEASON_RACES
from rules.refusal import Invalid

MARKET_EXTRA = 3


@dataclass(frozen=True)
class Card:
    """An event card as it is printed. `laps`, `heat` and `stress` are added to the track's own."""

    sponsors: int
    press: tuple[int, ...]
    special: Special | None
    laps: int = 0
    heat: int = 0
    stress: int = 0
    bonus: tuple[int, ...] = ()


PRINTED: dict[str, tuple[tuple[str, Card], ...]] = {
    "1961": (
        ("great_britain", Card(2, (1,), "first_lap_sponsors")),
        ("usa", Card(1, (2,), "fast_sponsors")),
        ("italy", Card(1, (3,), "short_race", laps=-1, bonus=(2,))),
    ),
    "1962": (
        ("italy", Card(2, (2,), "extra_heat", heat=1)),
        ("great_britain", Card(1, (3, 5), "long_race", laps=1)),
        ("france", Card(1, (3,), "podium_points", bonus=(1, 1, 1))),
    ),
    "1963": (
        ("usa", Card(3, (1,), None)),
        ("great_britain", Card(1, (2, 4), "passing_sponsors")),
        ("france", Card(1, (4,), "light_cars", heat=-2, stress=-1)),
        ("italy", Card(0, (1,), "spin_out", stress=1)),
    ),
    "1964": (
        ("japan", Card(0, (3, 4), "double_press")),
        ("france", Card(1, (2,), "high_slipstream")),
        ("mexico", Card(1, (4,), "discard_heat")),
        ("japan", Card(1, (), "no_adrenaline")),
    ),
    "1965": (
        ("great_britain", Card(2, (4,), "one_discard")),
        ("usa", Card(0, (3,), "slow_press")),
        ("spain", Card(0, (2, 6), "discard_stress")),
        ("netherlands", Card(1, (3,), "wear", laps=1)),
    ),
    "1966": (
        ("france", Card(1, (5,), "short_slipstream")),
        ("germany", Card(1, (4,), "stress_discarded")),
        ("italy", Card(1, (3,), "corner_sponsors")),
        ("south_africa", Card(1, (2,), "own_load")),
    ),
}


def pool(tracks: Sequence[str]) -> list[str]:
    """The tracks that a season is drawn from."""
    chosen = [track_id for track_id in boxed_tracks() if track_id in tracks]
    return chosen or [track_id for track_id, track in boxed_tracks().items() if track.box == "base"]


def require_press_fits(table: HeatSettings) -> None:
    for (track, _card), press in zip(PRINTED.get(table.season or "", ()), table.season_press, strict=False):
        if max(press or [0]) > (most := len(boxed_tracks()[track].corners)):
            raise Invalid("field_too_high", "season_press", most=most)


def so_far(table: HeatSettings, races: Iterable[Race]) -> dict[int, Race]:
    """The races that belong to the table's season, by their numbers among all its races."""
    return {
        number: race
        for number, race in enumerate(races, 1)
        if race.settings.event and race.settings.season == table.season
    }


def to_come(
    table: HeatSettings, raced: Sequence[HeatSettings], random: Random, next_track: Track | None = None
) -> list[HeatSettings]:
    """The settings of each race that the season has left.

    The host may choose a `next_track` for the first.
    """
    printed = PRINTED.get(table.season or "", ())[len(raced) :]
    listed = _drawn(table, raced, random) if table.season == DRAW else printed
    return [
        _race(table, number, (number == len(raced) + 1 and next_track) or boxed_tracks()[track], card)
        for number, (track, card) in enumerate(listed, len(raced) + 1)
    ]


def _drawn(table: HeatSettings, raced: Sequence[HeatSettings], random: Random) -> Iterator[tuple[str, Card]]:
    """Shuffle before leaving out what has been raced, so that the races to come stay the same all season."""
    tracks = random.sample(list(boxed_tracks()), len(boxed_tracks()))
    cards = [card for season in PRINTED.values() for _track, card in season]
    random.shuffle(cards)
    tracks = [
        track_id
        for track_id in tracks
        if track_id in pool(table.season_tracks) and all(track_id != race.track.id for race in raced)
    ]
    cards = [card for card in cards if all(card.special != race.special for race in raced)]
    for track in tracks[: max(0, SEASON_RACES - len(raced))]:
        card = next(card for card in cards if boxed_tracks()[track].laps + card.laps > 0)
        cards.remove(card)
        yield track, card


def _race(table: HeatSettings, number: int, track: Track, card: Card) -> HeatSettings:
    event = Event(number=number, special=card.special, sponsors=card.sponsors, bonus=card.bonus)
    press = next(iter(table.season_press[number - 1 :]), None)
    # On a board with fewer corners than the event's own, the count goes on round the lap.
    on_the_board = {(at - 1) % len(track.corners) + 1 for at in (card.press if press is None else press)}
    figures = {
        "track": track,
        "laps": min(20, max(1, track.laps + card.laps)),
        "heat": min(20, max(0, track.heat + card.heat)),
        "stress": min(20, max(0, track.stress + card.stress)),
        "depth": "corners" if track.corners_only else table.depth,
        "road": table.road if track == table.track else (),
        "press": tuple(sorted(on_the_board)),
        "points": event.on_top_of(table.points),
        "event": event,
    }
    return table.model_copy(update=figures)


class UpgradeDraft(NamedTuple):
    #: How many upgrades are laid out for each round.
    market: int
    rounds: tuple[tuple[Colour, ...], ...]


def draft(settings: HeatSettings, grid: Iterable[Colour], legends: Collection[Colour]) -> UpgradeDraft | None:
    drivers = [colour for colour in grid if colour not in legends]
    if not (drivers and (settings.event or settings.garage)):
        return None
    back_first = tuple(reversed(drivers))
    rounds = (back_first,) if settings.event else (back_first, tuple(drivers), back_first)
    return UpgradeDraft(len(drivers) + MARKET_EXTRA, rounds)
