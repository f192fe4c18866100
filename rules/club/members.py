"""Adding, renaming, merging and removing members."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, combinations, count

from rules.club.club import Club
from rules.club.forms import MemberFix
from rules.club.stored import FORMER_NAMES, Decision, Member, Result
from rules.club.stored_events import members_in
from rules.fields import NAME_LENGTH
from rules.names import normalised, skeleton
from rules.refusal import Invalid

LOOKALIKES_ASKED = 20


class Roster:
    """Finds the member for each of many names, enrols new members, and gives out new ids."""

    def __init__(self, club: Club, came_with: str = "") -> None:
        self._club, self._came_with, self._latest = club, came_with, club.latest
        self.new: dict[str, Member] = {}

    def next_id(self) -> int:
        self._latest += 1
        return self._latest

    def known(self, name: str) -> int | None:
        """The id of the member with this name.

        Merges are not followed, so undoing one separates the results.
        """
        return (
            self.new[normalised(name)].id
            if normalised(name) in self.new
            else self._club.by_name.get(normalised(name))
        )

    def member(self, name: str) -> int:
        return self.known(name) or self._enrolled(name, "")

    def newcomer(self, name: str, mark: str = "", seat: str = "") -> int:
        """Enrol a new member, even if the name is taken. A taken name gets `mark` or a number: Anna (2).

        If `seat` has already enrolled a member, that member's id is given instead.
        """
        everyone = [*self._club.members.values(), *self.new.values()]
        if enrolled := seat and next((member.id for member in everyone if member.seat == seat), None):
            return enrolled
        taken = {normalised(member.name) for member in everyone}
        marks = chain([""], [f" ({mark})"] * bool(mark), (f" ({number})" for number in count(2)))
        names = (name[: NAME_LENGTH - len(mark)] + mark for mark in marks)
        return self._enrolled(next(free for free in names if normalised(free) not in taken), seat)

    def _enrolled(self, name: str, seat: str) -> int:
        self.new[normalised(name)] = Member(self.next_id(), name, came_with=self._came_with, seat=seat)
        return self._latest

    def person(self, member: int) -> int:
        return self._club.who(member).id if member in self._club.members else member

    @property
    def club(self) -> Club:
        return replace(self._club.with_members(*self.new.values()), latest=self._latest)


def add(club: Club, name: str) -> Club:
    """Add a member, or put back the one who has that name. A former name is free for a new person."""
    if holder := _holder(club, name):
        return club.with_members(replace(club.who(holder.id), removed=False, came_with=""))
    return replace(club.with_members(Member(club.latest + 1, name)), latest=club.latest + 1)


def rename(club: Club, member: int, name: str) -> Club:
    person, holder = club.member(member), _holder(club, name)
    if holder and club.who(holder.id) != person:
        raise Invalid("member_name_taken", "name", name=holder.name)
    if holder and holder != person:
        # The name belongs to a member who was merged into this one, so reverse that merge's direction.
        return club.with_members(
            replace(holder, name=name, same_as=None, removed=person.removed),
            replace(person, same_as=holder.id),
        )
    former = [old for old in (*person.former, person.name) if normalised(old) != normalised(name)]
    return club.with_members(replace(person, name=name, former=tuple(former[-FORMER_NAMES:]), came_with=""))


def merge(club: Club, keep: int, drop: int) -> Club:
    for field, member in (("keep", keep), ("drop", drop)):
        if member not in club.members:
            raise Invalid("member_unknown", field)
    if keep == drop:
        raise Invalid("merge_with_self", "drop")
    kept, dropped = club.who(keep), club.who(drop)
    if kept == dropped:
        return club
    if met := _met_in(club, kept, dropped):
        raise Invalid("merge_raced", "drop", name=kept.name, other=dropped.name, day=met.day.isoformat())
    for event in club.events.values():
        if club.find_entrant(event, kept.id) and club.find_entrant(event, dropped.id):
            raise Invalid("merge_entered", "drop", name=kept.name, other=dropped.name, event=event.name)
    return club.with_members(
        replace(kept, removed=kept.removed and dropped.removed, came_with=""),
        replace(dropped, same_as=kept.id, came_with=""),
    )


def fix(club: Club, member: int, given: MemberFix) -> Club:
    """Apply the keeper's change to a member. A removed member's results stay, so no other places change."""
    club.member(member)
    if given.unmerge:
        club = club.with_members(replace(club.members[member], same_as=None))
    if given.name:
        club = rename(club, member, given.name)
    person = club.who(member)
    if given.removed is not None:
        person = replace(person, removed=given.removed, came_with="")
    if given.not_same_as:
        others = (*person.not_same_as, club.member(given.not_same_as).id)
        person = replace(person, not_same_as=others[-FORMER_NAMES:])
    return club.with_members(person)


def put_back(club: Club, member: int) -> Club:
    return club.with_members(replace(club.member(member), removed=False))


def without_unused_members(club: Club, among: Iterable[int]) -> Club:
    """Drop each member in `among` who was added only by a source, and to whom nothing refers any more."""
    unused = {member for member in among if member in club.members and club.members[member].came_with}
    if unused:
        unused.difference_update(mentioned(club))
    if not unused:
        return club
    return replace(club, members={at: member for at, member in club.members.items() if at not in unused})


def mentioned(club: Club) -> Iterator[int]:
    """Every member's id that anything else in the club holds."""
    yield from (member.same_as for member in club.members.values() if member.same_as)
    yield from (member for table in (club.club_night.deal if club.club_night else ()) for member in table)
    yield from (member for event in club.events.values() for member in members_in(event))
    yield from named_in(club.sources.values(), club.decisions.values())


