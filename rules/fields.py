"""The types that input is parsed into, and the one place where a parse error becomes a refusal."""

import unicodedata
from collections.abc import Mapping
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from rules.colours import Colour
from rules.refusal import Invalid
from rules.stored import one_line

NAME_LENGTH = 40
TITLE_LENGTH = 60


class Input(BaseModel):
    """The base of everything that is typed or sent.

    An unknown field is refused, as it is usually misspelt.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


def _reject_bool(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("a flag is not a number")
    return value


def _as_list(value: object) -> object:
    """A form sends a list as "6,3", as one bare value, or as repeated fields."""
    if isinstance(value, str):
        return value.replace(",", " ").split()
    return [value] if isinstance(value, int) else value


def _read_none(value: object) -> object:
    """A form cannot send null, so it sends "none"."""
    return None if value == "none" else value


def _require_visible(text: str) -> str:
    if all(unicodedata.category(c) in ("Cf", "Zs") for c in text):
        raise Invalid("name_needed", "name")
    return text


Whole = Annotated[int, BeforeValidator(_reject_bool)]
Listed = BeforeValidator(_as_list)
OrNone = BeforeValidator(_read_none)
EntryNumber = Annotated[Whole, Field(ge=0, le=10**9)]
PartNumber = Annotated[Whole, Field(ge=1, le=10**4)]
ActionId = Annotated[str, Field(pattern=r"^[^\x00-\x1f]{1,128}$")]
Name = Annotated[
    str, Field(max_length=NAME_LENGTH), AfterValidator(one_line), AfterValidator(_require_visible)
]
Title = Annotated[str, Field(max_length=TITLE_LENGTH), AfterValidator(one_line)]
Label = Annotated[Title, AfterValidator(_require_visible)]
Order = Annotated[tuple[Colour, ...], Listed]


class SetUp(Input):
    """A game's settings as they are sent, with the defaults for a new table."""

    title: Title = ""
    shared_scoring: bool = False
    solo: bool = False

    def applied_to(self, present: Mapping[str, Any]) -> dict[str, Any]:
        """All the settings in their stored form: the ones that were sent, on top of the `present` ones.

        A present setting that was not sent is kept, and is not checked again.
        """
        whole = self.model_dump(mode="json")
        return {**whole, **present, **{name: whole[name] for name in self.model_fields_set}}


Parsed = TypeVar("Parsed", bound=BaseModel)


def parse(model: type[Parsed], raw: object, context: object = None) -> Parsed:
    """Parse input as `model`, or raise `Invalid` for the first thing that is wrong with it."""
    try:
        return model.model_validate(raw, context=context)
    except ValidationError as error:
        raise _refusal(dict(error.errors()[0])) from None


def _refusal(problem: dict[str, Any]) -> Invalid:
    field = ".".join(str(part) for part in problem["loc"])[:TITLE_LENGTH] or None
    bounds = problem.get("ctx", {})
    match problem["type"]:
        case "missing" if field == "name":
            return Invalid("name_needed", field)
        case "missing" | "too_short":
            return Invalid("field_missing", field)
        case "extra_forbidden":
            return Invalid("field_unknown", field)
        case "greater_than_equal":
            return Invalid("field_too_low", field, least=int(bounds["ge"]))
        case "less_than_equal":
            return Invalid("field_too_high", field, most=int(bounds["le"]))
        case "string_too_long":
            return Invalid("field_too_long", field, most=bounds["max_length"])
        case "too_long":
            return Invalid("field_too_many", field, most=bounds["max_length"])
        case "int_parsing" | "int_type" | "int_from_float":
            return Invalid("field_not_number", field)
        case str(kind) if kind.startswith("date_"):
            return Invalid("field_not_date", field)
        case "literal_error":
            choices = bounds["expected"].replace("'", "").replace(" or ", ", ")
            return Invalid("field_not_choice", field, choices=choices)
        case _:
            return Invalid("field_unreadable", field)
