"""Putting a Heat table right: what can be amended or undone, and what is worth saying about it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, cast

from rules import log
from rules.effects import Figure, Value
from rules.heat import actions, facts, recheck
from rules.heat.turn import Drive
from rules.log import Entry, Fact
from rules.refusal import Invalid, Objection, Referee

if TYPE_CHECKING:
    from rules.heat.championship import Championship
    from rules.night import Night

AMENDED_BY = {
    "turn": {*actions.TurnFields.model_fields, "apply"},
    "result": {"order", "settings"},
    "finish": {"place"},
}
#: Settings that are the table's, or the screen's, and so apply at once.
AT_ONCE = {"title", "shared_scoring", "garage"}


def amend(game: Championship, action: actions.Recheck, target: Entry, night: Night, referee: Referee) -> Fact:
    was = target.fact
    if was.kind not in AMENDED_BY:
        raise Invalid("cannot_amend", "entry")
    for name in sorted(action.model_fields_set & set().union(*AMENDED_BY.values()) - AMENDED_BY[was.kind]):
        raise Invalid("field_unknown", name)
    if isinstance(was, facts.Finished):
        return replace(was, place=action.place)
    then = cast("Championship", night.before(target.number))
    if isinstance(was, facts.RaceScored):
        settings = type(game.settings).model_validate(was.settings)
        return then.result(action.order or was.order, settings.changed(action.settings))
    assert isinstance(was, facts.Turned)
    race, now = then.races[was.race - 1].as_raced_by(was.car), game.races[was.race - 1]
    went = now.cars[was.car].went
    if (
        action.apply
        and now.full
        and went
        and went.entry == target.number
        and isinstance(went.move, facts.Turned)
    ):
        return recheck.driven_again(race, now, action, was, referee)
    drive = Drive(race, was.race, was.car, action, referee, was)
    return recheck.played_out(drive, was) if action.apply else recheck.rebilled(drive, was)


def bears_on(earlier: Fact, later: Fact) -> bool:
    """A car's entries in a race follow from each other, and one for the whole table is every car's."""
    in_one_race = isinstance(earlier, facts.RaceFact) and isinstance(later, facts.RaceFact)
    same_car = None in (earlier.car, later.car) or earlier.car == later.car
    return in_one_race and earlier.part == later.part and same_car


def undo(target: Entry, night: Night) -> tuple[int, ...]:
    fact, race = target.fact, night.part_of(target)
    if target.cause:
        raise Invalid("undo_the_cause", "entry")
    entries = list(night.standing(after=target.number))
    later = [entry.fact for entry in entries if not entry.cause]
    if any(since.opens for since in later):
        raise Invalid("race_is_past", "entry")
    in_race = (since for since in later if isinstance(since, facts.RaceFact) and since.race == race)
    if any(None in (fact.car, since.car) or since.car == fact.car for since in in_race):
        raise Invalid("not_latest", "entry")
    set_off = any(entry.cause == target.number for entry in entries)
    if not set_off or any(isinstance(since, facts.Turned) for since in later):
        return (target.number,)
    # Any that are still due are made again, with the same draws.
    return (target.number, *(entry.number for entry in entries if entry.cause))


def raced_on_without(game: Championship, left: Entry, night: Night) -> bool:
    """Drivers have begun a round that the car which went home never reached, or the whole table has moved."""
    assert left.fact.car
    car = game.car(left.fact.car)
    later = [
        e.fact for e in night.standing(left.number) if isinstance(e.fact, facts.RaceFact) and not e.cause
    ]
    rounds = (fact.round for fact in later if isinstance(fact, facts.Move) and car.status == "left")
    return any(fact.car is None for fact in later) or max(rounds, default=0) > car.moved + 1


def figures(game: Championship) -> Iterator[tuple[Figure, Value]]:
    for number, race in enumerate(game.races, 1):
        latest = number == len(game.races)
        for colour, car in race.cars.items():
            shown: dict[str, Value] = {"place": car.rank, "points": game.points_in(race, colour)}
            # Engines are filled afresh for each race, so an earlier one's debts lapse.
            shown |= {"status": car.status, "owes": car.owes if latest else 0}
            if latest and race.full:
                shown |= {"space": car.spot.space, "lane": car.spot.lane, "gear": car.gear}
            if latest:
                shown |= {"engine": car.engine, "stress": car.stress, "sponsors": car.sponsors}
            yield from ((Figure(colour, number, name), value) for name, value in shown.items())
    if game.phase == "racing" and game.race.full:
        yield Figure(None, len(game.races), "round"), game.race.round


def moves_other_cars(game: Championship, fact: Fact) -> bool:
    """Giving up the race line is no news, as the table has that right already."""
    if isinstance(fact, facts.Finished):
        return fact.place is not None
    if not isinstance(fact, facts.Move):
        return False
    cars = game.races[fact.race - 1].cars
    return any(shift.spot.space != cars[shift.car].spot.space or shift.owes for shift in fact.displaced)


def review(was: Championship, now: Championship, entry: Entry, subject: Fact) -> Iterator[Objection]:
    if isinstance(subject, facts.Turned) and entry.amends:
        car, again = (game.races[subject.race - 1].cars[subject.car] for game in (was, now))
        if subject.race < len(now.races) and was.final_places() == now.final_places():
            yield Objection("heat_of_past_race", {"race": subject.race})
        elif subject.spot and car.stress != again.stress and car.spot == again.spot:
            yield Objection("stays_put")
    if isinstance(entry.fact, facts.Move) and entry.fact.displaced and not entry.amends:
        yield Objection("moved_first")
    if isinstance(entry.fact, facts.RaceEnded) and not any(car.rank for car in now.race.cars.values()):
        yield Objection("nobody_placed")
    if isinstance(entry.fact, facts.RaceStarted | facts.RaceScored) and not entry.amends and was.debts:
        yield Objection("debts_lapse")
    if isinstance(subject, log.Configured) and was.races:
        at_once = AT_ONCE | ({"points"} if getattr(subject, "rescore", False) else set())
        if was.settings.model_dump(exclude=at_once) != now.settings.model_dump(exclude=at_once):
            yield Objection("from_next_race", {"race": len(now.races) + 1})
