"""The turn form's preview: the price of each speed, what is on offer, and the verdict so far."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, cast

from rules.colours import Colour
from rules.fields import parse
from rules.heat.actions import MOST_HEAT, TurnFields
from rules.heat.decide.steps import Drive, most_cooling, shift_costs
from rules.heat.decide.turns import BASE_SPEEDS, drive
from rules.heat.facts import Turned
from rules.heat.game import Championship
from rules.heat.gears import may_shift
from rules.heat.previews import prices
from rules.heat.race.car import Car
from rules.heat.race.race import Race
from rules.refusal import Invalid, Objection, Referee, Refusal
from views.heat import correction_words, verdict_words, words
from views.heat.dashboard import car_in_view
from views.heat.maps.corner_picker import ALL_SPEEDS
from views.heat.verdict_words import Verdict
from views.http.request_body import Form, only, read_form
from views.table import recent_entries
from views.table.panels import car_asked, preview
from views.table.viewer import ALL, ViewerAtTable
from views.words.language import N_, _
from views.words.shared import and_joined, listed

CORNER_SPEEDS = range(1, 17)
NUDGE = 3
#: Why an option is not on offer, short enough for its button.
WHY_NOT = {
    "cooling_none": N_("low gears"),
    "cooling_in_cloud": N_("cloud"),
    "engine_full": N_("engine full"),
    "engine_empty": N_("no heat"),
    "no_adrenaline": N_("last only"),
    "adrenaline_is_off": N_("event"),
    "slipstream_in_low_gear": N_("low gear"),
    "slipstream_alone": N_("no car"),
    "slipstream_at_finish": N_("finish line"),
    "slipstream_in_fog": N_("fog"),
}


class Option(NamedTuple):
    """What an option's button says. Until a speed is picked, the figure can differ from speed to speed."""

    least: int
    most: int
    why_not: str


class Price(NamedTuple):
    """A speed, with the style and the words of what it costs."""

    speed: int
    style: str = ""
    words: str = ""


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

    @cached_property
    def speeds(self) -> range:
        """The speeds that have a price."""
        return BASE_SPEEDS[self.turn.gear or 1] if self.race.full else ALL_SPEEDS

    @cached_property
    def _at_each_speed(self) -> dict[int, Drive]:
        """The turn at each speed.

        Only the picked speed keeps a landing that the driver gave, as a tap on another drops it.
        """
        turn = self.turn
        return {s: self.drive(speed=s, space=turn.space if s == turn.speed else None) for s in self.speeds}

    def prices(self) -> list[Price]:
        if not (self.race.full or self.turn.corners):
            return [Price(speed) for speed in self.speeds]
        return [
            Price(speed, *price_in_words(prices.of_a_move(tried)))
            for speed, tried in self._at_each_speed.items()
        ]

    @cached_property
    def _possible_speeds(self) -> Sequence[int]:
        """The speed that is picked, or else one for each different offer that the speeds lead to."""
        if self.turn.speed is not None:
            return [self.turn.speed]
        drives = self._at_each_speed.items()
        return [*{(most_cooling(d), d.boost_cost, d.slipstream): speed for speed, d in drives}.values()]

    def option(self, name: str, figure: Callable[[Drive], int]) -> Option:
        """Try the turn with an option taken.

        It is tried without slipstream, which the option might rule out.
        """
        drives = [self.drive(**{"speed": s, "slipstream": False, name: 1}) for s in self._possible_speeds]
        figures = [figure(tried) for tried in drives]
        reasons = [next((r for r in d.referee.by_field.get(name, ()) if r in WHY_NOT), "") for d in drives]
        return Option(min(figures), max(figures), _(WHY_NOT[reasons[0]]) if all(reasons) else "")


def price_in_words(price: prices.Price) -> tuple[str, str]:
    """A price's style and its words."""
    if price is None:
        return "spin", _("spin")
    return ("pay", _("pay {heat}").format(heat=price)) if price else ("free", _("free"))


