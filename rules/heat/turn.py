"""A driver's turn, worked through step by step. A preview, a logged turn and a recheck all come from here."""

from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import Any

from rules.fields import Colour
from rules.heat import corners, modules
from rules.heat.actions import TurnFields
from rules.heat.facts import HeatMove, Spot, Turned, Why
from rules.heat.modules import Sector
from rules.heat.race import Race
from rules.heat.rounds import Go, go
from rules.refusal import Invalid, Referee

COOLING = {1: 3, 2: 1, 3: 0, 4: 0}
SLIPSTREAM = 2
OVER_FOR_SPONSOR = 2
#: The totals that the base cards can make in each gear.
BASE_SPEEDS = {1: range(6), 2: range(1, 10), 3: range(2, 14), 4: range(3, 18)}
#: The fields that a turn's fact repeats as they were entered.
ENTERED = (
    *("boost", "boost_paid", "adrenaline", "slipstream", "cluttered", "adjust"),
    *("heat_cost", "extra_cooling", "extra_speed", "extra_slipstream", "extra_move"),
)
#: Reactions come in any order. The first of these that breaks the fewest rules is taken to be the table's.
REACTIONS = (
    ("cool", "garage", "boost", "adrenaline"),
    ("garage", "cool", "boost", "adrenaline"),
    ("garage", "boost", "cool", "adrenaline"),
    ("garage", "boost", "adrenaline", "cool"),
    ("garage", "adrenaline", "cool", "boost"),
)


def as_entered(turn: Turned) -> dict[str, Any]:
    """The fields that would log this turn again."""
    return {name: getattr(turn, name) for name in (*ENTERED, "gear", "speed", "cooldown")}


def within_reach(before: int, gear: int) -> bool:
    return abs(gear - before) <= 2


def shift_costs(race: Race, colour: Colour, gear: int) -> dict[Why, int]:
    car = race.cars[colour]
    flooded = gear < car.gear and race.settings.track.is_flooded(car.spot.space)
    return {"shift": int(abs(gear - car.gear) > 1), "flood": int(flooded)}


