"""Deciding what one car logs in a race."""

from collections.abc import Iterable

from rules import actions as shared
from rules.heat import actions, board, facts
from rules.heat.order import with_displaced
from rules.heat.race import Race
from rules.heat.rounds import go
from rules.heat.turn import Drive
from rules.log import Entry
from rules.refusal import Invalid, Referee, Stale


def require_racing(race: Race, action: shared.CarAction, name: str) -> None:
    status = race.cars[action.car].status
    if status != "racing":
        raise Invalid("already_finished" if status == "finished" else "already_retired", name=name)


def require_fresh(action: shared.Action, unseen: Iterable[Entry]) -> None:
    """What else has happened in a tap's race while it waited, that could change what it means."""
    since = [e.fact for e in unseen if isinstance(e.fact, facts.RaceFact) and e.fact.race == action.part]
    match action:
        case actions.Finish() if any(isinstance(f, facts.Finished) and f.car != action.car for f in since):
            raise Stale("finished_since", "place")
        case actions.Turn() | actions.TapEngine() if any(isinstance(f, facts.BoardMatched) for f in since):
            raise Stale("matched_since")
        case actions.MatchBoard() if since:
            raise Stale("moved_since")


def decide(
    race: Race, number: int, action: shared.CarAction, name: str, referee: Referee
) -> facts.CarRaceFact:
    colour = action.car
    match action:
        case actions.Correct():
            return board.correct(race, number, action, referee)
        case actions.Settle():
            return _settle(race, number, action)
        # At depth `corners` the last corner is often entered just after the flag.
        case actions.Turn() if not race.full and race.cars[colour].status == "finished":
            referee.object("already_finished", name=name)
        case _:
            require_racing(race, action, name)
    match action:
        case actions.Turn():
            turn = Drive(race, number, colour, action, referee, for_round=action.round).fact()
            if action.verdict not in (None, turn.verdict):
                raise Stale("verdict_changed")
            return with_displaced(race, turn)
        case actions.TapEngine():
            return _tap(race, number, action, referee)
        case actions.Skip() if race.full:
            return facts.Skipped(car=colour, race=number, **go(race, colour, referee, action.round))
        case actions.Skip():
            raise Invalid("only_full")
        case actions.Finish() if race.full:
            raise Invalid("only_corners")
        case actions.Finish():
            return facts.Finished(car=colour, race=number, place=action.place)
    return facts.Retired(car=colour, race=number)


def _tap(race: Race, number: int, action: actions.TapEngine, referee: Referee) -> facts.EngineTapped:
    engine, cools = race.cars[action.car].engine, action.why == "cooldown"
    if race.full:
        raise Invalid("only_corners")
    if cools and engine >= race.settings.fullest_engine:
        referee.object("engine_full", most=race.settings.fullest_engine)
    if not cools and not engine:
        referee.object("engine_empty", cost=1, engine=0)
    return facts.EngineTapped(
        car=action.car, race=number, why=action.why, change=1 if cools else -min(1, engine)
    )


def _settle(race: Race, number: int, action: actions.Settle) -> facts.Settled:
    car = race.cars[action.car]
    if not car.owes:
        raise Invalid("nothing_owed")
    if car.owes > car.engine and not action.waive:
        raise Invalid("cannot_settle", owes=car.owes, engine=car.engine)
    return facts.Settled(car=action.car, race=number, amount=car.owes, waived=action.waive)
