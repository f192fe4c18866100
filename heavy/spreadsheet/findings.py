"""What stands in the way of an import. A fault must be mended or left out, and a doubt only answered."""

from dataclasses import dataclass, field

from rules.refusal import Invalid

MOST_NAMED, QUOTED = 10, 40


@dataclass
class Findings:
    #: The sheet that is being read, if the file has several.
    sheet: str = ""
    faults: list[Invalid] = field(default_factory=list)
    #: A doubt's `field` names the choice that settles it.
    doubts: list[Invalid] = field(default_factory=list)

    def line(self, number: object) -> str:
        return f"{number} ({self.sheet})" if self.sheet else str(number)

    def cell(self, line: int, column: int) -> str:
        return self.line(f"{letter_of(column)}{line}")

    def fault(self, reason: str, field: str = "file", /, **figures: int | str) -> None:
        _note(self.faults, Invalid(reason, field, **_quoted(figures)))

    def doubt(self, reason: str, field: str = "accept", /, **figures: int | str) -> None:
        _note(self.doubts, Invalid(reason, field, **_quoted(figures)))

    def take(self, other: "Findings") -> None:
        for own, more in ((self.faults, other.faults), (self.doubts, other.doubts)):
            for finding in more:
                _note(own, finding)


def letter_of(column: int) -> str:
    """A column's letters: A for 0, and AA for 26."""
    return (letter_of(column // 26 - 1) if column > 25 else "") + chr(ord("A") + column % 26)


def _quoted(figures: dict[str, int | str]) -> dict[str, int | str]:
    return {name: str(one)[:QUOTED] if name == "value" else one for name, one in figures.items()}


def _note(noted: list[Invalid], finding: Invalid) -> None:
    """Add a finding. Only a few are kept for each reason, so that many of one kind do not hide another."""
    alike = [one.objection for one in noted if one.reason == finding.reason]
    if len(alike) < MOST_NAMED // 2 and finding.objection not in alike:
        noted.append(finding)
