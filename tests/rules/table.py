"""A table with no server, for tests of the rules."""

import json

import pytest

from rules.log import Author
from rules.night import Night
from rules.records import from_record, to_record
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
        self.night = Night.open(game, settings, seed)
        for car in cars:
            self.log("join", car=car, name=NAMES[car])
        if start:
            self.log("start", order=list(cars))

    def log(self, kind, seat="host", **fields):
        """Log an action and give the number of its entry."""
        number = self.night.latest + 1
        self.night = self.night.play(self.night.parse({"kind": kind, **fields}), Author(seat))
        return number

    def refuses(self, kind, **fields):
        """The (error, reason) that an action is refused with."""
        with pytest.raises(Refusal) as refusal:
            self.log(kind, **fields)
        return refusal.value.error, refusal.value.reason

    def changes(self, entry):
        """A correction's effect on the cars, as (before, after) by (car, part, figure)."""
        changes = self.night.entries[entry - 1].effect.changes
        return {
            (change.car, change.part, change.name): (change.before, change.after)
            for change in changes
            if change.car
        }

    def remarks(self, entry):
        return [(remark.reason, remark.figures) for remark in self.night.entries[entry - 1].effect.remarks]

    @property
    def game(self):
        return self.night.game

    @property
    def state(self):
        return {"phase": self.game.phase, **self.game.summary()}

    def car(self, colour="red"):
        return self.game.summary()["cars"][colour]

    def replayed(self):
        """The game as a restarted server would read it from disk."""
        opening = self.night.opening
        stored = json.loads(json.dumps([to_record(entry) for entry in self.night.entries]))
        return Night(opening, opening).extended(from_record(opening, record) for record in stored).game
