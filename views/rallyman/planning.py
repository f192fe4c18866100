"""The corner check, the odds and the best line, which need no table."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Any, ClassVar, Self, TypeVar
from urllib.parse import urlencode

from pydantic import BeforeValidator, Field, model_validator

from heavy.pool import in_a_worker
from rules.colours import Colour
from rules.fields import Input, Listed, Whole, parse
from rules.rallyman.corner_input import CornerAsked
from rules.rallyman.driving.best_line import PlannedTurn, best_line
from rules.rallyman.driving.corners import Corner
from rules.rallyman.driving.dice import BRAKE, Hand, Line, gears_in, read_line, split_line
from rules.rallyman.driving.odds import Odds
from rules.rallyman.driving.road import Road, read_road
from rules.rallyman.editions import EDITIONS, Kit, Surface, Tyres, Weather
from rules.rallyman.game import Rally
from rules.rallyman.settings import RallySettings
from rules.rallyman.settings_input import (
    EXTRA_FACES,
    FACES,
    EditionSent,
    ExtraFaces,
    Faces,
    KitSetUp,
    OfAKind,
    Seconds,
)
from rules.refusal import Objection, Refusal
from views.http.form_errors import FormError
from views.http.request_body import Form, as_form, only, read_form
from views.rallyman.dice_pad import Pad

USUAL_INNER = 2


class Conditions(Input):
    """A sound car of an edition's own, on a road."""

    #: The fields that are a table's settings too.
    HOUSE_RULES: ClassVar[tuple[str, ...]] = ("faces", "extra_faces")

    edition: EditionSent = "2009"
    tyres: Tyres = "asphalt"
    surface: Surface | None = None
    weather: Weather = "dry"
    faces: Faces = FACES
    extra_faces: ExtraFaces = EXTRA_FACES

    @cached_property
    def settings(self) -> RallySettings:
        return Rally.set_up({"edition": self.edition, **self.house_rules}, Rally.rulebook)

    @property
    def house_rules(self) -> dict[str, Any]:
        return self.model_dump(include=set(self.HOUSE_RULES), exclude_unset=True)

    @property
    def underfoot(self) -> Surface | Weather:
        return self.weather if self.settings.has("weather") else self.surface or self.settings.box.surfaces[0]

    @property
    def kit(self) -> Kit:
        box = self.settings.box
        return self.settings.kit(self.tyres if self.tyres in box.tyres else box.tyres[0], self.underfoot)

    @property
    def odds(self) -> Odds:
        return self.settings.chances(self.kit)


class Roll(Conditions):
    dice: Annotated[Line, BeforeValidator(split_line)]
    #: The `!` already rolled this turn.
    showing: Annotated[Whole, Field(ge=0, le=2)] = 0

    @property
    def line(self) -> Line:
        return read_line(self.dice, self.settings.box)


class Drive(Conditions):
    HOUSE_RULES = (*Conditions.HOUSE_RULES, "cards", "dice", "leader_dice")

    cards: Annotated[tuple[Seconds, ...], Listed] = ()
    dice: dict[str, KitSetUp] = Field(default_factory=dict)
    leader_dice: OfAKind = 2
    road: str
    #: 0 is a standstill.
    gear: Annotated[Whole, Field(ge=0, le=6)] = 0
    #: The car is in front, and rolls leader dice where its edition has them.
    leader: bool = False

    @model_validator(mode="after")
    def _fits_its_edition(self) -> Self:
        self.settings.card(self.gear or 1)
        return self

    @property
    def hand(self) -> Hand:
        hand = replace(self.settings.hand(self.kit), gear=self.gear or 1, stopped=not self.gear)
        return replace(hand, gas_dice=0) if self.leader and hand.leader_dice else replace(hand, leader_dice=0)

    def along(self, road: Road) -> list[PlannedTurn] | None:
        return in_a_worker(best_line, road, self.hand, self.odds, self.settings.cards)


def best_line_query(rally: Rally) -> str:
    """The conditions of the latest stage, on the leader's tyres, with the table's house rules."""
    settings = rally.settings
    printed = Drive(edition=settings.edition, road="").settings.model_dump()
    own = {**settings.model_dump(), "dice": {name: kit.model_dump() for name, kit in settings.kits.items()}}
    asked = {
        "edition": settings.edition,
        "tyres": rally.tyres_of(next(iter(rally.standings))),
        **({"weather": rally.weather()} if settings.has("weather") else {"surface": rally.plan.surface}),
        **{name: own[name] for name in Drive.HOUSE_RULES if own[name] != printed[name]},
    }
    return urlencode(as_form(asked))


