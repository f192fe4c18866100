"""The event that a season gives a race, as it is stored with that race."""

from itertools import zip_longest
from typing import Annotated, Literal

from rules.stored import Stored, within

Season = Literal["1961", "1962", "1963", "1964", "1965", "1966", "draw"]
#: docs/heat-rules.md says what each of these does.
Special = Literal[
    "first_lap_sponsors",
    "fast_sponsors",
    "short_race",
    "extra_heat",
    "long_race",
    "podium_points",
    "passing_sponsors",
    "light_cars",
    "spin_out",
    "double_press",
    "high_slipstream",
    "discard_heat",
    "no_adrenaline",
    "one_discard",
    "slow_press",
    "discard_stress",
    "wear",
    "short_slipstream",
    "stress_discarded",
    "corner_sponsors",
    "own_load",
]
MOST_POINTS = 99


class Event(Stored):
    """An event's changes to laps, heat, stress, points and press corners are in the race's own settings."""

    #: Which race of its season this is.
    number: Annotated[int, within(1, 20)]
    special: Special | None = None
    #: The sponsor cards that each driver starts with.
    sponsors: Annotated[int, within(0, 20)] = 0
    #: The extra points for each place, which also go on top of a rescoring.
    bonus: Annotated[tuple[Annotated[int, within(0, 99)], ...], within(0, 9)] = ()

    def on_top_of(self, points: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(min(MOST_POINTS, sum(pair)) for pair in zip_longest(points, self.bonus, fillvalue=0))
