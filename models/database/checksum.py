"""Noticing a stored record that has changed on the disk, and still reads as JSON."""

import json
import zlib
from dataclasses import dataclass
from typing import Any, Self

from heavy.read_export import CHANGED


def checksum_of(record: object) -> int:
    """It is stored, so it must stay as it is. How a database spaces its JSON makes no difference."""
    return zlib.crc32(json.dumps(record).encode())


def json_or_text(stored: str | None) -> Any:
    try:
        return stored and json.loads(stored)
    except ValueError:
        return stored


@dataclass(frozen=True, slots=True)
class StoredRecord:
    #: What is no longer JSON is its text.
    value: Any
    #: A record that has none is taken as it is, which is how one is mended by hand.
    checksum: int | None

    @classmethod
    def read(cls, text: str | None, checksum: int | None) -> Self:
        return cls(json_or_text(text), checksum)

    @property
    def is_whole(self) -> bool:
        return isinstance(self.value, dict) and self.checksum in (None, checksum_of(self.value))

    def checked(self) -> Any:
        if not self.is_whole:
            raise ValueError(f"this record has changed on the disk: {self.value!r:.80}")
        return self.value

    @property
    def marked(self) -> Any:
        """For an export, which cannot be imported until someone has checked the record and cut the mark."""
        return (
            {CHANGED: True, **self.value}
            if isinstance(self.value, dict) and not self.is_whole
            else self.value
        )
