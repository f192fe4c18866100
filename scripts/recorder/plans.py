"""The nights to play: between them, every edition, depth, track, weather and house rule."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle, islice, product
from random import Random
from typing import Literal

from scripts.recorder.table import Json

Ending = Literal["played_out", "mid_play", "cut_short"]
ENDINGS: tuple[Ending, ...] = ("played_out", "mid_play", "played_out", "cut_short", "played_out")
SURFACES = ("asphalt", "snow", "mixed")
STAGES, RACES = 5, 3

WEATHERS = ("sun", "cloud", "rain", "draw", "storm", "fog", "snow", None)
TOKENS = ("weather", "limit_up", "overheat", "slipstream", "limit_down", "free_boost")
BOXED = ("usa", "italy", "france", "great_britain", "japan", "mexico", "spain", "netherlands")
OWN_TRACK = {
    "name": "Køkkenbordet",
    "spaces": 32,
    "heat": 5,
    "stress": 2,
    "corners": [
        {"after": 7, "limit": 5, "legend_line_after": 2},
        {"after": 15, "limit": 3, "legend_line_after": 10, "chevrons": 2, "double_chevrons": 1},
        {"after": 17, "limit": 3, "legend_line_after": 15, "chicane": True},
        {"after": 27, "limit": 2, "legend_line_after": 21},
    ],
    "flooded": [[9, 13]],
    "tunnels": [[19, 24]],
}


@dataclass(frozen=True)
class Plan:
    name: str
    game: str
    settings: Json
    drivers: int
    ending: Ending
    #: What each `start` carries. The first race has the table's own settings.
    starts: tuple[Json, ...]
    legends: int = 0
    #: The results that are entered before the first start.
    by_hand: int = 0


def _rallies() -> Iterator[Plan]:
    rules = product(("2009", "dirt"), ("top_gear", "dice_count"), ("penalty", "out"))
    for at, (edition, damage, retirement) in enumerate(rules):
        stages = [
            {"route": f"J{at}-C{n}", "surface": SURFACES[(at + n) % 3], "assistance": (at + n) % 2 == 0}
            for n in range(STAGES)
        ]
        settings: Json = {"edition": edition, "damage": damage, "retirement": retirement, "stages": stages}
        if at % 3 == 0:
            cards = [55, 42, 31, 22, 12, 7][: 6 if edition == "dirt" else 5]
            settings |= {"cards": cards, "crash_time": 75, "spare_time": 45, "sisu_time": 5}
            settings |= {"faces": [1, 1, 1, 1, 2, 3], "odds": True, "shared_scoring": True}
        name, drivers = f"rally-{edition}-{damage}-{retirement}", 5 if edition == "dirt" else 4
        yield Plan(name, "rallyman", settings, drivers, ENDINGS[at % len(ENDINGS)], ({},) * STAGES)


def _rallies_with_notes() -> Iterator[Plan]:
    house = {"focus_step": 2, "gear_00_time": 100, "pit_time": 55, "sisu_per": "stage", "staggered": False}
    for at, edition in enumerate(("2009", "dirt", "gt") * 2):
        stages = [
            {"route": f"{at}01a 2{n}4b", "assistance": n % 2 == 0, "corners": "2/3/2 4 3/5/3 1" * (n != 1)}
            for n in range(STAGES - 1)
        ]
        settings: Json = {"edition": edition, "stages": stages, **(house if at > 2 else {})}
        settings |= {"weather": "wet", "dice": {"rain_wet": {"brake": 3}}} if at == 5 else {}
        yield Plan(
            f"rally-{edition}-notes-{at // 3 + 1}",
            "rallyman",
            settings,
            3,
            ENDINGS[at % 5],
            ({},) * len(stages),
        )


def _races(depth: str) -> Iterator[Json]:
    random = Random(depth)
    for at, (track, weather) in enumerate(zip(cycle([OWN_TRACK, *BOXED]), cycle(WEATHERS))):
        own = track is OWN_TRACK
        race: Json = {"depth": depth, "track": track, "laps": 2 if own else 1, "weather": weather}
        race |= {"draw_road": not own and at % 5 != 4, "press": random.sample([1, 2, 3], at % 3)}
        # Only the own track's corners are known here, and so only its tokens can be laid by hand.
        race |= {"road": ["weather", random.choice(TOKENS), None, random.choice(TOKENS)]} if own else {}
        yield race | ({"heat": random.choice([4, 8])} if at % 7 == 6 else {})


def _championships(depth: str, nights: int) -> Iterator[Plan]:
    races = _races(depth)
    for at in range(nights):
        first, *later = islice(races, RACES)
        settings = first | {"legends_deck": "table" if at % 2 else "app", "garage": at % 3 != 2}
        yield Plan(
            f"heat-{depth}-{at + 1}",
            "heat",
            settings,
            drivers=3 + at % 2,
            ending=ENDINGS[at % len(ENDINGS)],
            starts=({}, *({"settings": race} for race in later)),
            legends=(2, 1, 0)[at % 3],
        )


def _seasons() -> Iterator[Plan]:
    """Two laps of the short board let every special rule come up."""
    short: Json = {"settings": {"track": OWN_TRACK, "laps": 2}}
    for year, races in (("1961", 3), ("1962", 3), ("1963", 4), ("1964", 4), ("1965", 4), ("1966", 4)):
        starts = tuple({} if year == "1966" and at % 2 else short for at in range(races))
        settings = {"season": year, "depth": "full", "odds": True, "chevrons": year != "1964"}
        yield Plan(f"heat-{year}", "heat", settings, 3, "played_out", starts, legends=1)
    # A stray result can use up any race of a season, so each of these also gets a night of its own.
    for year, race in (("1961", 3), ("1962", 3), ("1963", 4), ("1965", 4), ("1966", 2), ("1966", 4)):
        settings, start = {"season": year, "depth": "full"}, {} if year == "1966" else short
        yield Plan(f"heat-{year}-{race}", "heat", settings, 3, "played_out", (start,), by_hand=race - 1)
    drawn: Json = {"season": "draw", "season_tracks": BOXED[3:], "season_press": [[1, 2]]}
    yield Plan("heat-drawn", "heat", drawn, 3, "mid_play", ({},) * 3, legends=2)


def _solo_and_first_games() -> Iterator[Plan]:
    stages = [{"route": "J0-J4"}, {"route": "j0 - j4"}]
    yield Plan("rally-solo", "rallyman", {"solo": True, "stages": stages}, 1, "played_out", ({},) * 2)
    yield Plan("heat-solo", "heat", {"solo": True, "laps": 1}, 1, "played_out", ({},) * 2, legends=2)
    yield Plan("heat-engines-off", "heat", {"engines": False}, 3, "played_out", ({},) * 2, legends=2)
    yield Plan("heat-first-game", "heat", {"first_game": True, "laps": 1}, 3, "mid_play", ({},))


#: With the first format that can play each.
ALL = (
    *((1, plan) for plan in (*_rallies(), *_championships("full", 8), *_championships("corners", 4))),
    *((4, plan) for plan in _seasons()),
    *((5, plan) for plan in _rallies_with_notes()),
    *((7, plan) for plan in _solo_and_first_games()),
)
