"""A rally's settings as they are stored: its edition, stages, house rules and rulebook.

A default here says how tables were played before that field existed. The defaults for a new table are in
settings_input.py.
"""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import Field, SerializerFunctionWrapHandler, ValidationInfo, model_serializer, model_validator

from rules.rallyman.driving.corners import MAX_CORNERS, Note
from rules.rallyman.driving.dice import Hand
from rules.rallyman.driving.odds import Odds
from rules.rallyman.editions import EDITIONS, Edition, EditionId, Feature, Kit, Surface, Tyres, Weather
from rules.refusal import Invalid
from rules.stored import Rulebook, Settings, Stored, Text, within

Seconds = Annotated[int, within(0, 600)]
Few = Annotated[int, within(1, 6)]
UpToSix = Annotated[int, within(0, 6)]
Notes = Annotated[tuple[Note, ...], within(0, MAX_CORNERS)]


class RallyRulebook(Rulebook):
    retirement_penalty: Seconds = 60
    flats_to_retire: Few = 3
    #: `gas_dice` and `brake_dice` are used only for old stored settings that have no `dice`.
    gas_dice: Few = 2
    brake_dice: Few = 3


class StagePlan(Stored):
    route: Text
    surface: Surface
    assistance: bool
    corners: Notes = ()

    @model_serializer(mode="wrap")
    def _corners_only_if_any(self, whole: SerializerFunctionWrapHandler) -> dict[str, Any]:
        """Leave out `corners` when there are none, in stored settings and in the HTTP interface."""
        return {name: value for name, value in whole(self).items() if name != "corners" or value}


class RallySettings(Settings):
    rulebook: RallyRulebook = Field(exclude=True)
    edition: EditionId
    stages: Annotated[tuple[StagePlan, ...], within(1, 12)]
    damage: Literal["top_gear", "dice_count"]
    retirement: Literal["penalty", "out"]
    cards: tuple[Seconds, ...]
    crash_time: Seconds
    spare_time: Seconds
    sisu_time: Seconds
    #: The `!` faces on the gas die, then on gears 1 to 5.
    faces: Annotated[tuple[UpToSix, ...], within(6, 6)]
    odds: bool
    #: The `!` faces on gear 6, a leader die and a brake die.
    extra_faces: Annotated[tuple[UpToSix, ...], within(3, 3)] = (2, 2, 2)
    dice: Annotated[dict[Text, Kit], within(0, 10)] = Field(default_factory=dict)
    leader_dice: UpToSix = 2
    sisu_tokens: UpToSix = 1
    sisu_per: Literal["rally", "stage"] = "rally"
    weather: Weather = "dry"
    gear_00_time: Seconds = 90
    pit_time: Seconds = 60
    repair_time: Seconds = 90
    pit_gear: Few = 1
    #: What the first die of a turn costs to secure, and how much more each one after it.
    focus_price: UpToSix = 1
    focus_step: UpToSix = 1
    staggered: bool = True

    @model_validator(mode="after")
    def _fits_its_edition(self, info: ValidationInfo) -> Self:
        if info.context and len(self.cards) != self.box.gears:
            raise Invalid("card_count", "cards", gears=self.box.gears)
        if info.context and self.dice and self.dice.keys() != self.box.kits.keys():
            raise Invalid("field_not_choice", "dice", choices=", ".join(self.box.kits))
        return self

    @property
    def box(self) -> Edition:
        """The features and default figures of the table's edition."""
        return EDITIONS[self.edition]

    def has(self, feature: Feature) -> bool:
        return feature in self.box.features

    def require(self, feature: Feature, field: str) -> None:
        if not self.has(feature):
            raise Invalid("not_in_edition", field)

    @property
    def gears(self) -> int:
        return len(self.cards)

    @property
    def loses_top_gear(self) -> bool:
        return self.has("terrain") and self.damage == "top_gear"

    @property
    def kits(self) -> Mapping[str, Kit]:
        if self.dice:
            return self.dice
        brake = self.rulebook.brake_dice if self.has("brakes") else 0
        dice = {"gear": self.gears, "coast": self.rulebook.gas_dice, "brake": brake}
        return {name: kit.model_copy(update=dice) for name, kit in self.box.kits.items()}

    def kit(self, tyres: Tyres, road: Surface | Weather) -> Kit:
        kits = self.kits
        return kits.get(f"{tyres}_{road}") or kits.get(road) or kits[next(iter(self.box.kits))]

    def hand(self, kit: Kit) -> Hand:
        """The hand of an undamaged car at a standstill."""
        leader = self.leader_dice if self.has("leader") else 0
        brake = kit.brake if self.has("brakes") else 0
        gears = min(kit.gear, self.gears)
        return Hand(1, True, self.gears, gears, kit.coast, brake, leader, self.box.coast)

    def odds_for(self, kit: Kit) -> Odds:
        return Odds(kit.warnings, (*self.faces, *self.extra_faces))

    def may_pit(self, gear: int | None) -> bool:
        """Whether a turn that ends in this gear can end in the pits. One with no known gear can."""
        return self.has("pits") and (gear is None or gear <= self.pit_gear)

    def price_of_securing(self, dice: int) -> int:
        return sum(self.focus_price + self.focus_step * earlier for earlier in range(dice))

    @property
    def penalty(self) -> int | None:
        """The seconds that a retired car scores beyond the slowest time. None if it is out of the rally."""
        return self.rulebook.retirement_penalty if self.retirement == "penalty" else None

    @property
    def most_attack_dice(self) -> int:
        return max(self.hand(kit).most_spaces for kit in self.kits.values())

    @property
    def most_lost(self) -> tuple[int, int]:
        """The most coast dice and brake dice that a car can lose."""
        kits = self.kits.values()
        return max(kit.coast for kit in kits), max(kit.brake for kit in kits)

    @property
    def tyres_matter(self) -> bool:
        snow = any(plan.surface in ("snow", "mixed") for plan in self.stages)
        return self.has("weather") or (snow and self.box.tyres_pick_dice)

    @property
    def other_cards(self) -> dict[str, int]:
        """The seconds on each of this edition's cards other than the gear cards."""
        return {
            "crash": self.crash_time,
            **({"gear_00": self.gear_00_time} if self.has("gear_00") else {}),
            **({"spare": self.spare_time} if self.has("flats") else {}),
            **({"sisu": self.sisu_time} if self.has("sisu") else {}),
        }

    @property
    def card_times(self) -> tuple[int, ...]:
        return (*self.cards, *self.other_cards.values(), self.pit_time, self.repair_time)

    def seconds_for_gear(self, gear: int, field: str = "gear") -> int:
        """The seconds on a gear's time card. A gear that the edition does not have is refused."""
        if gear > self.gears:
            raise Invalid("field_too_high", field, most=self.gears)
        return self.cards[gear - 1]
