"""A tournament's rounds: drawing one, starting it, taking it back, and moving people."""

from collections.abc import Collection
from dataclasses import replace
from datetime import date
from random import Random
from typing import Any

from rules.club.club import Club
from rules.club.events import seating
from rules.club.events.formats import table_sizes
from rules.club.events.forms import Draw, Move
from rules.club.events.standings import Cut, Standings, standings
from rules.club.stored_events import MAX_SEATS, DrawnTable, Round, Tournament
from rules.refusal import Invalid, NotFound, Stale


def round_of(event: Tournament, number: int, draw: int | None = None) -> Round:
    """A round by its number from 1. With `draw`, it must still be that draw."""
    is_drawn = 1 <= number <= len(event.rounds)
    if draw is not None and not (is_drawn and event.rounds[number - 1].draw == draw):
        raise Stale("drawn_again")
    if not is_drawn:
        raise NotFound("round_unknown", "round")
    return event.rounds[number - 1]


def table_of(event: Tournament, number: int, table: int) -> DrawnTable:
    tables = round_of(event, number).tables
    if not 1 <= table <= len(tables):
        raise NotFound("round_unknown", "table")
    return tables[table - 1]


def with_round(event: Tournament, number: int, **changes: Any) -> Tournament:
    rounds = (replace(one, **changes) if at == number else one for at, one in enumerate(event.rounds, 1))
    return replace(event, rounds=tuple(rounds))


def with_table(event: Tournament, number: int, table: int, **changes: Any) -> Tournament:
    tables = enumerate(event.rounds[number - 1].tables, 1)
    changed = tuple(replace(one, **changes) if at == table else one for at, one in tables)
    return with_round(event, number, tables=changed)


def draw(club: Club, event: Tournament, given: Draw, today: date) -> Tournament:
    """The tournament with its next round."""
    now, number = standings(club, event), len(event.rounds) + 1
    if given.round and given.round < number:
        return event
    if given.round and given.round > number:
        raise Stale("drawn_again")
    if now.phase == "finished":
        raise Invalid("event_over")
    for earlier in range(1, number):
        if waiting := now.waiting_tables(earlier):
            raise Invalid("round_not_over", round=earlier, table=waiting[0])
    if number <= event.format.rounds:
        drawn = _qualifying_round(now, today)
    else:
        cut = now.cut(number, now.gone)
        chosen = _from_the_tie(now, cut, given)
        drawn = replace(_later_round(now, number, cut, chosen, today), by_lots=bool(chosen) and given.lots)
    if len(drawn.seated) < 2:
        raise Invalid("too_few_entrants")
    return replace(event, rounds=(*event.rounds, replace(drawn, draw=event.draws + 1)), draws=event.draws + 1)


def _as_round(tables: seating.Tables, day: date) -> Round:
    return Round(day=day, tables=tuple(DrawnTable(seats=tuple(table)) for table in tables))


def _qualifying_round(now: Standings, today: date) -> Round:
    event = now.event
    people = [member for member in event.entrants if member not in now.gone]
    if len(people) < 2:
        raise Invalid("too_few_entrants")
    # Someone who was drawn but never came has met nobody.
    earlier = [
        [[member for member in table.seats if member in places] for table in one.tables]
        for one, places in zip(event.rounds, now.places, strict=True)
    ]
    random = Random(f"{event.seed} draw {event.draws}")
    return _as_round(seating.draw(people, event.format.table_size, earlier, random), today)


def _lot(event: Tournament, member: int, purpose: object) -> float:
    """A person's lot. It is the same every time, so taking a draw back cannot change it."""
    return Random(f"{event.seed} lot {purpose} {member}").random()


def _from_the_tie(now: Standings, cut: Cut, given: Draw) -> list[int]:
    if not cut.tied or given.lots:
        return sorted(cut.tied, key=lambda member: _lot(now.event, member, len(now.event.rounds)))[: cut.room]
    named = [now.club.find(name) for name in given.advance]
    chosen = [member for member in cut.tied if now.club.who(member) in named]
    if not len(chosen) == len(named) == cut.room:
        names = ", ".join(now.club.who(member).name for member in cut.tied)
        raise Invalid("tie_at_the_cut", "advance", names=names, room=cut.room)
    return chosen


