"""What a rally's table has agreed on: its edition, stages and house rules."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from rules.fields import Input, Listed, Title, Whole
from rules.game import Settings
from rules.refusal import Invalid

Edition = Literal["2009", "dirt"]
Surface = Literal["asphalt", "snow", "mixed"]
Tyres = Literal["asphalt", "snow"]

MAX_STAGES = 12
GAS_DICE = 2
BRAKE_DICE = 3
CARD_SECONDS: dict[str, tuple[int, ...]] = {"2009": (50, 40, 30, 20, 10), "dirt": (50, 40, 30, 20, 15, 10)}
MAX_CARS: dict[str, int] = {"2009": 4, "dirt": 6}
#: The `!` faces on the gas die, then on gears 1 to 5.
FACES = (1, 1, 1, 2, 2, 2)

Seconds = Annotated[Whole, Field(ge=0, le=600)]
Faces = Annotated[tuple[Annotated[Whole, Field(ge=0, le=6)], ...], Listed, Field(min_length=6, max_length=6)]


class StagePlan(Input):
    route: Title = ""
    surface: Surface = "asphalt"
    assistance: bool = True


def _plans(stages: object) -> object:
    """A bare count stands for that many ordinary stages."""
    if isinstance(stages, str) and stages.isascii() and stages.isdigit() and len(stages) < 9:
        stages = int(stages)
    if isinstance(stages, int) and not isinstance(stages, bool):
        stages = [{}] * min(stages, MAX_STAGES + 1)
    if isinstance(stages, list) and not 1 <= len(stages) <= MAX_STAGES:
        raise Invalid("stage_count", "stages", most=MAX_STAGES)
    return stages


class RallySettings(Settings):
    edition: Edition = "2009"
    stages: Annotated[tuple[StagePlan, ...], BeforeValidator(_plans)] = (StagePlan(),) * 3
    damage: Literal["top_gear", "dice_count"] = "top_gear"
    retirement: Literal["penalty", "out"] = "penalty"
    cards: Annotated[tuple[Seconds, ...], Listed]
    crash_time: Seconds = 60
    spare_time: Seconds = 60
    sisu_time: Seconds = 10
    faces: Faces = FACES
    odds: bool = False

    @model_validator(mode="before")
    @classmethod
    def _take_the_editions_cards(cls, raw: Any) -> Any:
        if not isinstance(raw, dict):
            return raw
        edition = str(raw.get("edition", "2009"))
        return {**raw, "edition": edition, "cards": raw.get("cards") or CARD_SECONDS.get(edition, ())}

    @model_validator(mode="after")
    def _one_card_a_gear(self) -> Self:
        if len(self.cards) != len(CARD_SECONDS[self.edition]):
            raise Invalid("card_count", "cards", gears=len(CARD_SECONDS[self.edition]))
        return self

    @property
    def gears(self) -> int:
        return len(self.cards)

    @property
    def dirt(self) -> bool:
        return self.edition == "dirt"

    @property
    def card_times(self) -> tuple[int, ...]:
        return (*self.cards, self.crash_time, self.spare_time, self.sisu_time)

    def card(self, gear: int, field: str = "gear") -> int:
        """The seconds on a gear's time card."""
        if gear > self.gears:
            raise Invalid("field_too_high", field, most=self.gears)
        return self.cards[gear - 1]