class Drive:
    """Works a turn out when it is made. Its attributes say what was on offer, and `fact` what happened.

    With `recheck`, it bills that turn's corners again.
    """

    def __init__(
        self,
        race: Race,
        number: int,
        colour: Colour,
        turn: TurnFields,
        referee: Referee,
        recheck: Turned | None = None,
        for_round: int | None = None,
    ) -> None:
        self.colour, self.turn, self.referee, self.recheck = colour, turn, referee, recheck
        self.race, self.settings, self.car = race.as_it_stood_for(colour), race.settings, race.cars[colour]
        self.as_logged = race
        self.gear = turn.gear or (recheck.gear if recheck else None)
        self.corners = self.settings.track.in_driving_order(turn.corners)
        self.spot = self.before_slipstream = self.landing = self.car.spot
        self.began = recheck.engine if recheck else self.car.engine if turn.engine is None else turn.engine
        self.number, self.engine = number, self.began
        self.heat: list[HeatMove] = []
        self.effects: list[str] = []
        self.could_cool = self.boost_cost = self.slipstream = 0
        self.before_reacting: Drive | None = None

        self._require_possible()
        if recheck:
            self.when = Go(round=recheck.round, forced=recheck.forced)
        else:
            self.when = go(race, colour, referee, for_round)
        if recheck and recheck.forced:
            referee.object("second_turn", round=recheck.round - 1)
        #: It is for a round in which the car was skipped.
        self.late = 0 < self.when["round"] <= self.car.moved
        self._shift()
        if not turn.cluttered:
            self._move(turn.speed or 0)
            self.before_reacting = self._on_trial() if self._has_a_choice else None
            self._react(self._likeliest_order())
            self._slipstream()
            self._land()
        self.lines = self.settings.lines_ahead(self.car.spot.space, self.spot.space - self.car.spot.space)
        if recheck:
            self.corners = self.corners or recheck.crossed
        elif race.full:
            self.corners = tuple(line.corner for line in self.lines)
        limits = (
            (c, self.settings.limit(c) + turn.adjust, self.settings.corner_token(c)) for c in self.corners
        )
        self.bills = corners.bill(limits, corners.total_speed(turn), self.engine)

    def fact(self) -> Turned:
        return self._billed(self.unpaid())

    def unpaid(self) -> Turned:
        """The turn up to its bills."""
        return Turned(
            car=self.colour,
            race=self.number,
            gear=self.gear,
            speed=self.turn.speed or 0,
            engine=self.began,
            engine_shown=self.turn.engine is not None,
            heat=tuple(self.heat),
            effects=tuple(dict.fromkeys(self.effects)),
            cooldown=self.turn.cooled,
            landed=self.turn.space,
            crossed=self.corners,
            bills=self.bills,
            **self.when,
            **{name: getattr(self.turn, name) for name in ENTERED},
        )

    @cached_property
    def cooling(self) -> int:
        """The most that the car could cool, in whichever order it reacts."""
        start = self.before_reacting
        return max(start._trying(order).could_cool for order in REACTIONS) if start else self.could_cool

    def _require_possible(self) -> None:
        turn = self.turn
        if turn.cluttered:
            moves = (turn.speed, turn.boost, turn.adrenaline, turn.slipstream, turn.cooled, turn.corners)
            if any(moves):
                raise Invalid("cluttered_moves", "cluttered")
        elif turn.speed is None and (self.race.full or turn.corners or self.recheck):
            raise Invalid("speed_needed", "speed")
        elif self.race.full and self.gear is None:
            raise Invalid("gear_needed", "gear")
        if self.race.full and (turn.corners or turn.boost_paid):
            raise Invalid("only_corners", "corners")
        if not self.race.full:
            self._require_corners()

    def _require_corners(self) -> None:
        turn, count = self.turn, len(self.settings.track.corners)
        if turn.space is not None:
            raise Invalid("only_full", "space")
        if any(corner > count for corner in turn.corners):
            raise Invalid("field_too_high", "corners", most=count)
        if len(set(turn.corners)) < len(turn.corners):
            raise Invalid("corner_twice", "corners")
        if not (
            turn.corners or turn.cooled or turn.boost or turn.heat_cost or turn.cluttered or self.recheck
        ):
            raise Invalid("corner_needed", "corners")

    @property
    def _sector(self) -> Sector:
        return self.settings.sector(self.spot.space) if self.race.full else modules.CLEAR.sector

    @property
    def _has_adrenaline(self) -> bool:
        return self.late or self.race.has_adrenaline(self.colour)

    def _pay(self, why: Why, cost: int, field: str) -> None:
        if cost > self.engine:
            self.referee.object("engine_empty", field, cost=cost, engine=self.engine)
        self._shift_heat(why, -min(cost, self.engine))

    def _shift_heat(self, why: Why, change: int) -> None:
        if change:
            self.heat.append(HeatMove(why, change))
            self.engine += change

    def _move(self, spaces: int) -> None:
        if self.race.full and spaces:
            self.spot = self.race.advance(self.colour, self.spot, spaces)

    def _shift(self) -> None:
        if not self.race.full or self.gear is None:
            return
        if not within_reach(self.car.gear, self.gear):
            self.referee.object("shift_too_far", "gear", before=self.car.gear, gear=self.gear)
        for why, cost in shift_costs(self.race, self.colour, self.gear).items():
            self._pay(why, cost, "gear")

    def _on_trial(self) -> "Drive":
        trial = copy(self)
        trial.heat, trial.effects, trial.referee = [*self.heat], [*self.effects], Referee(override=True)
        return trial

    def _trying(self, order: tuple[str, ...]) -> "Drive":
        trial = self._on_trial()
        trial._react(order)
        return trial

    @property
    def _has_a_choice(self) -> bool:
        """Whether there is any reaction that cooling could come before or after."""
        return bool(self.turn.boost or self.turn.adrenaline or self.turn.heat_cost or self.turn.extra_speed)

    def _likeliest_order(self) -> tuple[str, ...]:
        if not (self.turn.cooled and self._has_a_choice):
            return REACTIONS[0]
        return min(REACTIONS, key=lambda order: len(self._trying(order).referee.marks))

    def _react(self, order: tuple[str, ...]) -> None:
        steps = {
            "cool": self._cool,
            "garage": self._garage,
            "boost": self._boost,
            "adrenaline": self._adrenaline,
        }
        for step in order:
            steps[step]()
        self._move(self.turn.extra_move)

    def _cool(self) -> None:
        wanted = self.turn.cooled
        if self.race.full:
            sector, adrenaline = self._sector, self._has_adrenaline
        else:
            # The app does not know where the car stands, so it allows the most that could be true.
            sector, adrenaline = Sector(cooling=self.settings.tile.sector.cooling), True
        allowance = COOLING[self.gear or 1] + adrenaline + sector.cooling + self.turn.extra_cooling
        room = max(0, self.settings.fullest_engine - self.engine)
        self.could_cool = 0 if sector.no_cooling else min(allowance, room)
        if wanted and sector.no_cooling:
            self.referee.object("cooling_in_cloud", "cooldown")
        elif wanted > allowance:
            self.referee.object(
                "cooling_too_much" if allowance else "cooling_none", "cooldown", most=allowance
            )
        elif wanted > room:
            self.referee.object("engine_full", "cooldown", most=self.settings.fullest_engine)
        if wanted and sector.cooling and sector.cause:
            self.effects.append(sector.cause)
        self._shift_heat("cooldown", wanted)

    def _garage(self) -> None:
        self._pay("garage", self.turn.heat_cost, "heat_cost")
        self._move(self.turn.extra_speed)

    def _boost(self) -> None:
        sector = self._sector
        self.boost_cost = 0 if sector.free_boost or self.turn.boost_paid else 1
        if self.turn.boost:
            self._pay("boost", self.boost_cost, "boost")
            self.effects += [sector.cause] if sector.free_boost else []
            self._move(self.turn.boost)

    def _adrenaline(self) -> None:
        if self.turn.adrenaline:
            if self.race.full and not self._has_adrenaline:
                self.referee.object("no_adrenaline", "adrenaline")
            self._move(1)

    def _slipstream(self) -> None:
        sector, space = self._sector, self.spot.space
        self.before_slipstream = self.spot
        self.slipstream = SLIPSTREAM + sector.slipstream + self.turn.extra_slipstream
        if not (self.turn.slipstream and self.race.full):
            return
        # The app cannot tell who stood where for a turn that is logged out of order, or long after.
        trusted = self.recheck or self.late or self.as_logged.out_of_order(self.colour)
        if sector.no_slipstream:
            self.referee.object("slipstream_in_fog", "slipstream")
        elif space + self.slipstream > self.settings.finish:
            self.referee.object("slipstream_at_finish", "slipstream")
        elif not (trusted or any(self.race.standing_on(at, [self.colour]) for at in (space, space + 1))):
            self.referee.object("slipstream_alone", "slipstream")
        self.effects += [sector.cause] if sector.slipstream else []
        self._move(self.slipstream)

    def _land(self) -> None:
        self.landing = self.spot
        space, origin = self.turn.space, self.car.spot
        if space is None or space == self.spot.space or self.recheck:
            return
        if not origin.space <= space <= origin.space + self.settings.track.spaces + 60:
            raise Invalid("landing_out_of_reach", "space")
        if not self.race.has_room(space, [self.colour, *self.race.overdue_before(self.colour)]):
            self.referee.object("space_full", "space")
        arrived = self.race.arrival(space, [self.colour, *self.race.out_of_order(self.colour)])
        self.spot = origin if space == origin.space else arrived

    def handed_over(self, default: int, engine: int) -> int:
        if self.turn.paid is not None and self.turn.paid > engine:
            raise Invalid("paid_too_much", "paid", engine=engine)
        return default if self.turn.paid is None else self.turn.paid

    def _billed(self, fact: Turned) -> Turned:
        lines, crossed = self.lines, self.corners
        paid = self.handed_over(fact.due, self.engine)
        fact = replace(fact, paid=paid, owes=fact.due - paid, spot=self.spot if self.race.full else None)
        if fact.should_spin:
            spot: Spot | None = None
            if self.race.full:
                spot = self.race.back_before(self.colour, lines[len(fact.bills) - 1].after)
            return replace(
                fact, spot=spot, spun_at=fact.bills[-1].corner, stress=corners.spin_stress(self.gear)
            )
        slipped = [line.corner for line in lines if line.after >= self.before_slipstream.space]
        by_slipstream = (slipped if self.race.full else crossed) if fact.slipstream else ()
        sponsors = sum(
            corner in by_slipstream or fact.total_speed >= self.settings.limit(corner) + OVER_FOR_SPONSOR
            for corner in crossed
            if corner in self.settings.press
        )
        return replace(fact, sponsors=sponsors)
