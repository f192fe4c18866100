"""Playing one night, from the first join to its ending."""

from random import Random

from flask import Flask
from flask.testing import FlaskClient

from scripts.recorder import heat, rally
from scripts.recorder.mishaps import NAMES
from scripts.recorder.plans import Plan
from scripts.recorder.table import Json, Table

TAPS_A_PART = 250
TAPS_OF_AN_UNFINISHED_PART = 30
TAPS_AFTER_A_PART = 4


class Night:
    def __init__(self, plan: Plan, table: Table) -> None:
        self.table, self.random = table, Random(plan.name)
        self.next_action = rally.next_action if plan.game == "rallyman" else heat.next_action

    def tap(self, action: Json) -> None:
        """Most of what is against the rules is logged anyway."""
        phone = self.table.phones.get(action.get("car", "")) if self.random.random() < 0.7 else None
        error = self.table.send(action, phone)
        if error == "against_rules" and self.random.random() < 0.6:
            self.table.send(action | {"override": True}, phone)

    def play_on(self, taps: int, while_racing: bool = False) -> None:
        for _ in range(taps):
            if while_racing and self.table.state["phase"] != "racing":
                return
            self.tap(self.next_action(self.random, self.table))


def play(plan: Plan, app: Flask, host: FlaskClient) -> Table:
    table = Table(host, plan.game, plan.settings | {"title": plan.name})
    night = Night(plan, table)
    for at, colour in enumerate(list(NAMES)[: plan.drivers]):
        if at in (1, 2):
            table.phones[colour] = app.test_client()
        table.send({"kind": "join", "car": colour, "name": NAMES[colour]}, table.phones.get(colour))
    for at in range(plan.legends):
        table.send({"kind": "legend", "car": ("white", "purple")[at], "boost": night.random.randint(0, 3)})
    for _ in range(plan.by_hand):
        table.send({"kind": "result", "order": list(table.cars)})
    night.tap({"kind": "line_up"})
    for number, start in enumerate(plan.starts, 1):
        table.send({"kind": "start", "override": True, **start})
        if number == len(plan.starts) and plan.ending != "played_out":
            night.play_on(TAPS_OF_AN_UNFINISHED_PART, while_racing=True)
        else:
            night.play_on(TAPS_A_PART, while_racing=True)
            night.play_on(TAPS_AFTER_A_PART)
    if plan.ending != "mid_play":
        table.send({"kind": "end", "override": True})
    return table
