"""Any series of rechecks, once settled, gives the engines and stress of a race that was logged rightly.

The race that it is compared with never sees a recheck. RECHECK_SEEDS sets how many races are tried.
"""

import contextlib
import os
from dataclasses import dataclass
from random import Random

import pytest

from rules.heat.decide.turns import BASE_SPEEDS
from rules.refusal import Refusal
from tests.rules.heat_table import WHOLE_TRACKS, HeatTable

SEEDS = int(os.environ.get("RECHECK_SEEDS", "40"))
CARS = ("red", "blue")


@dataclass
class Turn:
    entry: int
    car: str
    #: What really happened, which the log may have wrong.
    truth: dict


class UntidyRace:
    """Turns are logged rightly or wrongly, and rechecked, settled and undone as the race goes on."""

    def __init__(self, depth, seed):
        self.random, self.full = Random(f"{depth} {seed}"), depth == "full"
        track = self.random.choice(WHOLE_TRACKS)
        self.has_engines = depth != "check"
        follows = {"depth": depth} if self.has_engines else {"depth": "corners", "engines": False}
        self.options = {**follows, "track": track, "laps": 9, "seed": seed, "draw_road": seed % 2 == 0}
        self.table, self.turns, self.corrections = HeatTable(CARS, **self.options), [], []
        self.logged_rightly = HeatTable(CARS, **self.options)
        self.corners = len(self.table.game.race.settings.track.corners)

    def some_turn(self):
        random = self.random
        gear = random.randint(1, 4)
        if not self.full:
            corners = random.sample(range(1, self.corners + 1), random.choice([1, 1, 2]))
            return {"gear": gear, "speed": random.randint(2, 9), "corners": corners}
        extras = {
            "boost": random.randint(1, 4),
            "cooldown": random.randint(1, 3),
            "adjust": 1,
            "heat_cost": 1,
        }
        turn = {"gear": gear, "speed": random.choice(BASE_SPEEDS[gear])}
        return turn | {name: value for name, value in extras.items() if random.random() < 0.25}

    def drive(self):
        car, truth = self.logged_rightly.state["next"] or self.random.choice(CARS), self.some_turn()
        if self.has_engines and not self.full and self.random.random() < 0.3:
            why = "boost" if self.random.random() < 0.3 and self.table.car(car)["engine"] else "cooldown"
            for table in (self.table, self.logged_rightly):
                table.log("engine", car=car, why=why, override=True)
            return
        if self.full:
            self.put_where_it_stands(car)
        self.logged_rightly.log("turn", car=car, override=True, **truth)
        logged = truth if self.random.random() < 0.5 else self.some_turn()
        self.turns.append(Turn(self.log("turn", car=car, **logged), car, truth))

    def put_where_it_stands(self, car):
        """A recheck moves no car that has driven on, so a turn has to begin where it does on the board."""
        space = self.logged_rightly.car(car)["space"]
        # A fix can have moved the car, and can yet be undone.
        if space != self.table.car(car)["space"] or self.corrections:
            self.log("correct", car=car, space=space)

    def log(self, kind, **fields):
        return self.table.log(kind, override=True, **fields)

    def recheck(self, turn, numbers):
        recheck = {"entry": turn.entry, "apply": self.random.random() < 0.5, **numbers}
        self.corrections.append(self.log("amend", **recheck))
        once, game_log = self.table.state, self.table.game_log
        self.log("amend", **recheck)
        assert self.table.state == once, "The same recheck changed something more."
        if self.random.random() < 0.7:
            self.table.game_log = game_log

    def correct_something(self):
        choice = self.random.random()
        if choice < 0.6 and self.turns:
            turn = self.random.choice(self.turns)
            self.recheck(turn, self.random.choice([turn.truth, self.some_turn()]))
            return
        with contextlib.suppress(Refusal):
            if choice < 0.8:
                self.corrections.append(self.log("settle", car=self.random.choice(CARS)))
            elif self.corrections:
                self.corrections.append(self.log("undo", entry=self.random.choice(self.corrections)))

    def play(self):
        for _ in range(self.random.randint(4, 24)):
            self.drive() if self.random.random() < 0.6 else self.correct_something()
        for turn in self.random.sample(self.turns, len(self.turns)):
            self.recheck(turn, turn.truth)
            if self.random.random() < 0.2 and self.table.car(turn.car)["owes"]:
                self.log("settle", car=turn.car)
        for car in self.table.game.debts:
            self.log("settle", car=car)


def figures(table):
    shown = [table.shows(car, "engine", "stress", "owes", "owes_stress", "owes_spins") for car in CARS]
    # With engines off, the ledger alone says how much heat has moved.
    return shown, [sum(line.change for line in table.game.car(car).ledger) for car in CARS]


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("depth", ["check", "corners", "full"])
def test_rechecks_give_the_race_as_it_really_went(depth, seed):
    race = UntidyRace(depth, seed)
    race.play()
    assert figures(race.table) == figures(race.logged_rightly)
    assert race.table.replayed() == race.table.game
