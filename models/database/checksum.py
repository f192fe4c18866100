"""Checksums, which reveal a stored record that has been corrupted but is still valid JSON."""

import json
import zlib
from dataclasses import dataclass
from typing import Any, Self

from heavy.read_export import CHANGED


def checksum_of(record: object) -> int:
    """A record's checksum, whatever the spacing of its JSON. Checksums are stored, so never change this."""
    return zlib.crc32(json.dumps(record).encode())


def json_or_text(stored: str | None) -> Any:
    """The parsed JSON, or the text itself if it is not valid JSON."""
    try:
        return stored and json.loads(stored)
    except ValueError:
        return stored


@dataclass(frozen=True, slots=True)
class StoredRecord:
    """A JSON column's value, and the checksum that was stored beside it."""

    #: The parsed JSON, or the raw text if it cannot be parsed.
    value: Any
    #: A record with no checksum is trusted. So after repairing a record by hand, clear its checksum.
    checksum: int | None

    @classmethod
    def read(cls, text: str | None, checksum: int | None) -> Self:
        return cls(json_or_text(text), checksum)

    @property
    def is_intact(self) -> bool:
        return isinstance(self.value, dict) and self.checksum in (None, checksum_of(self.value))

    def checked(self) -> Any:
        """The value. Raises `ValueError` if the record is not intact."""
        if not self.is_intact:
            raise ValueError(f"this record has changed on the disk: {self.value!r:.80}")
        return self.value

    @property
    def marked(self) -> Any:
        """The value for an export, with a mark in it if it fails its checksum.

        The export cannot be imported until someone has checked the record and deleted the mark.
        """
        return (
            {CHANGED: True, **self.value}
            if isinstance(self.value, dict) and not self.is_intact
            else self.value
        )
