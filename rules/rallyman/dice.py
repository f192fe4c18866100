"""Which dice may follow which, in the 2009 edition."""

import re
from dataclasses import dataclass

from rules.refusal import Invalid, Objection

GAS = "G"
DICE = ("1", "2", "3", "4", "5", GAS)
LONGEST_LINE = 12

Line = tuple[str, ...]


def read_line(typed: object) -> Line:
    """The dice in "3 4 G 5", "3,4,g,5", "34G5" or a list of them."""
    text = " ".join(map(str, typed)) if isinstance(typed, list | tuple) else str(typed)
    line = tuple(re.sub(r"[\s,-]", "", text).upper())
    if not line or len(line) > LONGEST_LINE or any(die not in DICE for die in line):
        raise Invalid("dice_unreadable", "dice")
    return line


@dataclass(frozen=True, slots=True)
class Hand:
    """The dice that a car can roll this turn, and the gear that it starts in."""

    gear: int = 1
    stopped: bool = True
    top_gear: int = 5
    gear_dice: int = 5
    gas_dice: int = 2

    def end_gear(self, line: Line) -> int:
        return next((int(die) for die in reversed(line) if die != GAS), self.gear)

    def fault_in(self, line: Line) -> Objection | None:
        """The first thing that is wrong with a line."""
        return next(filter(None, (self._fault(line[:at], die) for at, die in enumerate(line))), None)

    def next_dice(self, line: Line) -> Line:
        return tuple(die for die in DICE if self._fault(line, die) is None)

    def fault_reaching(self, gear: int) -> Objection | None:
        """What keeps every line from ending in this gear."""
        if gear > self.top_gear:
            return Objection("gear_lost", {"gear": gear})
        if (gear if self.stopped else abs(gear - self.gear)) > self.gear_dice:
            return Objection("gear_out_of_reach", {"gear": gear, "most": self.gear_dice})
        return None

    def _fault(self, line: Line, die: str) -> Objection | None:
        if self.stopped and not line and die != "1":
            return Objection("dice_standstill")
        if die == GAS:
            spent = line.count(GAS) >= self.gas_dice
            return Objection("dice_no_gas", {"most": self.gas_dice}) if spent else None
        if int(die) > self.top_gear:
            return Objection("gear_lost", {"gear": int(die)})
        if die in line:
            return Objection("dice_twice", {"gear": int(die)})
        if abs(int(die) - self.end_gear(line)) > 1:
            return Objection("dice_skip", {"gear": int(die), "before": self.end_gear(line)})
        if len(line) - line.count(GAS) >= self.gear_dice:
            return Objection("dice_too_many_gears", {"most": self.gear_dice})
        return None
