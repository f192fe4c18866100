"""What a result's page shows."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from rules.club import seasons
from rules.club.careers import PODIUM
from rules.club.club import Club
from rules.club.stored import Decision, Member, Place, Result, Season
from views.club import words
from views.words.language import _

#: More drivers than this can share the first three places, and then there is no room for a podium.
MOST_ON_A_PODIUM = 4


@dataclass(frozen=True)
class Line:
    person: Member
    place: int | None
    #: The driver's time, or why they have no place.
    note: str
    #: The points with their sign, such as "+9", or "" if the result gives none.
    gain: str = ""


@dataclass(frozen=True)
class PointsField:
    """A driver's field in the form that changes the points."""

    person: Member
    name: str
    own: str
    #: What the season gives for the driver's place.
    usual: str


@dataclass(frozen=True)
class ResultPage:
    club: Club
    result: Result
    #: The code of the result's table, if this phone may know it.
    table: str

    @property
    def decision(self) -> Decision:
        return self.club.decision(self.result.id)

    @property
    def is_listed(self) -> bool:
        return self.club.is_listed(self.result)

    @cached_property
    def status(self) -> Literal["removed", "lapsed", "replaced", "in_a_tournament", "alone", "scores"]:
        if self.decision.removed:
            return "removed"
        if self.result.played and self.result.played.lapsed:
            return "lapsed"
        if not self.is_listed:
            return "replaced"
        if self.result.event_part == "race":
            return "in_a_tournament"
        return "scores" if self.club.scores(self.result) else "alone"

    @cached_property
    def seasons(self) -> list[Season]:
        """The seasons that the result counts for. The page shows the points of the first."""
        return seasons.of_result(self.club, self.result) if self.status == "scores" else []

    @property
    def is_counted_alone(self) -> bool:
        """Whether only one person raced, and the organiser has let it score."""
        return self.status == "scores" and self.club.is_alone(self.result)

    @property
    def has_a_table(self) -> bool:
        return bool(self.result.played and self.result.played.table)

    @cached_property
    def lines(self) -> list[Line]:
        played = self.result.played
        absent = played.did_not_start if played and not self.decision.places else ()
        return [
            *(self._line(person, at) for person, at in self.club.places(self.result)),
            *(Line(self.club.who(member), None, _("did not start")) for member in absent),
        ]

    def _line(self, person: Member, at: Place) -> Line:
        note = words.time(at) if at.place else _("did not finish")
        if self.seasons:
            return Line(person, at.place, note, words.gain(self.seasons[0].score(self.result.finish(at))))
        gain = "" if at.points is None else words.gain(at.points * self.result.factor)
        return Line(person, at.place, note, gain)

    @property
    def podium(self) -> list[Line]:
        best = [line for line in self.lines if line.place and line.place <= PODIUM]
        return best if self.status == "scores" and len(best) <= MOST_ON_A_PODIUM else []

    @property
    def points_fields(self) -> list[PointsField]:
        return [
            PointsField(
                person,
                f"points.m{person.id}",
                "" if at.points is None else words.number(at.points),
                words.number(self.seasons[0].score((at.place, None, 1))) if self.seasons else "",
            )
            for person, at in self.club.places(self.result)
        ]
