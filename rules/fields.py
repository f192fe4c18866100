"""The types that input is parsed into, and the one place where a parse error becomes a refusal."""

import unicodedata
from typing import Annotated, Any, Literal, TypeVar, get_args

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from rules.refusal import Invalid

Colour = Literal["red", "blue", "green", "yellow", "black", "silver", "orange", "purple", "white"]
COLOURS: tuple[Colour, ...] = get_args(Colour)
NAME_LENGTH = 40
TITLE_LENGTH = 60


class Input(BaseModel):
    """Something that was typed or sent. An unknown field is refused, as it is usually a misspelt one."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


def _not_a_flag(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("a flag is not a number")
    return value


def _as_list(value: object) -> object:
    """A form sends a list as "6,3", as one bare value, or as repeated fields."""
    if isinstance(value, str):
        return value.replace(",", " ").split()
    return [value] if isinstance(value, int) else value


def _none(value: object) -> object:
    """A form cannot send null."""
    return None if value == "none" else value


def _one_line(text: str) -> str:
    tidy = " ".join(unicodedata.normalize("NFC", text).split())
    # Direction overrides would reorder the text that stands beside a name.
    if any(unicodedata.category(c) in ("Cc", "Cs") or "\u202a" <= c <= "\u202e" for c in tidy):
        raise ValueError("control characters")
    return tidy


def _visible(text: str) -> str:
    if all(unicodedata.category(c) in ("Cf", "Zs") for c in text):
        raise Invalid("name_needed", "name")
    return text


Whole = Annotated[int, BeforeValidator(_not_a_flag)]
Listed = BeforeValidator(_as_list)
OrNone = BeforeValidator(_none)
EntryNumber = Annotated[Whole, Field(ge=0, le=10**9)]
PartNumber = Annotated[Whole, Field(ge=1, le=10**4)]
ActionId = Annotated[str, Field(pattern=r"^[^\x00-\x1f]{1,128}$")]
Name = Annotated[str, Field(max_length=NAME_LENGTH), AfterValidator(_one_line), AfterValidator(_visible)]
Title = Annotated[str, Field(max_length=TITLE_LENGTH), AfterValidator(_one_line)]
Order = Annotated[tuple[Colour, ...], Listed]

Parsed = TypeVar("Parsed", bound=BaseModel)


def parse(model: type[Parsed], raw: object) -> Parsed:
    """Parse input, or raise `Invalid` for its first fault."""
    try:
        return model.model_validate(raw)
    except ValidationError as error:
        raise _refusal(dict(error.errors()[0])) from None


def _refusal(fault: dict[str, Any]) -> Invalid:
    field = ".".join(str(part) for part in fault["loc"])[:TITLE_LENGTH] or None
    bounds = fault.get("ctx", {})
    match fault["type"]:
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
        case "literal_error":
            choices = bounds["expected"].replace("'", "").replace(" or ", ", ")
            return Invalid("field_not_choice", field, choices=choices)
    return Invalid("field_unreadable", field)
