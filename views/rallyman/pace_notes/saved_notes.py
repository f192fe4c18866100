"""The pace notes that earlier tables have saved under their routes' names."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter

from models.table.listings import reusable_setups
from rules.rallyman.driving.corners import Note
from rules.rallyman.game import Rally
from rules.rallyman.reuse import normalised_route
from views.http.phone import is_owner, phone


@dataclass(frozen=True)
class SavedNotes:
    route: str
    corners: tuple[Note, ...]

    @property
    def packed(self) -> list[str]:
        """The corners, each as the one word that a button sends."""
        return [f"{note.inner}/{note.outer}/{note.shortcut or ''}" for note in self.corners]


_SAVED = TypeAdapter(tuple[str, tuple[Note, ...]], config={"defer_build": True})


def saved_notes(edition: str, rally: Rally | None = None, code: str = "") -> dict[str, SavedNotes]:
    """An edition's saved notes by normalised route, latest first.

    `rally` and `code` give the table that is being played, whose notes come from `rally` and not its digest.
    """
    earlier = reusable_setups(Rally.id, None if is_owner() else phone(), but=code)
    own: Mapping[str, Any] = rally.reusable_setups() if rally else {}
    saved = {}
    for name, kept in {**own, **earlier, **own}.items():
        if name.startswith(normalised_route(edition, "")):
            with suppress(ValueError):
                saved[name] = SavedNotes(*_SAVED.validate_python(kept))
    return saved
