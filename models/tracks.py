"""Heat tracks saved from the editor. A table keeps its own copy, so deleting one harms no race."""

import secrets

from sqlalchemy import delete, insert, or_, select

from models.rows import TrackRow
from models.store import connected
from rules.heat.track import Track
from rules.refusal import TooLarge

MAX_TRACKS = 100


def saved_tracks(phone: str) -> dict[str, Track]:
    with connected() as connection:
        stored = connection.scalars(
            select(TrackRow.track).where(or_(TrackRow.phone == phone, TrackRow.shared))
        )
        return {track.id: track for track in sorted(map(Track.model_validate, stored), key=lambda t: t.name)}


def save_track(track: Track, phone: str, shared: bool) -> str:
    """It replaces a track of the same name that this phone has saved."""
    saved = saved_tracks(phone)
    namesakes = [other.id for other in saved.values() if other.name == track.name]
    if len(saved) - len(namesakes) >= MAX_TRACKS:
        raise TooLarge("too_many_tracks", most=MAX_TRACKS)
    track = track.model_copy(update={"id": f"own-{secrets.token_hex(6)}"})
    with connected() as connection:
        connection.execute(delete(TrackRow).where(TrackRow.phone == phone, TrackRow.id.in_(namesakes)))
        row = {"id": track.id, "phone": phone, "shared": shared, "track": track.model_dump(mode="json")}
        connection.execute(insert(TrackRow), row)
        connection.commit()
    return track.id


def delete_track(track_id: str, phone: str, owner: bool) -> None:
    theirs = or_(TrackRow.phone == phone, TrackRow.shared) if owner else TrackRow.phone == phone
    with connected() as connection:
        connection.execute(delete(TrackRow).where(TrackRow.id == track_id, theirs))
        connection.commit()
