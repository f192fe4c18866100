"""The rally of the week: its attempts, who may see their times, and its classification."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import date
from typing import Literal

from rules.club.club import Club
from rules.club.events.ranking import ranks_by
from rules.club.stored import Member, Place
from rules.club.stored_events import MAX_ENTRANTS, MAX_SET_ASIDE, Attempt, StageTime, WeeklyRally
from rules.names import normalised
from rules.outcome import Drive
from rules.refusal import Forbidden, Invalid, TooLarge

Status = Literal["waiting", "driving", "driven"]


@dataclass(frozen=True)
class Stage:
    """What one entrant scores in one stage."""

    #: None for a retirement that puts the car out.
    seconds: int | None
    retired: bool
    rank: int | None


@dataclass(frozen=True)
class Row:
    entrant: int
    person: Member
    #: `rank` and `seconds` are None for someone who has not finished. A place that the keeper gave by hand
    #: can have no `seconds`.
    rank: int | None
    seconds: int | None
    stages: list[Stage]
    is_over: bool
    #: The times have changed since the entrant saw other people's.
    is_corrected: bool
    #: Which attempt this is, from 1.
    attempt: int
    #: The keeper has changed the total or the place after the close. `stages` are still as they were driven.
    is_fixed: bool = False


def status(event: WeeklyRally, member: int) -> Status:
    attempt = event.attempt(member)
    return "waiting" if attempt is None else "driven" if attempt.is_over else "driving"


def attempts_of(event: WeeklyRally, phone: str) -> list[Attempt]:
    return [attempt for attempt in event.attempts if phone in attempt.phones]


def may_see_times(event: WeeklyRally, phone: str) -> bool:
    """Whether the rally has closed, or every car that this phone keeps score for has ended its rally."""
    own = attempts_of(event, phone)
    return event.closed or (bool(own) and all(attempt.is_over for attempt in own))


def shown_to(event: WeeklyRally, phone: str) -> WeeklyRally:
    """Note that a phone sees the times, so that later corrections by its drivers are marked."""
    own = attempts_of(event, phone)
    tables = {attempt.table for attempt in own}
    if not (
        may_see_times(event, phone) and any(one.stages and one.table not in tables for one in event.attempts)
    ):
        return event
    return with_attempts(event, *_as_shown(own))


def _as_shown(attempts: Iterable[Attempt]) -> list[Attempt]:
    return [replace(one, when_shown=one.stages) for one in attempts if one.when_shown is None]


def with_attempts(event: WeeklyRally, *changed: Attempt) -> WeeklyRally:
    """The rally with these attempts, whose drivers become entrants. It is the same object if none is new."""
    attempts = tuple({one.member: one for one in (*event.attempts, *changed)}.values())
    if attempts == event.attempts:
        return event
    entrants = tuple(dict.fromkeys([*event.entrants, *(attempt.member for attempt in attempts)]))
    return replace(event, attempts=attempts, entrants=entrants)


def claim(club: Club, event: WeeklyRally, member: int, phone: str) -> WeeklyRally:
    """Give a phone an entrant's attempt. If another phone has it, that would show its times."""
    attempt = event.attempt(member)
    if attempt and phone in attempt.phones:
        return event
    if event.closed:
        raise Invalid("rally_closed")
    if attempt and attempt.may_move:
        return with_attempts(event, replace(attempt, phones=(phone,), may_move=False))
    # An import leaves an unfinished attempt with no table to go on at.
    if attempt and (attempt.is_over or attempt.table or attempt.phones):
        raise Forbidden("attempt_elsewhere", "name", name=club.who(member).name)
    return with_attempts(event, Attempt(member=member, phones=(phone,)))


def require_free(club: Club, event: WeeklyRally, member: int | None, table: str) -> None:
    """Raise a refusal unless a member, or with None a new one, may join a friend's table."""
    known = club.find_entrant(event, member) if member else None
    attempt = event.attempt(known)
    if event.closed:
        raise Invalid("rally_closed")
    if known and ((attempt and attempt.table != table) or (known, table) in event.set_aside):
        raise Invalid("attempt_used", "name", name=club.who(known).name)
    if not known and len(event.entrants) >= MAX_ENTRANTS:
        raise TooLarge("too_many_entrants", most=MAX_ENTRANTS)


