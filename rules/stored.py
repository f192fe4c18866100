"""The base types of stored data. They are separate from the input types, whose checks may tighten.

Data from the database needs only the right shape. An imported file must also keep within the format's bounds.
A file from any release must import, so those bounds only ever widen.
"""

import unicodedata
from collections.abc import Hashable, Sized
from functools import lru_cache
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationInfo

from rules.colours import COLOURS, Colour

#: Pass this as pydantic's validation context to check the format's bounds.
BOUNDED = {"bounded": True}
#: An unknown field may be a newer release's, and must not be lost in silence.
NOTHING_UNKNOWN = ConfigDict(extra="forbid")


def within(least: int, most: int) -> AfterValidator:
    """Bounds for a number or a length, which are checked only with the `BOUNDED` context."""

    def check(value: Any, info: ValidationInfo) -> Any:
        if info.context and not least <= (len(value) if isinstance(value, Sized) else value) <= most:
            raise ValueError("out of bounds")
        return value

    return AfterValidator(check)


@lru_cache(2048)
def _first_seen(value: Hashable) -> Hashable:
    return value


#: For a frozen value that many entries repeat. Those that are read from storage then share one object.
SHARED = AfterValidator(_first_seen)


def one_line(text: str) -> str:
    """Text with its spacing and Unicode form tidied. Raises `ValueError` for control characters."""
    tidy = " ".join(unicodedata.normalize("NFC", text).split())
    # Direction overrides would reorder the text that stands beside a name.
    if any(unicodedata.category(c) in ("Cc", "Cs") or "\u202a" <= c <= "\u202e" for c in tidy):
        raise ValueError("control characters")
    return tidy


def _text(text: str, info: ValidationInfo) -> str:
    """Imported text is tidied. Stored text only loses lone surrogates, which cannot be sent as UTF-8."""
    return one_line(text) if info.context else text.encode(errors="replace").decode()


Text = Annotated[str, AfterValidator(_text), within(0, 200)]
Name = Annotated[str, AfterValidator(_text), within(1, 40)]
Title = Annotated[str, AfterValidator(_text), within(0, 60)]
Number = Annotated[int, within(-(10**9), 10**9)]
Order = Annotated[tuple[Colour, ...], within(0, len(COLOURS))]


class Stored(BaseModel):
    """The base of stored models. A field that is added later needs a default that fits the older records."""

    model_config = ConfigDict(**NOTHING_UNKNOWN, frozen=True, defer_build=True)


class Rulebook(Stored):
    """The figures from a game's printed rules that scoring uses. A table keeps those it was opened with."""


class Settings(Stored):
    """What a table is played by, as it is stored. Each game subclasses this."""

    title: Title = ""
    #: Every seated phone may log for any car, and start or end a stage or race.
    shared_scoring: bool = False
    #: The table was opened for one player, so its pages invite nobody.
    solo: bool = False
    #: A table's rulebook never changes, so it is stored once, beside the settings and not in them.
    rulebook: Rulebook = Field(exclude=True)
