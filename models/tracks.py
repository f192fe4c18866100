"""Tracks saved from a game's editor. A table keeps its own copy, so deleting one harms no race."""

import secrets
from collections.abc import Mapping
from typing import Any

from sqlalchemy import Text, cast, delete, insert, or_, select

from models.database import connected
from models.reading import json_or_text
from models.rows import TrackRow
from rules.refusal import TooLarge

MAX_TRACKS = 100


def saved_tracks(game: str, phone: str) -> dict[str, dict[str, Any]]:
    """By id, as the game stored them. Each has a `name`."""
    offered = or_(TrackRow.phone == phone, TrackRow.shared)
    with connected() as connection:
        rows = connection.execute(
            select(TrackRow.id, cast(TrackRow.track, Text)).where(TrackRow.game == game, offered)
        )
        stored = {track_id: json_or_text(track) for track_id, track in rows}
    return {track_id: track for track_id, track in stored.items() if isinstance(track, dict)}


def save_track(game: str, track: Mapping[str, Any], phone: str, shared: bool) -> str:
    """It replaces a track of the same name that this phone has saved."""
    saved, track_id = saved_tracks(game, phone), f"own-{secrets.token_hex(6)}"
    namesakes = [other_id for other_id, other in saved.items() if other.get("name") == track["name"]]
    if len(saved) - len(namesakes) >= MAX_TRACKS:
        raise TooLarge("too_many_tracks", most=MAX_TRACKS)
    with connected() as connection:
        connection.execute(delete(TrackRow).where(TrackRow.phone == phone, TrackRow.id.in_(namesakes)))
        row = {"id": track_id, "game": game, "phone": phone, "shared": shared}
        connection.execute(insert(TrackRow), {**row, "track": {**track, "id": track_id}})
        connection.commit()
    return track_id


def delete_track(track_id: str, phone: str, owner: bool) -> None:
    theirs = or_(TrackRow.phone == phone, TrackRow.shared) if owner else TrackRow.phone == phone
    with connected() as connection:
        connection.execute(delete(TrackRow).where(TrackRow.id == track_id, theirs))
        connection.commit()