def _later_round(now: Standings, number: int, cut: Cut, chosen: Collection[int], day: date) -> Round:
    event = now.event
    seeded = sorted([*cut.sure, *chosen], key=lambda at: (now.qualifying[at], _lot(event, at, "grid")))
    is_final = number == event.format.all_rounds
    count = 1 if is_final else len(table_sizes(len(seeded), event.format.table_size))
    return replace(
        _as_round(seating.snake(seeded, count), day),
        qualifiers=tuple(seeded),
        absent=tuple(sorted(now.gone)),
        chosen=tuple(chosen),
    )


def kept_in_step(club: Club, event: Tournament) -> Tournament:
    """The tournament with a round that has not begun fitted to today's results, and to who has left."""
    number, now = len(event.rounds), standings(club, event)
    if not number or event.closed or (last := event.rounds[-1]).has_begun:
        return event
    taken_back = replace(event, rounds=event.rounds[:-1])
    if number <= event.format.rounds:
        if now.gone.isdisjoint(last.seated):
            return event
        tables = _evened([[at for at in table.seats if at not in now.gone] for table in last.tables])
        unchanged = {table.seats: table for table in last.tables}
        kept = tuple(unchanged.get(one.seats, one) for one in _as_round(tables, last.day).tables)
        return with_round(event, number, tables=kept) if tables else taken_back
    # A race that is being corrected has no result for a moment, and that should move nobody.
    if any(now.waiting_tables(earlier) for earlier in range(1, number)):
        return event
    cut = now.cut(number, now.gone)
    chosen = [member for member in cut.tied if member in last.chosen]
    if len(chosen) != cut.room or len(cut.sure) + cut.room < 2:
        return taken_back
    drawn = _later_round(now, number, cut, chosen, last.day)
    if drawn.qualifiers == last.qualifiers and now.gone.isdisjoint(last.seated):
        return event if drawn.absent == last.absent else with_round(event, number, absent=drawn.absent)
    drawn = replace(drawn, draw=event.draws + 1, by_lots=bool(chosen) and last.by_lots)
    return replace(event, rounds=(*taken_back.rounds, drawn), draws=event.draws + 1)


def _evened(tables: list[list[int]]) -> list[list[int]]:
    """Tables after people have left. As few move as will keep the sizes within one of each other."""
    people = sum(map(len, tables))
    if people < 2:
        return []
    while people < 2 * len(tables):
        tables.remove(smallest := min(tables, key=len))
        min(tables, key=len).extend(smallest)
    while len(largest := max(tables, key=len)) > len(smallest := min(tables, key=len)) + 1:
        smallest.append(largest.pop())
    return tables


def start(event: Tournament, number: int, draw: int | None, moment: int) -> Tournament:
    """Start a round and its clock. Starting it again changes nothing."""
    is_started = round_of(event, number, draw).started is not None
    return event if is_started else with_round(event, number, started=moment)


def stop(event: Tournament, number: int, draw: int | None) -> Tournament:
    """Take back the start of a round."""
    round_of(event, number, draw)
    return with_round(event, number, started=None)


def take_back(event: Tournament, number: int, draw: int | None) -> Tournament:
    if number > len(event.rounds):
        return event
    if round_of(event, number, draw).has_begun or number < len(event.rounds):
        raise Invalid("round_has_begun")
    return replace(event, rounds=event.rounds[:-1])


def move(club: Club, event: Tournament, number: int, given: Move) -> Tournament:
    """Move a person to the back of a table's grid, or out of the round. That also seats a latecomer."""
    drawn, now = round_of(event, number, given.draw), standings(club, event)
    member = club.entrant(event, given.member)
    was = drawn.table_of(member)
    if was == given.table:
        return event
    if given.table and member in now.gone:
        raise Invalid("entrant_has_left", "member", name=club.who(member).name)
    if number < len(event.rounds) or event.closed:
        raise Invalid("round_has_begun")
    for at in filter(None, (was, given.table)):
        table = table_of(event, number, at)
        if now.result_at(table):
            raise Invalid("table_has_result", "table", table=at)
        if at == given.table and len(table.seats) >= MAX_SEATS:
            raise Invalid("dealt_table_full", "table", most=MAX_SEATS)
        seats = tuple(other for other in table.seats if other != member) + (member,) * (at == given.table)
        # Before its start, the app's table is opened afresh with the new grid.
        code = table.code if table.is_under_way else ""
        event = with_table(event, number, at, seats=seats, reports=(), code=code)
    if not event.rounds[-1].seated:
        raise Invalid("too_few_entrants")
    return event