@dataclass(frozen=True, kw_only=True)
class TurnForm:
    colour: Colour
    car: Car
    race: Race
    turn: TurnFields
    has_garage: bool
    prices: tuple[Price, ...]
    #: The space that the cards lead to.
    landing: int
    #: What confirming would log, or why it cannot.
    fact: Turned | None
    verdict: Verdict | None
    refusal: Refusal | None
    #: The rules that the turn breaks, apart from being the car's second in this round.
    objections: list[Objection]
    is_second_turn: bool
    #: A sentence for each other car that this turn would put on another space.
    displaced: list[str]
    other_speeds: tuple[int, ...]
    #: What each gear costs, or None if it is out of reach.
    shifts: tuple[int | None, ...]
    #: The most that Cool can put back, and why it is not on offer.
    cooling: int
    cooling_barred: str
    boost: Option
    adrenaline: Option
    slipstream: Option
    round: int
    #: The spaces that the driver can say the car really landed on, each with its printed number.
    nudges: tuple[tuple[int, int], ...]


@dataclass(frozen=True, kw_only=True)
class CornerForm:
    """The turn form with corners only. A tap on a speed logs the turn, so there is no verdict to preview."""

    #: None on a phone that checks corners for whoever holds it.
    colour: Colour | None
    race: Race
    turn: TurnFields
    has_garage: bool
    #: The heat in the car's engine and the corner that it should come to next, if the app follows engines.
    engine: int | None
    next_corner: int | None
    #: The corners that are picked, with their limits, in words.
    crossed: str
    #: A press corner is picked, where crossing by slipstream earns a sponsor.
    asks_slipstream: bool
    #: Something is set in the dialog behind the "More" button.
    has_extras: bool
    prices: tuple[Price, ...]
    other_prices: tuple[Price, ...]


def picked(me: ViewerAtTable, form: Form) -> Trials:
    """The turn that a form holds so far. The odds dialog starts from it too."""
    colour = (car_in_view(me) if form.get("car") == ALL else None) or car_asked(me, form)
    game = cast(Championship, me.table.game)
    race = game.race
    if colour not in race.cars:
        raise Invalid("not_in_race", "car", name=game.name(colour))
    turn = parse(TurnFields, _draft(me, race, colour, form))
    turn = turn.model_copy(update={"extra_cooled": bool(turn.extra_cooling)})
    # A landing that the driver gave is dropped if the cards now lead somewhere else.
    if (
        turn.space is not None
        and form.get("_landing", type=int) != Trials(race, colour, turn).drive().landing
    ):
        turn = turn.model_copy(update={"space": None})
    return Trials(race, colour, turn)


@dataclass(frozen=True)
class TurnPanel:
    form: TurnForm | CornerForm


def values(me: ViewerAtTable, form: Form) -> TurnPanel:
    trials = picked(me, form)
    if trials.race.full:
        return TurnPanel(_full_turn(me, trials))
    return TurnPanel(_corner_turn(me, trials, is_for_anyone=form.get("car") == ALL))


def _corner_turn(me: ViewerAtTable, trials: Trials, is_for_anyone: bool) -> CornerForm:
    race, car, turn = trials.race, trials.race.cars[trials.car], trials.turn
    priced, settings = trials.prices(), race.settings
    return CornerForm(
        colour=None if is_for_anyone else trials.car,
        race=race,
        turn=turn,
        has_garage=_has_garage(me),
        engine=car.gauge,
        next_corner=None if car.engines_off else car.next_corner,
        crossed=_picked_corners(race, turn),
        asks_slipstream=settings.special != "slow_press" and any(c in settings.press for c in turn.corners),
        has_extras=bool(turn.adjust or turn.heat_cost or turn.paid is not None or turn.engine is not None),
        prices=tuple(price for price in priced if price.speed in CORNER_SPEEDS),
        other_prices=tuple(price for price in priced if price.speed not in CORNER_SPEEDS),
    )


def _has_garage(me: ViewerAtTable) -> bool:
    game = cast(Championship, me.table.game)
    return game.race.settings.garage or game.settings.garage


def _picked_corners(race: Race, turn: TurnFields) -> str:
    settings = race.settings
    corners = settings.track.in_driving_order(turn.corners)
    limits = [words.limit(settings.limit(corner) + turn.adjust) for corner in corners]
    overheat = any(settings.corner_token(corner) == "overheat" for corner in corners) and _("overheat")
    if len(corners) == 1:
        told = listed(_("Corner %(corner)d", corner=corners[0]), *limits, overheat)
        return f"{told}. " + _("Count any boost.")
    numbers = and_joined([str(corner) for corner in corners])
    return listed(_("Corners %(corners)s", corners=numbers), and_joined(limits), overheat) if corners else ""


