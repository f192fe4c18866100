"""Sends each action to the function that checks it."""

from typing import assert_never

from rules import actions as shared
from rules.game import Game
from rules.log import Fact
from rules.logbook import Logbook
from rules.rallyman import actions
from rules.rallyman.decide import car_actions, late_taps, notes, seating, stages
from rules.rallyman.state import RallyState
from rules.refusal import Referee


def decide(rally: RallyState, action: shared.Action, logbook: Logbook, referee: Referee) -> Fact:
    if not isinstance(action, actions.Own):
        return Game.decide(rally, action, logbook, referee)
    if isinstance(action, actions.MayFollowFinish):
        late_taps.require_sure_of_stage(rally, action, logbook, referee)
    match action:
        case shared.Join():
            return seating.join(rally, action, logbook, referee)
        case shared.Return():
            return seating.come_back(rally, action, logbook, referee)
        case actions.Enter():
            return seating.enter(rally, action)
        case shared.Start():
            return stages.start(rally, action, logbook, referee)
        case actions.EndStage():
            return stages.end(rally)
        case actions.NoteCorner():
            return notes.note_corner(rally, action, logbook)
        case actions.NoteStage():
            return notes.note_stage(rally, action)
        case actions.FitTyres():
            return car_actions.fit_tyres(rally, action, referee)
        case actions.UseSisuToken():
            return car_actions.use_sisu_token(rally, action, referee)
        case actions.LayDirt():
            return car_actions.lay_dirt(rally, action)
        case actions.Tally() | actions.MissedCard():
            return car_actions.count_cards(rally, action, referee)
        case actions.Turn() | actions.Puncture() | actions.Spare() | shared.Finish() | shared.Retire():
            return car_actions.drive(rally, action, referee)
        case _:
            assert_never(action)