Asked = TypeVar("Asked", bound=Conditions)


def _as_far_as_it_reads(model: type[Asked], form: Form, **blank: str) -> tuple[Asked, FormError]:
    """A field that cannot be read costs only itself, as it may be half typed."""
    asked: dict[str, Any] = dict(blank)
    fault = FormError()
    # One edition's surface, tyres, cards and kits of dice are no choice of the next one's.
    of_one_edition = {"surface", "tyres", *model.HOUSE_RULES} - set(Conditions.HOUSE_RULES)
    has_changed = form.get("_edition") not in (None, form.get("edition"))
    for name in (name for name in model.model_fields if not (has_changed and name in of_one_edition)):
        try:
            field = read_form(Form(pair for pair in form.items(multi=True) if pair[0].split(".")[0] == name))
            parse(model, asked | field)
            asked |= field
        except Refusal as refusal:
            fault = FormError(refusal)
    return parse(model, asked), fault


@dataclass(frozen=True)
class CornerCheck:
    corner: Corner | None
    form: Form
    fault: FormError
    gears: int
    in_gear: int
    car: Colour | None = None
    #: Dice have been tapped, so `in_gear` is the gear they reach and not the one that the turn began in.
    by_dice: bool = True


def corner_check(form: Form) -> CornerCheck:
    corner, fault = None, FormError()
    try:
        corner = parse(
            CornerAsked, {"inner": USUAL_INNER, **only(read_form(form), CornerAsked.model_fields)}
        ).corner
    except Refusal as refusal:
        fault = FormError(refusal)
    gears = max(edition.gears for edition in EDITIONS.values())
    return CornerCheck(corner, form, fault, gears, form.get("gear", 0, type=int))


@dataclass(frozen=True)
class OddsCheck:
    pad: Pad
    asked: Roll
    form: Form
    illegal: Objection | None
    fault: FormError


def odds_check(form: Form) -> OddsCheck:
    asked, fault = _as_far_as_it_reads(Roll, form, dice="")
    line: Line = ()
    try:
        line = asked.line if asked.dice else ()
    except Refusal as refusal:
        fault = FormError(refusal)
    # With no car to go by, the line's first gear die says which gear it starts in.
    settings, gears = asked.settings, gears_in(line)
    braked = line[: line.index(str(gears[0]))].count(BRAKE) if gears else 0
    starts = (
        [min(settings.gears, gears[0] + braked + bool(braked))] if gears else range(1, settings.gears + 1)
    )
    hands = [replace(settings.hand(asked.kit), gear=gear, stopped=False) for gear in starts]
    lit = tuple({die: None for hand in hands for die in hand.next_dice(line)})
    showing = min(asked.showing, asked.odds.limit - 1)
    pad = Pad(line, lit, gears[-1] if gears else None, settings, asked.odds, showing)
    return OddsCheck(pad, asked, form, hands[-1].fault_so_far(line), fault)


@dataclass(frozen=True)
class Mark:
    """What a space of the drawn road shows."""

    turn: int
    dice: Line
    ends_turn: bool


@dataclass(frozen=True)
class PlanPage:
    asked: Drive
    road: Road
    #: None if there is no line.
    turns: list[PlannedTurn] | None
    fault: FormError

    @property
    def house_rules(self) -> Form:
        return as_form(self.asked.house_rules)

    @property
    def marks(self) -> dict[tuple[int, int, int], Mark]:
        """By stretch, line and space."""
        return {
            (step.stretch, step.line, step.space): Mark(number, step.dice, step is turn.steps[-1])
            for number, turn in enumerate(self.turns or (), 1)
            for step in turn.steps
        }


def plan_page(form: Form) -> PlanPage:
    asked, fault = _as_far_as_it_reads(Drive, form, road="")
    road: Road = ()
    try:
        if typed := _closed(asked.road.strip()):
            road = read_road(typed)
            return PlanPage(asked, road, asked.along(road), fault)
    except Refusal as refusal:
        fault = FormError(refusal)
    return PlanPage(asked, road, [], fault)


def _closed(typed: str) -> str:
    """A fork that is still being tapped in is read as far as it goes."""
    is_open = typed.rfind("[") > typed.rfind("]")
    return (typed.removesuffix("|") + "]").removesuffix("[]") if is_open else typed
