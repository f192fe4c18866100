"""The steps of a Heat turn, as the rulebook gives them. Each step updates a `Drive`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from rules.colours import Colour
from rules.heat import corner_bills, gears
from rules.heat.actions import TurnFields
from rules.heat.board import conditions
from rules.heat.board.conditions import Sector
from rules.heat.board.track import Line
from rules.heat.decide.rounds import Timing
from rules.heat.fact_parts import Bill, HeatMove, Spot, Why, total_speed
from rules.heat.race import movement
from rules.heat.race.car import Car
from rules.heat.race.race import Race
from rules.refusal import Invalid, Referee

COOLING = {1: 3, 2: 1, 3: 0, 4: 0}
SLIPSTREAM = 2
LOW_GEARS = (1, 2)


@dataclass(slots=True)
class Drive:
    """A turn in progress: where the car has got to, and the heat that has moved so far."""

    #: The race as the board showed it when this car moved.
    race: Race
    colour: Colour
    car: Car
    turn: TurnFields
    referee: Referee
    timing: Timing
    #: The turn is for a round in which the car was skipped.
    late: bool
    #: The app cannot tell who stood where for a turn that is logged out of order, or long after.
    takes_slipstream_on_trust: bool
    spot: Spot
    engine: int
    heat: list[HeatMove] = field(default_factory=list)
    #: The same moves as `heat`, with each cost in full even where the engine held less.
    heat_due: list[HeatMove] = field(default_factory=list)
    #: The sector tokens, weather and special rule that changed the turn.
    effects: list[str] = field(default_factory=list)
    crossed: tuple[int, ...] = ()
    bills: tuple[Bill, ...] = ()
    # The remaining fields say what the car could have done, for previews and sponsors.
    could_cool: int = 0
    boost_cost: int = 0
    slipstream: int = 0
    before_reacting: Drive | None = None
    slipstream_from: int = 0
    #: The space that the cards lead to, even if the players saw the car land elsewhere.
    landing: int = 0

    @classmethod
    def begin(cls, race: Race, colour: Colour, turn: TurnFields, referee: Referee, timing: Timing) -> Drive:
        car = race.cars[colour]
        late = 0 < timing["round"] <= car.moved
        return cls(
            race.as_it_stood_for(colour),
            colour,
            car,
            turn,
            referee,
            timing,
            late,
            takes_slipstream_on_trust=late
            or (turn.slipstream and bool(race.turn_order.out_of_order(colour))),
            spot=car.spot,
            engine=car.engine if turn.engine is None else turn.engine,
            slipstream_from=car.spot.space,
            landing=car.spot.space,
        )

    @property
    def sector(self) -> Sector:
        return self.race.settings.sector(self.spot.space) if self.race.full else conditions.CLEAR.sector

    @property
    def has_adrenaline(self) -> bool:
        """With corners only, the app does not know who is last."""
        if self.race.settings.special == "no_adrenaline":
            return False
        return self.late or not self.race.full or self.race.turn_order.has_adrenaline(self.colour)

    @property
    def lines_crossed(self) -> list[Line]:
        start = self.car.spot.space
        return self.race.settings.lines_ahead(start, self.spot.space - start)

    def advance(self, spaces: int) -> None:
        if self.race.full and spaces:
            self.spot = movement.advance(self.race, self.colour, self.spot, spaces)

    def pay(self, why: Why, cost: int, field: str) -> None:
        if cost > self.engine:
            self.referee.object("engine_empty", field, cost=cost, engine=self.engine)
        self.move_heat(why, -cost)

    def move_heat(self, why: Why, change: int) -> None:
        if change:
            self.heat_due.append(HeatMove(why, change))
        if moved := max(change, -self.engine):
            self.heat.append(HeatMove(why, moved))
            self.engine += moved

    def on_trial(self) -> Drive:
        """A copy to try steps on, which notes objections and refuses nothing."""
        return replace(
            self,
            heat=[*self.heat],
            heat_due=[*self.heat_due],
            effects=[*self.effects],
            referee=Referee(override=True),
        )


def shift_costs(race: Race, colour: Colour, gear: int) -> dict[Why, int]:
    car = race.cars[colour]
    return gears.shift_costs(race.settings.track, car.spot.space, car.gear, gear)


def shift_gears(drive: Drive) -> None:
    gear = drive.turn.gear
    if not drive.race.full or gear is None:
        return
    if not gears.may_shift(drive.car.gear, gear):
        drive.referee.object("shift_too_far", "gear", before=drive.car.gear, gear=gear)
    for why, cost in shift_costs(drive.race, drive.colour, gear).items():
        drive.pay(why, cost, "gear")


def reveal_and_move(drive: Drive) -> None:
    drive.advance(drive.turn.speed or 0)


def cool_down(drive: Drive) -> None:
    turn, settings, wanted = drive.turn, drive.race.settings, drive.turn.cooled
    # With corners only, the app does not know where the car stands, so it allows the most that could be true.
    sector = drive.sector if drive.race.full else Sector(cooling=settings.tile.sector.cooling)
    allowance = COOLING[turn.gear or 1] + drive.has_adrenaline + sector.cooling + turn.extra_cooling
    fullest = drive.race.fullest_engine(drive.colour)
    room = fullest if drive.car.engines_off else max(0, fullest - drive.engine)
    drive.could_cool = 0 if sector.no_cooling else min(allowance, room)
    if wanted and sector.no_cooling:
        drive.referee.object("cooling_in_cloud", "cooldown")
    elif wanted > allowance:
        drive.referee.object("cooling_too_much" if allowance else "cooling_none", "cooldown", most=allowance)
    elif wanted > room:
        drive.referee.object("engine_full", "cooldown", most=fullest)
    if wanted and sector.cooling and sector.cause:
        drive.effects.append(sector.cause)
    drive.move_heat("cooldown", wanted)


def use_garage_cards(drive: Drive) -> None:
    drive.pay("garage", drive.turn.heat_cost, "heat_cost")
    drive.advance(drive.turn.extra_speed)


def boost(drive: Drive) -> None:
    sector = drive.sector
    drive.boost_cost = 0 if sector.free_boost else 1
    if drive.turn.boost:
        drive.pay("boost", drive.boost_cost, "boost")
        drive.effects += [sector.cause] if sector.free_boost else []
        drive.advance(drive.turn.boost)


def use_adrenaline(drive: Drive) -> None:
    if drive.turn.adrenaline:
        if drive.race.settings.special == "no_adrenaline":
            drive.referee.object("adrenaline_is_off", "adrenaline")
        elif not drive.has_adrenaline:
            drive.referee.object("no_adrenaline", "adrenaline")
        drive.advance(1)


Order = tuple[Callable[[Drive], None], ...]
#: A driver may react in any order. We assume the first of these orders that breaks the fewest rules.
REACTIONS: tuple[Order, ...] = (
    (cool_down, use_garage_cards, boost, use_adrenaline),
    (use_garage_cards, cool_down, boost, use_adrenaline),
    (use_garage_cards, boost, cool_down, use_adrenaline),
    (use_garage_cards, boost, use_adrenaline, cool_down),
    (use_garage_cards, use_adrenaline, cool_down, boost),
)


def react(drive: Drive) -> None:
    turn, order = drive.turn, REACTIONS[0]
    # The order matters only if the car has one of these reactions as well as cooling.
    if turn.boost or turn.adrenaline or turn.heat_cost or turn.extra_speed:
        drive.before_reacting = drive.on_trial()
        if turn.cooled:
            order = min(REACTIONS, key=lambda tried: len(_reacted(drive.on_trial(), tried).referee.marks))
    _reacted(drive, order).advance(turn.extra_move)


def _reacted(drive: Drive, order: Order) -> Drive:
    for reaction in order:
        reaction(drive)
    return drive


def most_cooling(drive: Drive) -> int:
    """The most that the car could have cooled, in whichever order it reacted."""
    if drive.before_reacting is None:
        return drive.could_cool
    return max(_reacted(drive.before_reacting.on_trial(), order).could_cool for order in REACTIONS)


def slipstream(drive: Drive) -> None:
    race, sector, space = drive.race, drive.sector, drive.spot.space
    drive.slipstream_from = space
    is_short = race.settings.special == "short_slipstream"
    drive.slipstream = SLIPSTREAM - is_short + sector.slipstream + drive.turn.extra_slipstream
    if drive.turn.slipstream and race.settings.special == "high_slipstream" and drive.turn.gear in LOW_GEARS:
        drive.referee.object("slipstream_in_low_gear", "slipstream")
    if not (drive.turn.slipstream and race.full):
        return
    has_company = any(race.spaces.standing_on(near, [drive.colour]) for near in (space, space + 1))
    if sector.no_slipstream:
        drive.referee.object("slipstream_in_fog", "slipstream")
    elif space + drive.slipstream > race.settings.finish:
        drive.referee.object("slipstream_at_finish", "slipstream")
    elif not (has_company or drive.takes_slipstream_on_trust):
        drive.referee.object("slipstream_alone", "slipstream")
    drive.effects += [sector.cause] if sector.slipstream else []
    drive.effects += ["short_slipstream"] if is_short else []
    drive.advance(drive.slipstream)


def land(drive: Drive) -> None:
    """If the players gave the space where the move ended, that overrides the cards."""
    race, colour, space, origin = drive.race, drive.colour, drive.turn.space, drive.car.spot
    drive.landing = drive.spot.space
    if space is None or space == drive.spot.space:
        return
    if not origin.space <= space <= origin.space + race.settings.track.spaces + 60:
        raise Invalid("landing_out_of_reach", "space")
    if not race.spaces.has_room(space, [colour, *race.turn_order.overdue_before(colour)]):
        drive.referee.object("space_full", "space")
    drive.spot = (
        origin
        if space == origin.space
        else race.spaces.arrival(space, [colour, *race.turn_order.out_of_order(colour)])
    )


def check_corners(drive: Drive, crossed: tuple[int, ...]) -> None:
    settings = drive.race.settings
    limits = corner_bills.limits(settings, crossed, drive.turn.adjust)
    drive.crossed, drive.bills = (
        crossed,
        corner_bills.bill_corners(limits, total_speed(drive.turn), drive.engine),
    )
    if settings.special == "spin_out" and any(bill.spins for bill in drive.bills):
        drive.effects.append("spin_out")
