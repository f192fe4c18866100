"""A table with no server, for tests of the rules."""

import json

import pytest

from rules.game_log import GameLog
from rules.log import Author
from rules.log_json import from_record, to_record
from rules.refusal import Refusal

NAMES = {
    "red": "Anna",
    "blue": "Bo",
    "green": "Clara",
    "yellow": "Dan",
    "black": "Eva",
    "silver": "Finn",
    "orange": "Gro",
    "purple": "Hans",
    "white": "Ida",
}


class Table:
    def __init__(self, game, cars=("red", "blue"), start=True, seed=1, **settings):
        self.game_log = GameLog.open(game, settings, seed)
        for car in cars:
            self.log("join", car=car, name=NAMES[car])
        if start:
            self.log("start", order=list(cars))

    def log(self, kind, seat="host", **fields):
        """Log an action and give the number of its entry."""
        number = self.game_log.latest + 1
        self.game_log = self.game_log.play(self.game_log.parse({"kind": kind, **fields}), Author(seat))
        return number

    def refuses(self, kind, **fields):
        """The (error, reason) that an action is refused with."""
        with pytest.raises(Refusal) as refusal:
            self.log(kind, **fields)
        return refusal.value.error, refusal.value.reason

    def changes(self, entry):
        """A correction's effect on the cars, as (before, after) by (car, part, figure)."""
        changes = self.game_log.entries[entry - 1].effect.changes
        return {
            (change.car, change.part, change.name): (change.before, change.after)
            for change in changes
            if change.car
        }

    def remarks(self, entry):
        return [(remark.reason, remark.figures) for remark in self.game_log.entries[entry - 1].effect.remarks]

    @property
    def game(self):
        return self.game_log.game

    @property
    def state(self):
        return {"phase": self.game.phase, **self.game.summary()}

    def car(self, colour="red"):
        return self.game.summary()["cars"][colour]

    def replayed(self):
        """The game as a restarted server would read it from disk."""
        opening = self.game_log.opening
        stored = json.loads(json.dumps([to_record(entry) for entry in self.game_log.entries]))
        return GameLog(opening, opening).extended(from_record(opening, record) for record in stored).game
