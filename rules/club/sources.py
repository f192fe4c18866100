"""Taking sources out of a club."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from rules.club.club import Club
from rules.club.members import named_in, without_unused_members
from rules.club.stored import Result


def without(club: Club, gone: Iterable[Result], seated: Collection[int] = ()) -> Club:
    """The club without these sources, the decisions about their races, and the members that only they had.

    The members in `seated` stay.
    """
    ids = {source.id for source in gone}
    if not ids:
        return club
    sources = {at: source for at, source in club.sources.items() if at not in ids}
    races = {source.race for source in sources.values()}
    decisions = (
        replace(
            decision,
            yields_to=tuple(race for race in decision.yields_to if race in races),
            not_same_as=tuple(race for race in decision.not_same_as if race in races),
        )
        for race, decision in club.decisions.items()
        if race in races
    )
    after = replace(club, sources=sources, decisions={}).with_decisions(*decisions)
    dropped = (decision for race, decision in club.decisions.items() if race not in races)
    named = set(named_in((club.sources[at] for at in ids), dropped))
    return without_unused_members(after, named.difference(seated))
