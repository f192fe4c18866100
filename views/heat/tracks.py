"""The tracks that a phone can race on."""

from contextlib import suppress

from models import tracks
from rules.heat.championship import Championship
from rules.heat.settings import HeatSettings
from rules.heat.track import Track, boxed_tracks
from views.phone import is_owner, phone

#: The table's own copy of a track that is in no list.
PRESENT = "present"


def saved_tracks() -> dict[str, Track]:
    """By name. One that is damaged is left out."""
    saved = {}
    for track_id, stored in tracks.saved_tracks(Championship.id, phone()).items():
        with suppress(ValueError):
            saved[track_id] = Track.model_validate(stored)
    return dict(sorted(saved.items(), key=lambda item: item[1].name))


def save_track(track: Track) -> str:
    return tracks.save_track(Championship.id, track.model_dump(mode="json"), phone(), shared=is_owner())


def tracks_on_offer(present: HeatSettings | None) -> dict[str, Track]:
    known = boxed_tracks() | saved_tracks()
    return known if present is None or present.track in known.values() else {PRESENT: present.track} | known
