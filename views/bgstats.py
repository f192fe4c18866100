"""A play as a link that opens the BG Stats app. The person taps it, and the server sends nothing."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import quote

from flask import redirect
from werkzeug import Response

from rules.club.book import Club
from rules.club.stored import Member
from rules.names import letters
from views.presenter import Box

ADDRESS = "https://app.bgstatsapp.com/createPlay.html?data="


@dataclass(frozen=True)
class Player:
    id: str
    name: str
    #: None did not finish.
    place: int | None
    score: int | None


def lasting_id(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:20]


def member_id(club: Club, person: Member) -> str:
    return lasting_id(club.uid, person.id)


def hand_over(
    play_id: str,
    ended: str,
    box: Box,
    players: Sequence[Player],
    highest_wins: bool,
    board: str,
    location: str,
) -> Response:
    """Those who did not finish share the place behind the last who did."""
    behind = 1 + max(
        [sum(bool(player.place) for player in players), *(player.place or 0 for player in players)]
    )
    game = {"name": box.name, "sourceGameId": letters(box.name), "highestWins": highest_wins}
    play = {
        "sourceName": "Codriver",
        "sourcePlayId": play_id,
        "playDate": ended,
        "game": {**game, "bggId": box.bgg_id} if box.bgg_id else game,
        "players": [
            {
                "name": player.name,
                "sourcePlayerId": player.id,
                "rank": player.place or behind,
                "score": "" if player.score is None else player.score,
                "winner": player.place == 1,
            }
            for player in players
        ],
        **{name: value for name, value in (("board", board), ("location", location)) if value},
    }
    return redirect(ADDRESS + quote(json.dumps(play, ensure_ascii=False, separators=(",", ":")), safe=""))
