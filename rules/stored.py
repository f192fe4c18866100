"""The types that stored nights are read with. They owe nothing to the checks on input, which may tighten.

What the database holds needs only the right shape. What comes from outside is also held to the format's
bounds. A file from any release must import, so those bounds only ever widen.
"""

import unicodedata
from collections.abc import Sized
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationInfo

from rules.colours import COLOURS, Colour

#: The context of a validation that applies the format's bounds.
BOUNDED = {"bounded": True}
#: An unknown field may be a newer release's, and must not be lost in silence.
NOTHING_UNKNOWN = ConfigDict(extra="forbid")


def within(least: int, most: int) -> AfterValidator:
    """Bounds for a number, or for a length."""

    def check(value: Any, info: ValidationInfo) -> Any:
        if info.context and not least <= (len(value) if isinstance(value, Sized) else value) <= most:
            raise ValueError("out of bounds")
        return value

    return AfterValidator(check)


def one_line(text: str) -> str:
    tidy = " ".join(unicodedata.normalize("NFC", text).split())
    # Direction overrides would reorder the text that stands beside a name.
    if any(unicodedata.category(c) in ("Cc", "Cs") or "\u202a" <= c <= "\u202e" for c in tidy):
        raise ValueError("control characters")
    return tidy


def _text(text: str, info: ValidationInfo) -> str:
    """Half of a surrogate pair can be stored as JSON, but never sent."""
    return one_line(text) if info.context else text.encode(errors="replace").decode()


Text = Annotated[str, AfterValidator(_text), within(0, 200)]
Name = Annotated[str, AfterValidator(_text), within(1, 40)]
Title = Annotated[str, AfterValidator(_text), within(0, 60)]
Number = Annotated[int, within(-(10**9), 10**9)]
Order = Annotated[tuple[Colour, ...], within(0, len(COLOURS))]


class Stored(BaseModel):
    """A field that is added later needs a default, which says how the nights before it were played."""

    model_config = ConfigDict(**NOTHING_UNKNOWN, frozen=True, defer_build=True)


class Rulebook(Stored):
    """The figures of a game's rules that scoring uses. A night keeps those that it was opened with."""


class Settings(Stored):
    title: Title = ""
    shared_scoring: bool = False
    #: It is the night's and cannot be set, so it is stored once, beside the settings.
    rulebook: Rulebook = Field(exclude=True)
