"""The tracks that a phone can choose from: the boxed ones, and the ones saved from the editor."""

from contextlib import suppress

from models import saved_tracks
from rules.heat.board.track import Track, boxed_tracks
from rules.heat.game import Championship
from rules.heat.settings import HeatSettings
from views.http.phone import is_owner, phone

#: The id that is offered for a table's own copy of a track which is neither boxed nor saved.
PRESENT = "present"


def stored_tracks() -> dict[str, saved_tracks.Saved]:
    return saved_tracks.saved_tracks(Championship.id, phone(), is_owner())


def readable_tracks() -> dict[str, Track]:
    return readable(stored_tracks())


def readable(stored_ones: dict[str, saved_tracks.Saved]) -> dict[str, Track]:
    """The saved tracks by id, sorted by name. A track that is damaged is left out."""
    saved = {}
    for stored in stored_ones.values():
        with suppress(ValueError):
            saved[stored.id] = Track.model_validate(stored.track)
    return dict(sorted(saved.items(), key=lambda item: item[1].name))


def damaged(stored_ones: dict[str, saved_tracks.Saved]) -> list[saved_tracks.Saved]:
    """The saved tracks that cannot be read. Pages say that there are some, as they are not on offer."""
    sound = readable(stored_ones)
    return [stored for stored in stored_ones.values() if stored.id not in sound]


def save_track(track: Track, edited: str, replaced: str) -> Track:
    stored = track.model_dump(mode="json")
    track_id = saved_tracks.save_track(Championship.id, stored, phone(), is_owner(), edited, replaced)
    return Track.model_validate({**stored, "id": track_id})


def delete_track(track_id: str) -> None:
    saved_tracks.delete_track(Championship.id, track_id, phone(), is_owner())


def tracks_on_offer(present: HeatSettings | None) -> dict[str, Track]:
    known = boxed_tracks() | readable_tracks()
    return known if present is None or present.track in known.values() else {PRESENT: present.track} | known
