"""Sending each of Heat's own actions to the function that checks it and works out its fact."""

from dataclasses import replace
from typing import assert_never

from rules import actions as shared
from rules.heat import actions, facts
from rules.heat.decide import (
    board_matching,
    car_actions,
    late_taps,
    legends_deck,
    races,
    seating,
    shared_phone,
)
from rules.heat.state import ChampionshipState
from rules.log import Fact
from rules.logbook import Logbook
from rules.refusal import Referee


def decide(state: ChampionshipState, action: actions.Own, logbook: Logbook, referee: Referee) -> Fact:
    unseen = late_taps.unseen_by(action, logbook)
    late_taps.require_fresh(action, unseen, logbook, referee)
    match action:
        case actions.StartRace():
            return races.start(state, action, logbook, referee)
        case actions.Score():
            return races.score(state, action, referee)
        case actions.EndRace():
            return facts.RaceEnded(race=state.parts, order=races.running(state).order_if_ended_now)
        case actions.DropToCorners():
            return races.drop_to_corners(state, action)
        case actions.Reconfigure():
            return races.reconfigure(state, action)
        case actions.AddLegend():
            return seating.add_legend(state, action, logbook, referee)
        case actions.FillGrid():
            return seating.add_legend(state, seating.next_to_fill(state, action), logbook, referee)
        case actions.Reveal():
            return legends_deck.reveal(state, races.running(state), action)
        case actions.CheckCorner():
            return shared_phone.check_corner(state, action)
        case actions.Enter():
            return seating.enter(state, action)
        case actions.MoveLegends():
            return legends_deck.move_one_round(state, races.running(state), action, logbook)
        case actions.MatchBoard():
            return board_matching.match(state, races.running(state), action)
        case shared.CarAction():
            fact = car_actions.decide(state, action, referee)
            blind = any(isinstance(entry.fact, facts.LegendMoved) for entry in unseen)
            return replace(fact, blind=True) if blind and isinstance(fact, facts.Turned) else fact
        case _:
            assert_never(action)
