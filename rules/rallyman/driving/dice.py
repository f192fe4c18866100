"""The dice of a turn: reading them, and which die may follow which in every edition."""

import re
from dataclasses import dataclass

from rules.rallyman.editions import Edition
from rules.refusal import Invalid, Objection

GAS, COAST, LEADER, BRAKE = "G", "C", "L", "B"
LONGEST_LINE = 12

#: The dice of one turn, in the order in which they are rolled.
Line = tuple[str, ...]


def split_line(typed: object) -> Line:
    """The signs in "3 4 G 5", "3,4,g,5", "34G5" or a list of them."""
    text = " ".join(map(str, typed)) if isinstance(typed, list | tuple) else str(typed)
    return tuple(re.sub(r"[\s,-]", "", text).upper())


def read_line(typed: object, edition: Edition) -> Line:
    line = tuple(edition.coast if die == GAS else die for die in split_line(typed))
    if not line or len(line) > LONGEST_LINE or not set(line) <= set(edition.dice):
        raise Invalid("dice_unreadable" if edition.coast == GAS else "dice_unreadable_with_brakes", "dice")
    return line


def gears_in(line: Line) -> list[int]:
    return [int(die) for die in line if die.isdigit()]


def spaces(line: Line) -> int:
    """How far a line moves the car, which is also the tokens that it earns when rolled at once."""
    return len(line) - line.count(BRAKE)


def brakes_waiting(line: Line) -> int:
    """The brake dice at the end of a line, whose gear die is still to come."""
    return len(line) - len("".join(line).rstrip(BRAKE))


@dataclass(frozen=True, slots=True)
class Hand:
    """The dice that a car can roll this turn, and the gear that it starts in."""

    gear: int = 1
    stopped: bool = True
    top_gear: int = 5
    gear_dice: int = 5
    gas_dice: int = 2
    brake_dice: int = 0
    leader_dice: int = 0
    coast: str = GAS

    @property
    def most_spaces(self) -> int:
        return self.gear_dice + max(self.gas_dice, self.leader_dice)

    def end_gear(self, line: Line) -> int:
        return (self.gear, *gears_in(line))[-1]

    def gears_by_space(self, line: Line) -> list[int]:
        return [self.end_gear(line[:at]) for at, die in enumerate(line, 1) if die != BRAKE]

    def fault_in(self, line: Line) -> Objection | None:
        """The first thing that is wrong with a whole turn's line."""
        unfinished = Objection("dice_brake_alone") if brakes_waiting(line) else None
        return self.fault_so_far(line) or unfinished

    def fault_so_far(self, line: Line) -> Objection | None:
        return next(filter(None, (self._fault(line[:at], die) for at, die in enumerate(line))), None)

    def next_dice(self, line: Line) -> Line:
        """The dice that may come next. A brake is included only if a gear die can follow it."""
        dice = (*map(str, range(1, self.top_gear + 1)), self.coast, LEADER, BRAKE)
        legal = (die for die in dice if self._fault(line, die) is None)
        return tuple(die for die in legal if die != BRAKE or self.next_dice((*line, BRAKE)))

    def fault_reaching(self, gear: int) -> Objection | None:
        """Why no line of dice can end in this gear, or None if one can."""
        if gear > self.top_gear:
            return Objection("gear_lost", {"gear": gear})
        steps = gear if self.stopped else abs(gear - self.gear)
        if gear < self.gear and not self.stopped:
            steps = max(1, steps - self.brake_dice)
        if steps > self.gear_dice:
            return Objection("gear_out_of_reach", {"gear": gear, "most": self.gear_dice})
        return None

    def _fault(self, line: Line, die: str) -> Objection | None:
        if self.stopped and not line and die != "1":
            return Objection("dice_standstill")
        if die.isdigit():
            return self._gear_fault(line, int(die))
        if die == BRAKE:
            spent = line.count(BRAKE) >= self.brake_dice
            return Objection("dice_no_brake", {"most": self.brake_dice}) if spent else None
        return self._holding_fault(line, die)

    def _gear_fault(self, line: Line, gear: int) -> Objection | None:
        before, brakes = self.end_gear(line), brakes_waiting(line)
        if gear > self.top_gear:
            return Objection("gear_lost", {"gear": gear})
        if str(gear) in line:
            return Objection("dice_twice", {"gear": gear})
        if brakes and gear != before - 1 - brakes:
            return Objection("dice_brake_skip", {"gear": gear, "before": before, "brakes": brakes})
        if not brakes and abs(gear - before) > 1:
            return Objection("dice_skip", {"gear": gear, "before": before})
        if len(gears_in(line)) >= self.gear_dice:
            return Objection("dice_too_many_gears", {"most": self.gear_dice})
        return None

    def _holding_fault(self, line: Line, die: str) -> Objection | None:
        if brakes_waiting(line):
            return Objection("dice_brake_alone")
        if die == LEADER and line.count(LEADER) >= self.leader_dice:
            return Objection("dice_no_leader", {"most": self.leader_dice})
        if die != LEADER and line.count(die) >= self.gas_dice:
            return Objection("dice_no_gas" if die == GAS else "dice_no_coast", {"most": self.gas_dice})
        if {LEADER, self.coast} <= {*line, die}:
            return Objection("dice_leader_and_coast")
        return None
