"""Correcting a Heat table: what can be amended or undone, and what the players are warned of."""

from collections.abc import Iterator
from dataclasses import replace

from rules import log
from rules.colours import COLOURS
from rules.fields import parse
from rules.heat import actions, facts
from rules.heat.decide import legends_deck, races, recheck, shared_phone
from rules.heat.state import ChampionshipState
from rules.log import Entry, Fact
from rules.logbook import Logbook
from rules.refusal import Invalid, Objection, Referee

AMENDED_BY = {
    "turn": {*actions.TurnFields.model_fields, "apply"},
    "result": {"order", "settings"},
    "finish": {"place"},
    "corner": {"corners", "speed", "adjust", "slipstream", "engine", "gear", "apply"},
}
#: These settings belong to the table or its screens and not to a race, so a change applies at once.
AT_ONCE = {"title", "shared_scoring", "garage", "odds", "solo", "first_game"}


def amend(
    state: ChampionshipState,
    action: actions.Recheck,
    target: Entry,
    then: ChampionshipState,
    referee: Referee,
) -> Fact:
    was = target.fact
    if was.kind not in AMENDED_BY:
        raise Invalid("cannot_amend", "entry")
    for name in sorted(action.model_fields_set & set().union(*AMENDED_BY.values()) - AMENDED_BY[was.kind]):
        raise Invalid("field_unknown", name)
    if isinstance(was, facts.Finished):
        return replace(was, place=action.place)
    if isinstance(was, facts.CornerChecked):
        given = action.model_dump(include=AMENDED_BY[was.kind] - {"apply"}, exclude_unset=True)
        again = {"corners": was.crossed, "speed": was.speed, "part": was.race, **given}
        return shared_phone.check_corner(then, parse(actions.CheckCorner, again))
    if isinstance(was, facts.RaceScored):
        settings = state.set_up(races.by_hand(action.settings), was.settings.rulebook, was.settings)
        if event := was.settings.event:
            points = event.on_top_of(settings.points) if "points" in action.settings else settings.points
            settings = settings.model_copy(update={"season": was.settings.season, "points": points})
        return races.result(then, action.order or was.order, settings)
    assert isinstance(was, facts.Turned)
    if legends_deck.is_revealing(then, actions.Turn(car=was.car, part=was.race, round=was.round or None)):
        then = legends_deck.with_leaders_moved(then)
    race, now = then.races[was.race - 1].as_raced_by(was.car), state.races[was.race - 1]
    return recheck.amended(race, now, target.number, was, action, referee)


def _cars_of(fact: Fact) -> set[str]:
    """The cars that a fact concerns.

    A fact for the whole table concerns all, the Legends' moves only Legends, and a corner with no car none.
    """
    if isinstance(fact, facts.CornerChecked):
        return set()
    if isinstance(fact, facts.LegendsMoved | facts.LegendBlocked):
        return {"legends", *(move.car for move in fact.moves)}
    if isinstance(fact, facts.Finished):
        return {fact.car, *fact.behind}
    return {fact.car} if fact.car else set(COLOURS)


def affects(earlier: Fact, later: Fact) -> bool:
    """Within one race, each of a car's entries depends on the ones before it, and on a drop of engines."""
    if isinstance(earlier, facts.Reconfigured) and isinstance(later, facts.RaceFact):
        return earlier.drops_engines_in == later.race
    in_one_race = isinstance(earlier, facts.RaceFact) and isinstance(later, facts.RaceFact)
    return in_one_race and earlier.part == later.part and bool(_cars_of(earlier) & _cars_of(later))


def undo(target: Entry, logbook: Logbook) -> tuple[int, ...]:
    fact, race = target.fact, logbook.part_of(target)
    if target.cause:
        raise Invalid("undo_the_cause", "entry")
    entries = list(logbook.standing(after=target.number))
    later = [entry.fact for entry in entries if not entry.cause]
    if any(since.opens for since in later):
        raise Invalid("race_is_past", "entry")
    # That the next round's cards are chosen stays true, whichever move of this round is taken back.
    reveals = [since for since in later if isinstance(since, facts.Revealed) and isinstance(fact, facts.Move)]
    in_race = (since for since in later if isinstance(since, facts.RaceFact) and since.race == race)
    if any(_cars_of(fact) & _cars_of(since) for since in in_race if since not in reveals):
        raise Invalid("not_latest", "entry")
    set_off = reveals or any(entry.cause == target.number for entry in entries)
    drove_on = any(isinstance(since, facts.Turned | facts.LegendsMoved) for since in later)
    if not set_off or drove_on:
        return (target.number,)
    # The Legends' automatic moves are undone too. Any that are still due are made again, with the same draws.
    return (target.number, *(entry.number for entry in entries if entry.cause))


def raced_on_without(state: ChampionshipState, left: Entry, logbook: Logbook) -> bool:
    """Whether the others have begun a round that this car never reached, or logged something for all cars."""
    assert left.fact.car
    car = state.car(left.fact.car)
    later = [
        e.fact for e in logbook.standing(left.number) if isinstance(e.fact, facts.RaceFact) and not e.cause
    ]
    rounds = (fact.round for fact in later if isinstance(fact, facts.Move) and car.status == "left")
    for_all = any(
        fact.car is None and left.fact.car in _cars_of(fact) and not isinstance(fact, facts.Revealed)
        for fact in later
    )
    return for_all or max(rounds, default=0) > car.moved + 1


def is_correction(state: ChampionshipState, fact: Fact) -> bool:
    """Whether an ordinary fact changes what was logged before it, so that its effect is worth showing."""
    drops_debts = fact.opens and bool(state.debts)
    return drops_debts or _moves_other_cars(state, fact)


def _moves_other_cars(state: ChampionshipState, fact: Fact) -> bool:
    """Whether a fact changes another car's place, space or debt.

    Losing the race line does not count, as the real board already shows that.
    """
    if isinstance(fact, facts.Finished):
        # A Legend that is past the flag has had its place all along.
        return fact.place is not None and fact.car not in state.races[fact.race - 1].legends.home
    if not isinstance(fact, facts.Move):
        return False
    cars = state.races[fact.race - 1].cars
    return any(shift.spot.space != cars[shift.car].spot.space or shift.owes for shift in fact.displaced)


def review(
    was: ChampionshipState, now: ChampionshipState, entry: Entry, subject: Fact
) -> Iterator[Objection]:
    if isinstance(subject, facts.Turned) and entry.amends:
        car, again = (state.races[subject.race - 1].cars[subject.car] for state in (was, now))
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
        if was.settings.season and not now.settings.season:
            yield Objection("leaves_season")
        at_once = AT_ONCE | ({"points"} if getattr(subject, "rescore", False) else set())
        if getattr(subject, "drops_engines_in", None):
            at_once.add("engines")
        if was.settings.model_dump(exclude=at_once) != now.settings.model_dump(exclude=at_once):
            yield Objection("from_next_race", {"race": len(now.races) + 1})
