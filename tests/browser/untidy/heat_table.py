"""What the players of Heat do at both depths: recheck a turn, and read the result."""

import re

from tests.browser.untidy.table import NAMES, Table

UNDO = '.own [value^="kind=undo"]'


class HeatTable(Table):
    def recheck(self, phone, colour, words, speed, as_a_payment=None):
        """Open the car's latest turn that has these words in the log, and give it another speed.

        The latest payment is the shorter way there, if it has the words `as_a_payment`.
        """
        if as_a_payment and phone.read(f".payment:has(.who.{colour})", as_a_payment):
            phone.tap(".payment")
        else:
            if not phone.read(".log"):
                phone.open_the_log()
            phone.tap(f".log li:has(.who.{colour}):not(:has(s)) a", row=f"^\\w+ (?!· changed:).*{words}")
        shown = int(phone.page.input_value("#dialog [name=speed]"))
        for _ in range(abs(speed - shown)):
            phone.tap(f'#dialog .stepper:has([name=speed]) [data-step="{1 if speed > shown else -1}"]')

    def check_the_verdict(self, phone, corners):
        (verdict,) = phone.read("#dialog .verdict")
        named = [int(number) for number in re.findall(r"limit \d+ at corner (\d+)", verdict)]
        assert named == corners, f'The recheck says "{verdict}". On paper the corners are {corners}.'

    def play_it_again(self, phone, gear):
        """That is not offered where it would do no more than logging the recheck."""
        if phone.read("#recheck-spin [name=gear]"):
            phone.tap(f'#recheck-spin [name=gear][value="{gear}"]')
        phone.tap("#dialog button", "^(Fix the payment|Fix the move|Only save the numbers)")

    def leave_the_log(self, phone):
        if phone.read(".log"):
            phone.back_to_the_table()

    def settle(self, phone, colour):
        self.leave_the_log(phone)
        if phone.read(".notice", f"^{NAMES[colour]} (owes|paid|took).*Put it right"):
            phone.tap(".notice button", "^Put it right$", row=f"^{NAMES[colour]} ")

    def check_the_result(self):
        self.reconnect()
        self.check(self.race.figures())
        cars = sorted(self.race.cars, key=lambda colour: self.race.cars[colour].place)
        self.check_screens(".podium b", [NAMES[colour] for colour in cars])
