"""The best-line page, which needs no table. rules/rallyman/driving/best_line.py finds the line."""

from dataclasses import dataclass, replace
from typing import Annotated, Self

from pydantic import Field, model_validator

from heavy.pool import in_a_worker
from rules.fields import Listed, Whole
from rules.rallyman.driving.best_line import PlannedTurn, best_line
from rules.rallyman.driving.dice import Hand, Line
from rules.rallyman.driving.road import Road, read_road
from rules.rallyman.game import Rally
from rules.rallyman.settings_input import KitSetUp, OfAKind, Seconds
from rules.rallyman.tyres_and_weather import tyres_of, weather_in
from rules.refusal import Refusal
from views.http.form_errors import FormError
from views.http.request_body import Form, as_form
from views.rallyman.calculators.conditions import Conditions, read_leniently
from views.rallyman.terms import SURFACES, TYRES, WEATHERS, terms
from views.words.language import _


class Drive(Conditions):
    """The input of the best-line page: a road, and how the car starts on it."""

    HOUSE_RULES = (*Conditions.HOUSE_RULES, "cards", "dice", "leader_dice")

    cards: Annotated[tuple[Seconds, ...], Listed] = ()
    dice: dict[str, KitSetUp] = Field(default_factory=dict)
    leader_dice: OfAKind = 2
    road: str
    #: The gear that the car starts in. 0 is a standstill.
    gear: Annotated[Whole, Field(ge=0, le=6)] = 0
    #: The car is in front, and rolls leader dice where its edition has them.
    leader: bool = False

    @model_validator(mode="after")
    def _fits_its_edition(self) -> Self:
        self.settings.seconds_for_gear(self.gear or 1)
        return self

    @property
    def hand(self) -> Hand:
        hand = replace(self.settings.hand(self.kit), gear=self.gear or 1, stopped=not self.gear)
        return replace(hand, gas_dice=0) if self.leader and hand.leader_dice else replace(hand, leader_dice=0)

    def along(self, road: Road) -> list[PlannedTurn] | None:
        return in_a_worker(best_line, road, self.hand, self.odds, self.settings.cards)


def best_line_query(rally: Rally) -> dict[str, list[str]]:
    """A query that opens the page with the latest stage's road, the leader's tyres and the house rules."""
    settings = rally.settings
    printed = Drive(edition=settings.edition, road="").settings.model_dump()
    own = {**settings.model_dump(), "dice": {name: kit.model_dump() for name, kit in settings.kits.items()}}
    asked = {
        "edition": settings.edition,
        "tyres": tyres_of(rally, next(iter(rally.standings))),
        **({"weather": weather_in(rally)} if settings.has("weather") else {"surface": rally.plan.surface}),
        **{name: own[name] for name in Drive.HOUSE_RULES if own[name] != printed[name]},
    }
    return as_form(asked).to_dict(flat=False)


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
    #: None if every way along the road breaks a limit.
    turns: list[PlannedTurn] | None
    fault: FormError

    @property
    def house_rules(self) -> Form:
        return as_form(self.asked.house_rules)

    @property
    def summary(self) -> str:
        """The conditions that the line is worked out for."""
        asked, settings, road = self.asked, self.asked.settings, self.asked.surface_or_weather
        tyres_matter = settings.has("weather") or (settings.box.tyres_pick_dice and road == "snow")
        parts = (
            _(terms(settings).name),
            _(WEATHERS.get(road) or SURFACES[road]),
            _(TYRES[asked.tyres]) if tyres_matter else "",
            _("House rules") if asked.house_rules else "",
            _("in gear %(gear)d", gear=asked.gear) if asked.gear else _("from a standstill"),
        )
        return " · ".join(filter(None, parts))

    @property
    def marks(self) -> dict[tuple[int, int, int], Mark]:
        """The mark on each space that the line uses, by stretch, line and space."""
        return {
            (step.stretch, step.line, step.space): Mark(number, step.dice, step is turn.steps[-1])
            for number, turn in enumerate(self.turns or (), 1)
            for step in turn.steps
        }


def plan_page(form: Form) -> PlanPage:
    asked, fault = read_leniently(Drive, form, road="")
    road: Road = ()
    try:
        if typed := _closed(asked.road.strip()):
            road = read_road(typed)
            return PlanPage(asked, road, asked.along(road), fault)
    except Refusal as refusal:
        fault = FormError(refusal)
    return PlanPage(asked, road, [], fault)


def _closed(typed: str) -> str:
    """Close a fork that is still being typed, so that the road can be read as far as it goes."""
    is_open = typed.rfind("[") > typed.rfind("]")
    return (typed.removesuffix("|") + "]").removesuffix("[]") if is_open else typed