def _full_turn(me: ViewerAtTable, trials: Trials) -> TurnForm:
    race, colour, turn, so_far = trials.race, trials.car, trials.turn, trials.drive()
    car = race.cars[colour]
    landing = so_far.landing
    ready = turn.speed is not None
    action = {"kind": "turn", "car": colour, **turn.model_dump(exclude_defaults=True)}
    entry, refusal = preview(me, action) if ready else (None, None)
    cooling = trials.option("cooldown", lambda tried: prices.cooling_allowed(race, tried, MOST_HEAT))
    slipstream = trials.option("slipstream", lambda tried: tried.slipstream)
    nudges = range(max(car.spot.space, landing - NUDGE), landing + NUDGE + 1) if ready else ()
    fact, marks = (cast(Turned, entry.fact), entry.marks) if entry else (None, ())
    spaces = fact.spot.space - car.spot.space if fact and fact.spot else 0
    return TurnForm(
        colour=colour,
        car=car,
        race=race,
        turn=turn,
        has_garage=_has_garage(me),
        prices=tuple(trials.prices()),
        landing=landing,
        fact=fact,
        verdict=verdict_words.of_a_turn(fact, race.settings, spaces) if fact else None,
        refusal=refusal,
        objections=[mark for mark in marks if mark.reason != "second_turn"],
        is_second_turn=any(mark.reason == "second_turn" for mark in marks),
        displaced=correction_words.displaced(fact, cast(Championship, me.table.game)) if fact else [],
        other_speeds=tuple(speed for speed in ALL_SPEEDS if speed not in trials.speeds),
        shifts=tuple(
            sum(shift_costs(race, colour, gear).values()) if may_shift(car.gear, gear) else None
            for gear in BASE_SPEEDS
        ),
        cooling=max(0, cooling.most - turn.extra_cooling),
        cooling_barred=cooling.why_not,
        boost=trials.option("boost", lambda tried: tried.boost_cost),
        adrenaline=trials.option("adrenaline", lambda _tried: 1),
        # Who is near enough to slipstream is not known before the speed.
        slipstream=slipstream if ready else slipstream._replace(why_not=""),
        round=race.round_due(colour),
        nudges=tuple((space, race.settings.track.printed(space).number) for space in nudges),
    )


def _draft(me: ViewerAtTable, race: Race, colour: Colour, form: Form) -> dict[str, Any]:
    car, draft = race.cars[colour], only(read_form(form), TurnFields.model_fields)
    # This form does not have these fields, though an older page or a script may send them.
    for name in ("cluttered", "boost_paid", *(("corners",) if race.full else ("space", "boost"))):
        draft.pop(name, None)
    game_log = me.table.game_log
    since = game_log.standing(after=max(0, form.get("seen", game_log.latest, type=int)))
    # Another phone has logged the turn that this form was holding.
    by_others = (e.fact for e in since if e.author.seat != me.tag and form.get("car") == colour)
    if any(isinstance(fact, Turned) and fact.car == colour for fact in by_others):
        draft = {}
    # A gear that the form filled in by itself follows the car's gear, until the driver picks a speed.
    untouched = "speed" not in draft
    if race.full and ("gear" not in draft or (untouched and draft["gear"] == form.get("_gear"))):
        draft["gear"] = car.gear
    return draft


def preview_state(me: ViewerAtTable) -> str:
    """A text that changes whenever this phone's turn form should fetch its prices again."""
    game = cast(Championship, me.table.game)
    if game.phase != "racing" or not (colour := car_in_view(me)):
        return ""
    race, car, act = game.race.as_it_stood_for(colour), game.race.cars[colour], recent_entries.latest_own(me)
    own = [act and act.number, car.last_entry, car.engine, car.gear, car.moved, car.spot.lane]
    if race.full:
        own += [car.spot.space, race.turn_order.has_adrenaline(colour), race.awaits_reveal]
    else:
        own += [race.round]
    if race.full and race.spaces.has_a_full_space:
        # A full space changes a price only by blocking a car short of a corner, or of a lap's worn heat.
        reach = range(car.spot.space + 1, car.spot.space + BASE_SPEEDS[4].stop)
        blocks = race.settings.special == "wear" or any(
            not race.spaces.has_room(line.after + 1, ())
            for line in race.settings.lines_ahead(car.spot.space, len(reach))
        )
        own += [at for at in reach if blocks and not race.spaces.has_room(at, ())]
    return "-".join(map(str, own))
