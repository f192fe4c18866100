"""Tapping in one turn of Rallyman. The driver reads the chips, and taps until they say what is meant."""

from dataclasses import dataclass

from tests.browser.untidy.phone import Phone
from tests.browser.untidy.table import Table

GEARS = ("1st", "2nd", "3rd", "4th", "5th", "6th")
OUTCOMES = {"dirt": "dirt marker", "flat": "flat tyre"}


def counted(count, one, many):
    return f"{count} {one if count == 1 else many}"


def roll_chip(turn, edition):
    if turn.attack:
        attack = "Flat out" if edition == "gt" else "Attack"
        return attack if turn.dice else f"{attack}, {counted(turn.attack, 'die', 'dice')}"
    if turn.spent:
        return f"{counted(turn.spent, 'token', 'tokens')} spent"
    return f"{counted(turn.secured, 'die', 'dice')} secured" if turn.secured else None


def corner_chip(passed):
    return f"Corner {passed.corner}: {passed.line or 'too fast'}, {GEARS[passed.gear - 1]}"


def outcome_chip(passed):
    return f"Corner {passed.corner}: {OUTCOMES[passed.outcome]}" if passed.outcome else None


def chips_of(turn, edition):
    corners = (chip(passed) for passed in turn.passes for chip in (corner_chip, outcome_chip))
    dice = turn.dice and f"Dice: {' '.join(turn.dice)}"
    return {chip for chip in (roll_chip(turn, edition), dice, *corners) if chip}


@dataclass
class Draft:
    table: Table
    phone: Phone
    colour: str
    edition: str

    @property
    def chips(self):
        return f"[data-chips][data-car={self.colour}] button"

    def dice(self):
        return tuple(self.phone.read("#dice .line .die"))

    def read(self):
        in_the_pad = [f"Dice: {' '.join(dice)}"] if (dice := self.dice()) else []
        return {*self.phone.read(self.chips), *in_the_pad}

    def must_show(self, turn):
        shown, meant = self.read(), chips_of(turn, self.edition) if turn else set()
        assert shown == meant, f"\nThe chips say {sorted(shown)}\nThe driver expects {sorted(meant)}"

    def make(self, turn):
        """From whatever the chips say now."""
        while (dice := self.dice()) != turn.dice[: len(dice)]:
            self.phone.tap('[data-die=""]')
        self._take_away_what_is_wrong(turn)
        shown = self.read()
        if (chip := roll_chip(turn, self.edition)) and chip not in shown:
            self._roll(turn)
        passes = [
            passed for passed in turn.passes if {corner_chip(passed), outcome_chip(passed)} - {None, *shown}
        ]
        for die in turn.dice[len(self.dice()) :]:
            self.phone.tap(f'[data-die="{die}"]')
            if passes and str(passes[0].gear) == die:
                self._take(passes.pop(0), shown)
        for passed in passes:
            self._take(passed, shown)

    def _take_away_what_is_wrong(self, turn):
        """A corner in the wrong gear is simply taken again."""
        meant = chips_of(turn, self.edition)
        taken_again = tuple(f"Corner {passed.corner}: {passed.line}," for passed in turn.passes)
        for chip in reversed(self.phone.read(self.chips)):
            if chip not in meant and not chip.startswith(taken_again):
                self.phone.tap(self.chips, f"(^|: ){chip}$")

    def _roll(self, turn):
        phone = self.phone
        if turn.attack and turn.dice:
            return phone.tap("#dice [name=attack]")
        dialog = "#secure" if turn.dice else "#attack"
        self.table.need(phone, f'[href="{dialog}"]')
        phone.tap(f'[href="{dialog}"]')
        if turn.attack:
            return phone.tap(f'#rolled [value="{turn.attack}"]')
        self.table.need(phone, f"{dialog} :is([name=spent], [name=secured])")
        if turn.secured:
            return phone.tap(f'{dialog} [name=secured][value="{turn.secured}"]')
        for _ in range(turn.spent):
            phone.tap(f'{dialog} [data-step="1"]')
        return phone.tap(f"{dialog} a", "^Done$")

    def _take(self, passed, shown):
        phone, button = self.phone, f"#corner-{passed.corner}"
        self.table.need(phone, button)
        if passed.line == "shortcut" or corner_chip(passed) not in shown:
            phone.tap(button)
            self._pick_the_line(passed)
        if passed.line == "shortcut":
            phone.tap(f"[data-outcome={passed.outcome or 'clear'}]")
        elif passed.outcome and outcome_chip(passed) not in shown:
            phone.tap(button)
            phone.tap("[data-lay]")

    def _pick_the_line(self, passed):
        """Among the dice, the dialog offers only the gear that they have reached."""
        button = f'#corner [data-way="{passed.line}"] [data-gear="{passed.gear}"]'
        if not self.phone.read(button) and self.phone.read("[data-go=grid]"):
            self.phone.tap("[data-go=grid]")
        self.table.need(self.phone, button)
        self.phone.tap(button)

    def is_left_over(self):
        """The last car home is asked at once about chips that still wait for a card."""
        return bool(self.phone.read("#left-over"))

    def log_what_is_left_over(self, turn):
        listed = sorted(self.phone.read("#left-over [data-left-over] li"))
        self.table.compare("The chips that are left over", listed, sorted(chips_of(turn, self.edition)))
        self.phone.tap("#left-over fieldset button", f"^{turn.gear}$")

    def log(self, turn):
        phone = self.phone
        if not turn.crash:
            card = f'.cards button[value$="car={self.colour}&gear={turn.gear}"]'
            return phone.tap("#dice .primary" if phone.read("#dice") else card)
        if not phone.read("#crash"):
            phone.tap('[href="#crash"]')
        if self.edition != "gt":
            return phone.tap(f'#crash [value*="kind=turn"][value*="damage={turn.damage}"]')
        phone.tap(f'#damage [name=damage][value="{turn.damage}"]')
        return phone.tap(f'#crash [value*="kind=turn"][value*="gear_00={str(turn.gear_00).lower()}"]')
