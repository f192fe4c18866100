"""A result as a link that opens the BG Stats app. The person taps it, and the server sends nothing."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from urllib.parse import quote

from flask import redirect
from werkzeug import Response

from models.time_zones import in_utc
from rules.club.club import Club
from rules.club.stored import Member
from rules.names import letters
from views.table.presenter import Box

ADDRESS = "https://app.bgstatsapp.com/createPlay.html?data="


@dataclass(frozen=True)
class Player:
    id: str
    name: str
    #: None if the player did not finish.
    place: int | None
    score: float | None


def lasting_id(*parts: object) -> str:
    """An id that is always the same for the same parts, so that BG Stats recognises a play or a player."""
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:20]


def member_id(club: Club, person: Member) -> str:
    return lasting_id(club.uid, person.id)


def hand_over(
    play_id: str,
    ended: datetime,
    zone: str,
    box: Box,
    players: Sequence[Player],
    highest_wins: bool,
    board: str,
    location: str,
) -> Response:
    """A redirect that gives BG Stats one play. `ended` is a local time in `zone`.

    The players who did not finish share the place behind the last one who did.
    """
    behind = 1 + max(
        [sum(bool(player.place) for player in players), *(player.place or 0 for player in players)]
    )
    # BG Stats for Android refuses a play that lacks any of these fields, so an unknown one is 0 or empty.
    play = {
        "sourceName": "Codriver",
        "sourcePlayId": play_id,
        "playDate": f"{in_utc(ended, zone):%Y-%m-%d %H:%M:%S}",
        "durationMin": 0,
        "location": location,
        "board": board,
        "comments": "",
        "game": {
            "name": box.name,
            "sourceGameId": letters(box.name),
            "bggId": box.bgg_id or 0,
            "highestWins": highest_wins,
            "noPoints": all(player.score is None for player in players),
        },
        "players": [
            {
                "name": player.name,
                "sourcePlayerId": player.id,
                "startPlayer": False,
                "role": "",
                "rank": player.place or behind,
                "score": player.score or 0,
                "winner": player.place == 1,
            }
            for player in players
        ],
    }
    return redirect(ADDRESS + quote(json.dumps(play, ensure_ascii=False, separators=(",", ":")), safe=""))
