"""The games that a table can play, by the id that the HTTP interface and the database use."""

from typing import Any

from rules.game import Game
from rules.heat.championship import Championship
from rules.rallyman.rally import Rally

GAMES: dict[str, type[Game[Any]]] = {game.id: game for game in (Rally, Championship)}
