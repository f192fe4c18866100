"""Tracks saved from a game's editor. A table keeps its own copy, so deleting a saved track harms no race."""

import secrets
import threading
from collections.abc import Mapping
from typing import Any, NamedTuple

from sqlalchemy import Text, cast, delete, insert, or_, select, update

from models.database.checksum import StoredRecord, checksum_of
from models.database.connection import connected
from models.database.rows import TrackRow
from rules import names
from rules.refusal import TooLarge

MAX_TRACKS = 100
#: Two saves at once must not both find a name free.
_save_lock = threading.Lock()


class Saved(NamedTuple):
    id: str
    #: The track as the game stored it, with its `id` and `name`. Empty if it is damaged.
    track: dict[str, Any]
    #: The track is offered to every phone.
    shared: bool
    #: The phone that asked for the list may change or delete the track.
    is_ours: bool

    def is_called(self, name: str) -> bool:
        return names.normalised(str(self.track.get("name", ""))) == names.normalised(name)


class NameInUse(Exception):
    """Nothing was saved, because another track that this phone is offered has the same name."""

    def __init__(self, namesake: Saved) -> None:
        super().__init__(namesake.id)
        self.namesake = namesake


def saved_tracks(game: str, phone: str, owner: bool) -> dict[str, Saved]:
    """A phone's own tracks and the shared ones, by id. `owner` says whether the phone is the owner's."""
    offered = or_(TrackRow.phone == phone, TrackRow.shared)
    columns = TrackRow.id, cast(TrackRow.track, Text), TrackRow.checksum, TrackRow.shared, TrackRow.phone
    with connected() as connection:
        rows = connection.execute(select(*columns).where(TrackRow.game == game, offered)).all()
    return {
        track_id: Saved(track_id, _intact(stored, checksum), shared, owner or saved_by == phone)
        for track_id, stored, checksum, shared, saved_by in rows
    }


def _intact(stored: str, checksum: int | None) -> dict[str, Any]:
    """A damaged track is empty, so that it can be told of and deleted, but not raced."""
    record = StoredRecord.read(stored, checksum)
    return dict(record.value) if record.is_intact else {}


def save_track(
    game: str, track: Mapping[str, Any], phone: str, owner: bool, edited: str = "", replaced: str = ""
) -> str:
    """Save a track and return its id. Saving the same track twice changes nothing more.

    The track replaces the one whose id is `edited`. If another track has the same name, `NameInUse` is
    raised, unless that track's id is `replaced` and this phone may change it.
    """
    with _save_lock:
        saved = saved_tracks(game, phone, owner)
        ours = {other.id: other for other in saved.values() if other.is_ours}
        namesakes = [other for other in saved.values() if other.is_called(track["name"])]
        if edited not in ours:
            for other in namesakes:
                if other.track == {**track, "id": other.id}:
                    return other.id
        superseded = [ours[edited]] if edited in ours else []
        if namesakes and not any(other.id == edited for other in namesakes if other.is_ours):
            namesake = max(namesakes, key=lambda other: (other.id == replaced, other.is_ours))
            if not (namesake.is_ours and namesake.id == replaced):
                raise NameInUse(namesake)
            superseded.append(namesake)
        if not superseded and len(saved) >= MAX_TRACKS:
            raise TooLarge("too_many_tracks", most=MAX_TRACKS)
        return _write(game, track, phone, owner, superseded)


def _write(game: str, track: Mapping[str, Any], phone: str, owner: bool, superseded: list[Saved]) -> str:
    """Write a track in place of the `superseded` ones. It keeps the id of the first of them."""
    track_id = superseded[0].id if superseded else f"own-{secrets.token_hex(6)}"
    record, is_shared = {**track, "id": track_id}, owner or any(old.shared for old in superseded)
    row = {"track": record, "checksum": checksum_of(record), "shared": is_shared}
    with connected() as connection:
        if superseded:
            connection.execute(update(TrackRow).where(TrackRow.id == track_id), row)
            connection.execute(delete(TrackRow).where(TrackRow.id.in_([old.id for old in superseded[1:]])))
        else:
            connection.execute(insert(TrackRow), {**row, "id": track_id, "game": game, "phone": phone})
        connection.commit()
    return track_id


def delete_track(game: str, track_id: str, phone: str, owner: bool) -> None:
    with _save_lock:
        saved = saved_tracks(game, phone, owner).get(track_id)
        if saved and saved.is_ours:
            with connected() as connection:
                connection.execute(delete(TrackRow).where(TrackRow.id == track_id))
                connection.commit()
