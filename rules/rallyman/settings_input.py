"""A rally's settings as they are sent, with the defaults for a new table, such as a crash card's time."""

from collections.abc import Mapping
from dataclasses import asdict
from itertools import chain, repeat
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from rules.fields import Input, Listed, SetUp, Whole
from rules.rallyman.corner_input import Gear, NotesSent
from rules.rallyman.editions import EDITIONS, Edition, EditionId, Surface, Weather
from rules.rallyman.settings import RallyRulebook
from rules.refusal import Invalid
from rules.stored import one_line

RETIREMENT_PENALTY = 60
FLATS_TO_RETIRE = 3
RULEBOOK = RallyRulebook(retirement_penalty=RETIREMENT_PENALTY, flats_to_retire=FLATS_TO_RETIRE)
MAX_STAGES = 12
ROUTE_LENGTH = 200
MOST_OF_A_KIND = 3
FACES = (1, 1, 1, 2, 2, 2)
EXTRA_FACES = (2, 2, 2)

Seconds = Annotated[Whole, Field(ge=0, le=600)]
UpToSix = Annotated[Whole, Field(ge=0, le=6)]
OfAKind = Annotated[Whole, Field(ge=0, le=MOST_OF_A_KIND)]
Faces = Annotated[tuple[UpToSix, ...], Listed, Field(min_length=6, max_length=6)]
ExtraFaces = Annotated[tuple[UpToSix, ...], Listed, Field(min_length=3, max_length=3)]
EditionSent = Annotated[EditionId, BeforeValidator(str)]


class StageSetUp(Input):
    route: Annotated[str, Field(max_length=ROUTE_LENGTH), AfterValidator(one_line)] = ""
    #: If it is left out, the stage gets the edition's default surface.
    surface: Surface | None = None
    assistance: bool = True
    #: If it is left out, the stage keeps the pace notes that it has.
    corners: NotesSent | None = None


class KitSetUp(Input):
    """A change to one `Kit` of dice. A figure that is left out stays as it is."""

    gear: Gear | None = None
    coast: OfAKind | None = None
    brake: OfAKind | None = None
    warnings: Gear | None = None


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
    edition: EditionSent = "2009"
    stages: Annotated[tuple[StageSetUp, ...], BeforeValidator(_plans)] = (StageSetUp(),) * 3
    damage: Literal["top_gear", "dice_count"] = "top_gear"
    retirement: Literal["penalty", "out"] = "penalty"
    #: The seconds on each gear's time card. If it is left out, editions.py has the defaults.
    cards: Annotated[tuple[Seconds, ...], Listed, BeforeValidator(lambda cards: cards or ())] = ()
    #: The seconds on a crash card. In GT this is gear 0, and `gear_00_time` is gear 00.
    crash_time: Seconds = 60
    spare_time: Seconds = 60
    sisu_time: Seconds = 10
    faces: Faces = FACES
    odds: bool = False
    extra_faces: ExtraFaces = EXTRA_FACES
    dice: dict[str, KitSetUp] = Field(default_factory=dict)
    leader_dice: OfAKind = 2
    sisu_tokens: UpToSix = 1
    sisu_per: Literal["rally", "stage"] = "rally"
    weather: Weather = "dry"
    gear_00_time: Seconds = 90
    pit_time: Seconds = 60
    repair_time: Seconds = 90
    pit_gear: Gear = 1
    focus_price: UpToSix = 1
    focus_step: UpToSix = 1
    staggered: bool = True

    def applied_to(self, present: Mapping[str, Any]) -> dict[str, Any]:
        """A new table or a change of edition gets the edition's default cards and dice, unless sent."""
        whole = super().applied_to(present)
        box, kept = EDITIONS[whole["edition"]], present if whole["edition"] == present.get("edition") else {}
        if self.weather != "dry" and "weather" not in box.features:
            raise Invalid("not_in_edition", "weather")
        return {
            **whole,
            "cards": self.cards or kept.get("cards") or box.cards,
            "dice": self._kits(box, kept.get("dice")),
            "weather": whole["weather"] if "weather" in box.features else "dry",
            "stages": self._stages(box, present),
        }

    def _kits(self, box: Edition, present: Mapping[str, Any] | None) -> Mapping[str, Any]:
        # A client that changes the edition may send back the previous edition's dice, which are ignored.
        of_another_edition = any(
            self.dice.keys() == other.kits.keys() != box.kits.keys() for other in EDITIONS.values()
        )
        given = {} if of_another_edition else self.dice
        if present is not None and not given:
            return present
        kits = dict(present or {name: kit.model_dump() for name, kit in box.kits.items()})
        for name, kit in given.items():
            if name not in kits:
                raise Invalid("field_not_choice", "dice", choices=", ".join(kits))
            kits[name] = kits[name] | kit.model_dump(exclude_none=True)
        return kits

    def _stages(self, box: Edition, present: Mapping[str, Any]) -> list[dict[str, Any]]:
        if present and "stages" not in self.model_fields_set:
            was = EDITIONS[present["edition"]]
            return [
                plan | {"surface": surface_in_edition(plan["surface"], was, box)}
                for plan in present["stages"]
            ]
        noted = chain((plan.get("corners", ()) for plan in present.get("stages", ())), repeat(()))
        return [
            {
                **plan.model_dump(),
                "surface": plan.surface or box.surfaces[0],
                "corners": kept if plan.corners is None else [asdict(sent.note) for sent in plan.corners],
            }
            for plan, kept in zip(self.stages, noted, strict=False)
        ]


def surface_in_edition(surface: str, was: Edition, now: Edition) -> str:
    """A stage's surface after a change of edition. The old edition's default becomes the new one's."""
    stays = was is now or (surface != was.surfaces[0] and surface in now.surfaces)
    return surface if stays else now.surfaces[0]
