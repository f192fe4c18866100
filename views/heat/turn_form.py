"""The turn form's preview: the price of each speed, what is on offer, and the verdict so far."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, cast

from rules.colours import Colour
from rules.fields import parse
from rules.heat.actions import TurnFields
from rules.heat.car import Car
from rules.heat.championship import Championship
from rules.heat.facts import Turned
from rules.heat.race import Race
from rules.heat.steps import Drive, most_cooling, shift_costs, within_reach
from rules.heat.turn import BASE_SPEEDS, drive
from rules.log import Entry
from rules.refusal import Invalid, Referee, Refusal
from views.bodies import only, read_form
from views.language import N_, _
from views.presenter import Form, car_asked, preview
from views.viewer import Place

CORNER_SPEEDS = range(1, 17)
ALL_SPEEDS = range(36)
NUDGE = 3
#: Why an option is not on offer, short enough for its button.
WHY_NOT = {
    "cooling_none": N_("gear too high"),
    "cooling_in_cloud": N_("cloud"),
    "engine_full": N_("engine full"),
    "engine_empty": N_("no heat"),
    "no_adrenaline": N_("not last"),
    "adrenaline_is_off": N_("event"),
    "slipstream_in_low_gear": N_("gear too low"),
    "slipstream_alone": N_("no car near"),
    "slipstream_at_finish": N_("finish line"),
    "slipstream_in_fog": N_("fog"),
}


@dataclass(frozen=True)
class Trials:
    """Asks the rules what would happen with one thing changed."""

    race: Race
    car: Colour
    turn: TurnFields

    def drive(self, **changes: Any) -> Drive:
        # Until they are picked, a speed, a gear and a corner that cost nothing stand in.
        stand_ins = {"speed": self.turn.speed or 0, "gear": self.turn.gear or 1, "paid": None, "space": None}
        corners = () if self.race.full else self.turn.corners or (1,)
        tried = self.turn.model_copy(update={**stand_ins, "corners": corners, **changes})
        return drive(self.race, self.car, tried, Referee(override=True))

    def prices(self, speeds: Sequence[int]) -> list[tuple[int, str, str]]:
        """Below a speed that is free all are, unless a sector can lengthen a slower car's slipstream."""
        prices: list[tuple[int, str, str]] = []
        for speed in reversed(speeds):
            known = prices and prices[-1][1] == "free" and not self.turn.slipstream
            prices.append((speed, *(prices[-1][1:] if known else self._price(speed))))
        return prices[::-1]

    def _price(self, speed: int) -> tuple[str, str]:
        """Its style and its words."""
        if not (self.race.full or self.turn.corners):
            return "", ""
        bills = self.drive(speed=speed).bills
        if any(bill.spins for bill in bills):
            return "spin", _("spin")
        due = sum(bill.paid for bill in bills)
        return ("pay", _("pay %(heat)d", heat=due)) if due else ("free", _("free"))

    def why_not(self, option: str) -> str:
        """What the rules have against an option. Losing the slipstream to it is no reason against it."""
        objections = self.drive(**{"slipstream": False, option: 1}).referee.by_field.get(option, ())
        return next((_(WHY_NOT[reason]) for reason in objections if reason in WHY_NOT), "")


@dataclass(frozen=True, kw_only=True)
class TurnForm:
    colour: Colour
    car: Car
    race: Race
    turn: TurnFields
    trials: Trials
    #: The turn with stand-ins for what is not picked yet.
    drive: Drive
    #: What confirming would log, or why it cannot.
    entry: Entry | None
    fact: Turned | None
    refusal: Refusal | None
    speeds: range
    other_speeds: tuple[int, ...]
    #: What each gear costs, or None if it is out of reach.
    shifts: tuple[int | None, ...]
    cooling: int
    round: int
    #: (space, its printed number, the corner ahead) around the landing.
    nudges: tuple[tuple[int, int, int], ...]


@dataclass(frozen=True, kw_only=True)
class CornerForm:
    """With corners only. A tap on a speed logs it, so there is no verdict to preview."""

    colour: Colour
    car: Car
    race: Race
    turn: TurnFields
    #: The corners that are picked, in driving order.
    crossed: tuple[int, ...]
    prices: list[tuple[int, str, str]]
    other_prices: tuple[tuple[int, str, str], ...]


def values(me: Place, form: Form) -> TurnForm | CornerForm:
    colour = car_asked(me, form)
    game = cast(Championship, me.table.game)
    race, car = game.race, game.car(colour)
    if colour not in race.cars:
        raise Invalid("not_in_race", "car", name=game.name(colour))
    turn = parse(TurnFields, _draft(me, race, colour, form))
    turn = turn.model_copy(update={"extra_cooled": bool(turn.extra_cooling)})
    trials = Trials(race, colour, turn)
    if race.full:
        return _full_turn(me, trials, form)
    prices = trials.prices(ALL_SPEEDS)
    return CornerForm(
        colour=colour,
        car=car,
        race=race,
        turn=turn,
        crossed=race.settings.track.in_driving_order(turn.corners),
        prices=[price for price in prices if price[0] in CORNER_SPEEDS],
        other_prices=tuple(price for price in prices if price[0] not in CORNER_SPEEDS),
    )


def _full_turn(me: Place, trials: Trials, form: Form) -> TurnForm:
    race, colour, turn, so_far = trials.race, trials.car, trials.turn, trials.drive()
    car = race.cars[colour]
    landing = so_far.landing
    # A nudge was meant for the move that it was made on.
    if form.get("_landing", type=int) != landing:
        turn = turn.model_copy(update={"space": None})
    ready = turn.speed is not None
    action = {"kind": "turn", "car": colour, **turn.model_dump(exclude_defaults=True)}
    entry, refusal = preview(me, action) if ready else (None, None)
    speeds = BASE_SPEEDS[turn.gear or car.gear]
    nudges = range(max(car.spot.space, landing - NUDGE), landing + NUDGE + 1) if ready else ()
    printed = map(race.settings.track.printed, nudges)
    return TurnForm(
        colour=colour,
        car=car,
        race=race,
        turn=turn,
        trials=trials,
        drive=so_far,
        entry=entry,
        fact=cast(Turned, entry.fact) if entry else None,
        refusal=refusal,
        speeds=speeds,
        other_speeds=tuple(speed for speed in ALL_SPEEDS if speed not in speeds),
        shifts=tuple(
            sum(shift_costs(race, colour, gear).values()) if within_reach(car.gear, gear) else None
            for gear in BASE_SPEEDS
        ),
        cooling=max(0, most_cooling(so_far) - turn.extra_cooling),
        round=race.round_due(colour),
        nudges=tuple((space, at.number, at.corner) for space, at in zip(nudges, printed, strict=True)),
    )


def _draft(me: Place, race: Race, colour: Colour, form: Form) -> dict[str, Any]:
    car, draft = race.cars[colour], only(read_form(form), TurnFields.model_fields)
    # These are not this form's, though an old one or a script may send them.
    for name in ("cluttered", *(("corners", "boost_paid") if race.full else ("space",))):
        draft.pop(name, None)
    night = me.table.night
    since = night.standing(after=max(0, form.get("seen", night.latest, type=int)))
    # Another phone has logged the turn that this form was holding.
    if any(isinstance(e.fact, Turned) and e.fact.car == colour and e.author.seat != me.tag for e in since):
        draft = {}
    # What the form filled in by itself follows the car, until the driver has picked a speed.
    untouched = "speed" not in draft
    if race.full and ("gear" not in draft or (untouched and draft["gear"] == form.get("_gear"))):
        draft["gear"] = car.gear
    return draft