def follow(
    club: Club, event: WeeklyRally, table: str, drives: Mapping[int, tuple[Drive, tuple[str, ...]]]
) -> WeeklyRally:
    """The rally with one table's attempts as they now stand. `drives` has each member's drive and phones."""
    if event.closed:
        return event
    here = {club.find_entrant(event, member) or club.person(member): one for member, one in drives.items()}
    for member, (drive, phones) in here.items():
        attempt = event.attempt(member) or Attempt(member=member)
        is_new = not (attempt.table or attempt.is_over or (member, table) in event.set_aside)
        has_room = member in event.entrants or len(event.entrants) < MAX_ENTRANTS
        if not (attempt.table == table or (is_new and has_room)):
            continue
        stages = tuple(StageTime(seconds=time, retired=out) for time, out in drive.stages[: event.stages])
        now = replace(attempt, table=table, phones=phones, stages=stages, is_over=drive.is_over)
        event = with_attempts(event, now)
    # Whoever has seen the others' times keeps their attempt, even after taking their car off the table.
    gone = [one for one in event.attempts if one.table == table and one.member not in here]
    event = with_attempts(event, *(replace(one, stages=(), is_over=False) for one in gone))
    unused = {one.member for one in gone if one.when_shown is None}
    kept = tuple(one for one in event.attempts if one.member not in unused)
    return replace(event, attempts=kept) if unused else event


def set_aside(event: WeeklyRally, member: int) -> WeeklyRally:
    """The rally without a member's attempt, which frees them to drive again."""
    if (attempt := event.attempt(member)) is None:
        return event
    if len(event.set_aside) >= MAX_SET_ASIDE:
        raise TooLarge("too_many_attempts", most=MAX_SET_ASIDE)
    others = tuple(one for one in event.attempts if one is not attempt)
    return replace(event, attempts=others, set_aside=(*event.set_aside, (member, attempt.table)))


def close(event: WeeklyRally, today: date) -> WeeklyRally:
    """Close a rally, which shows everybody the times. If that is early, today is its last day."""
    if event.closed:
        return event
    return replace(
        with_attempts(event, *_as_shown(event.attempts)), closed=True, closes=min(event.closes, today)
    )


def _is_complete(event: WeeklyRally, attempt: Attempt) -> bool:
    is_out = event.penalty is None and any(stage.retired for stage in attempt.stages)
    return attempt.is_over and len(attempt.stages) == event.stages and not is_out


def _stage(event: WeeklyRally, at: int) -> dict[int, Stage]:
    """What each entrant who has driven a stage scores in it."""
    times = {one.member: one.stages[at] for one in event.attempts if at < len(one.stages)}
    finished = {member: time.seconds for member, time in times.items() if not time.retired}
    # As at one table, a stage that nobody finished goes by the highest time that anyone had reached.
    slowest = max(finished.values() or [time.seconds for time in times.values()], default=0)
    retired = Stage(None if event.penalty is None else slowest + event.penalty, True, None)
    ranks = ranks_by(finished)
    return {at: Stage(finished[at], False, ranks[at]) if at in finished else retired for at in times}


def classification(club: Club, event: WeeklyRally) -> list[Row]:
    """Everyone who has started, best first. These are the times that `may_see_times` guards.

    If the keeper has fixed the club's result of a closed rally, the places and totals are that result's.
    """
    rows = as_driven(club, event)
    if not (event.result and event.result in club.results and club.decision(event.result).places):
        return rows
    driven, places = {row.person: row for row in rows}, dict(club.places(club.results[event.result]))
    by_time = ranks_by({one.id: at.seconds for one, at in places.items() if at.seconds is not None})

    def fixed(person: Member, at: Place) -> Row:
        row = driven.get(person) or Row(at.member, person, None, None, [], True, False, 1)
        is_fixed = (at.seconds, at.place) != (row.seconds, by_time.get(person.id))
        return replace(row, rank=at.place, seconds=at.seconds if at.place else None, is_fixed=is_fixed)

    return [fixed(person, at) for person, at in places.items()]


def as_driven(club: Club, event: WeeklyRally) -> list[Row]:
    """The classification by the tables' times alone."""
    stages = [_stage(event, at) for at in range(event.stages)]
    by_name = sorted(event.attempts, key=lambda attempt: normalised(club.who(attempt.member).name))
    own = {one.member: [stage[one.member] for stage in stages if one.member in stage] for one in by_name}
    totals = {
        one.member: sum(stage.seconds or 0 for stage in own[one.member])
        for one in by_name
        if _is_complete(event, one)
    }
    ranks = ranks_by(totals)
    rows = (
        Row(
            one.member,
            club.who(one.member),
            ranks.get(one.member),
            totals.get(one.member),
            own[one.member],
            one.is_over,
            one.is_corrected,
            1 + event.earlier_attempts(one.member),
        )
        for one in by_name
    )
    return sorted(rows, key=lambda row: (row.rank is None, row.rank or -len(row.stages)))