def named_in(sources: Iterable[Result], decisions: Iterable[Decision]) -> Iterator[int]:
    for source in sources:
        yield from (place.member for place in source.places)
        if source.played:
            yield from (member for _name, member in source.played.drivers)
            yield from (time.member for time in source.played.routes)
            yield from source.played.did_not_start
    yield from (place.member for decision in decisions for place in decision.places or ())


def merged_into(club: Club, person: Member) -> list[Member]:
    return [member for member in club.members.values() if member.same_as and club.who(member.id) == person]


def lookalikes(club: Club) -> list[tuple[Member, Member]]:
    """Pairs of members who may be one person, with the earlier member first."""
    alike: dict[str, list[Member]] = {}
    for person in sorted(club.people, key=lambda member: member.id):
        alike.setdefault(skeleton(person.name), []).append(person)
    pairs = [pair for people in alike.values() for pair in combinations(people[:5], 2)]
    unasked = [(a, b) for a, b in pairs if a.id not in b.not_same_as and b.id not in a.not_same_as]
    races = _races_by_person(club) if unasked else {}
    never_met = [(a, b) for a, b in unasked if races[a.id].isdisjoint(races[b.id])]
    return never_met[:LOOKALIKES_ASKED]


def lookalike_of(club: Club, name: str) -> Member | None:
    wanted = skeleton(name)
    return next((person for person in club.people if skeleton(person.name) == wanted), None)


def candidates_for(club: Club, name: str) -> list[Member]:
    """The members that a typed name may stand for: the exact match first, and then similar names."""
    found, wanted = club.find(name), skeleton(name)
    alike = [person for person in club.people if skeleton(person.name) == wanted and person != found]
    return [found, *alike] if found else alike


def _holder(club: Club, name: str) -> Member | None:
    return next(
        (member for member in club.members.values() if normalised(member.name) == normalised(name)), None
    )


def _races_by_person(club: Club) -> dict[int, set[int]]:
    """The ids of the results and events that each member is in, under any of their merged names."""
    person = {member: club.person(member) for member in club.members}
    races: dict[int, set[int]] = {member: set() for member in club.members}
    for result in club.history:
        for place in result.places:
            races[person[place.member]].add(result.id)
    for event in club.events.values():
        for member in event.entrants:
            races[person[member]].add(event.id)
    return races


def _met_in(club: Club, one: Member, other: Member) -> Result | None:
    both = {one.id, other.id}
    return next((r for r in club.history if both <= {person.id for person, _place in club.places(r)}), None)
