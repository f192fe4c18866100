"""What a rally is played by, as it is stored: its edition, stages, house rules and rulebook."""

from typing import Annotated, Literal, Self

from pydantic import Field, ValidationInfo, model_validator

from rules.refusal import Invalid
from rules.stored import Rulebook, Settings, Stored, Title, within

Edition = Literal["2009", "dirt"]
Surface = Literal["asphalt", "snow", "mixed"]
Tyres = Literal["asphalt", "snow"]
Seconds = Annotated[int, within(0, 600)]
Few = Annotated[int, within(1, 6)]

GEARS: dict[Edition, int] = {"2009": 5, "dirt": 6}


class RallyRulebook(Rulebook):
    retirement_penalty: Seconds = 60
    flats_to_retire: Few = 3
    gas_dice: Few = 2
    brake_dice: Few = 3


class StagePlan(Stored):
    route: Title
    surface: Surface
    assistance: bool


class RallySettings(Settings):
    rulebook: RallyRulebook = Field(exclude=True)
    edition: Edition
    stages: Annotated[tuple[StagePlan, ...], within(1, 12)]
    damage: Literal["top_gear", "dice_count"]
    retirement: Literal["penalty", "out"]
    cards: tuple[Seconds, ...]
    crash_time: Seconds
    spare_time: Seconds
    sisu_time: Seconds
    #: The `!` faces on the gas die, then on gears 1 to 5.
    faces: Annotated[tuple[Annotated[int, within(0, 6)], ...], within(6, 6)]
    odds: bool

    @model_validator(mode="after")
    def _one_card_a_gear(self, info: ValidationInfo) -> Self:
        if info.context and len(self.cards) != GEARS[self.edition]:
            raise Invalid("card_count", "cards", gears=GEARS[self.edition])
        return self

    @property
    def gears(self) -> int:
        return len(self.cards)

    @property
    def dirt(self) -> bool:
        return self.edition == "dirt"

    @property
    def follows_dice(self) -> bool:
        return not self.dirt

    @property
    def most_damage(self) -> int:
        """In one crash."""
        return self.gears if self.dirt else 2

    @property
    def penalty(self) -> int | None:
        """How far behind a retired car is timed, unless it is out of the rally."""
        return self.rulebook.retirement_penalty if self.retirement == "penalty" else None

    @property
    def most_attack_dice(self) -> int:
        """DIRT's dice are not followed one by one, so its two leader dice are allowed on top of the rest."""
        return self.gears + self.rulebook.gas_dice + 2 * self.dirt

    @property
    def tyres_matter(self) -> bool:
        return any(plan.surface != "asphalt" for plan in self.stages)

    @property
    def card_times(self) -> tuple[int, ...]:
        return (*self.cards, self.crash_time, self.spare_time, self.sisu_time)

    def card(self, gear: int, field: str = "gear") -> int:
        """The seconds on a gear's time card."""
        if gear > self.gears:
            raise Invalid("field_too_high", field, most=self.gears)
        return self.cards[gear - 1]
