"""Setting up a rally: what may be sent, and the figures that a new night gets."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from rules.fields import Input, Listed, SetUp, Title, Whole
from rules.rallyman.settings import Edition, RallyRulebook, Surface
from rules.refusal import Invalid

RETIREMENT_PENALTY = 60
FLATS_TO_RETIRE = 3
GAS_DICE = 2
BRAKE_DICE = 3
RULEBOOK = RallyRulebook(
    retirement_penalty=RETIREMENT_PENALTY,
    flats_to_retire=FLATS_TO_RETIRE,
    gas_dice=GAS_DICE,
    brake_dice=BRAKE_DICE,
)
MAX_STAGES = 12
CARD_SECONDS: dict[str, tuple[int, ...]] = {"2009": (50, 40, 30, 20, 10), "dirt": (50, 40, 30, 20, 15, 10)}
MAX_CARS: dict[str, int] = {"2009": 4, "dirt": 6}
FACES = (1, 1, 1, 2, 2, 2)

Seconds = Annotated[Whole, Field(ge=0, le=600)]
Faces = Annotated[tuple[Annotated[Whole, Field(ge=0, le=6)], ...], Listed, Field(min_length=6, max_length=6)]


class StageSetUp(Input):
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


class RallySetUp(SetUp):
    edition: Annotated[Edition, BeforeValidator(str)] = "2009"
    stages: Annotated[tuple[StageSetUp, ...], BeforeValidator(_plans)] = (StageSetUp(),) * 3
    damage: Literal["top_gear", "dice_count"] = "top_gear"
    retirement: Literal["penalty", "out"] = "penalty"
    cards: Annotated[tuple[Seconds, ...], Listed, BeforeValidator(lambda cards: cards or ())] = ()
    crash_time: Seconds = 60
    spare_time: Seconds = 60
    sisu_time: Seconds = 10
    faces: Faces = FACES
    odds: bool = False

    def applied_to(self, present: Mapping[str, Any]) -> dict[str, Any]:
        """Without card times of their own, a new table and a change of edition take the printed ones."""
        whole = super().applied_to(present)
        kept = self.cards or (whole["cards"] if whole["edition"] == present.get("edition") else ())
        return {**whole, "cards": kept or CARD_SECONDS[whole["edition"]]}
