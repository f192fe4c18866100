"""Tracks saved from a game's editor. A table keeps its own copy, so deleting one harms no race."""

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
_saving = threading.Lock()


class Saved(NamedTuple):
    id: str
    #: As the game stored it, with its `id` and `name`.
    track: dict[str, Any]
    #: It is offered to every phone.
    shared: bool
    #: The phone that asks may change or delete it.
    is_ours: bool

    def is_called(self, name: str) -> bool:
        return names.normalised(str(self.track.get("name"))) == names.normalised(name)


class NameInUse(Exception):
    """Nothing was saved, as another track on offer has that name."""

    def __init__(self, namesake: Saved) -> None:
        super().__init__(namesake.id)
        self.namesake = namesake


def saved_tracks(game: str, phone: str, owner: bool) -> dict[str, Saved]:
    """By id, a phone's own tracks and the shared ones. The machine's owner may change both kinds."""
    offered = or_(TrackRow.phone == phone, TrackRow.shared)
    columns = TrackRow.id, cast(TrackRow.track, Text), TrackRow.checksum, TrackRow.shared, TrackRow.phone
    with connected() as connection:
        rows = connection.execute(select(*columns).where(TrackRow.game == game, offered)).all()
    return {
        track_id: Saved(track_id, track.value, shared, owner or saved_by == phone)
        for track_id, stored, checksum, shared, saved_by in rows
        if (track := StoredRecord.read(stored, checksum)).is_whole
    }


def save_track(
    game: str, track: Mapping[str, Any], phone: str, owner: bool, edited: str = "", replaced: str = ""
) -> str:
    """Gives its id. It takes the place of the track that was `edited`, and of a namesake that is `replaced`.

    Any other namesake raises `NameInUse`. Saving the same thing twice changes nothing more.
    """
    with _saving:
        saved = saved_tracks(game, phone, owner)
        ours = {other.id: other for other in saved.values() if other.is_ours}
        namesakes = [other for other in saved.values() if other.is_called(track["name"])]
        if edited not in ours:
            for other in namesakes:
                if other.track == {**track, "id": other.id}:
                    return other.id
        given_up = [ours[edited]] if edited in ours else []
        if namesakes and not any(other.id == edited for other in namesakes if other.is_ours):
            namesake = max(namesakes, key=lambda other: (other.id == replaced, other.is_ours))
            if not (namesake.is_ours and namesake.id == replaced):
                raise NameInUse(namesake)
            given_up.append(namesake)
        if not given_up and len(saved) >= MAX_TRACKS:
            raise TooLarge("too_many_tracks", most=MAX_TRACKS)
        return _write(game, track, phone, owner, given_up)


def _write(game: str, track: Mapping[str, Any], phone: str, owner: bool, given_up: list[Saved]) -> str:
    """The track keeps the id of the first one that it takes the place of."""
    track_id = given_up[0].id if given_up else f"own-{secrets.token_hex(6)}"
    record, is_shared = {**track, "id": track_id}, owner or any(old.shared for old in given_up)
    row = {"track": record, "checksum": checksum_of(record), "shared": is_shared}
    with connected() as connection:
        if given_up:
            connection.execute(update(TrackRow).where(TrackRow.id == track_id), row)
            connection.execute(delete(TrackRow).where(TrackRow.id.in_([old.id for old in given_up[1:]])))
        else:
            connection.execute(insert(TrackRow), {**row, "id": track_id, "game": game, "phone": phone})
        connection.commit()
    return track_id


def delete_track(game: str, track_id: str, phone: str, owner: bool) -> None:
    with _saving:
        saved = saved_tracks(game, phone, owner).get(track_id)
        if saved and saved.is_ours:
            with connected() as connection:
                connection.execute(delete(TrackRow).where(TrackRow.id == track_id))
                connection.commit()
