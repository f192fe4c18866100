"""A season's standings as a grid, with a row for each member and a column for each round."""

from dataclasses import dataclass

from rules.club.club import Club
from rules.club.seasons import Score, Standing, Standings


@dataclass(frozen=True)
class SeasonGrid:
    standings: Standings
    #: The indexes of the rounds that have a column.
    shown: range
    #: The ids of a result and a member, wherever the points were typed or multiplied for that race alone.
    own_points: frozenset[tuple[int, int]]

    def cells(self, row: Standing) -> list[tuple[Score | None, bool]]:
        """A member's score in each round that is shown, and whether it has points of its own."""
        scores = map(self.standings.scores(row).get, self.shown)
        return [(score, bool(score and (score.result, row.member.id) in self.own_points)) for score in scores]

    @property
    def has_later_rounds(self) -> bool:
        return self.shown.stop < len(self.standings.rounds)


def season_grid(club: Club, standings: Standings, shown: range) -> SeasonGrid:
    own_points = frozenset(
        (result.id, club.person(place.member))
        for at in shown
        for result in standings.rounds[at]
        for place in result.places
        if place.points is not None or result.factor != 1
    )
    return SeasonGrid(standings, shown, own_points)
