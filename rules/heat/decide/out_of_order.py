"""Turns can be logged in any order within a round, and come out as they would have in turn order."""

from dataclasses import replace
from itertools import count
from typing import TypeVar

from rules.colours import Colour
from rules.heat.actions import TurnFields
from rules.heat.decide.turns import as_entered, complete_turn, drive
from rules.heat.fact_parts import Displaced
from rules.heat.facts import Move, Turned
from rules.heat.race import movement
from rules.heat.race.car import LatestMove
from rules.heat.race.race import Race
from rules.refusal import Referee, Refusal

AMove = TypeVar("AMove", bound=Move)


def with_displaced(race: Race, move: AMove) -> AMove:
    """The move, with what it changes for the cars that went after it but were logged first."""
    later = race.turn_order.ahead_of_their_turn(move.car)
    if not later or move.round != race.round:
        return move
    spun = isinstance(move, Turned) and bool(move.spun_at)
    board = movement.with_car_on(
        race.as_it_stood_for(move.car), move.car, move.spot or race.cars[move.car].spot, spun
    )
    displaced = []
    for colour, latest_move in later.items():
        was = _as_logged(race, colour, latest_move)
        now = _driven_again(board, latest_move, was)
        spot, others = now.spot, [colour, *board.turn_order.overdue_before(colour)]
        if now is was and spot != latest_move.before.spot:
            spot = board.spaces.arrival(
                next(at for at in count(spot.space, -1) if board.spaces.has_room(at, others)), others
            )
        board = movement.with_car_on(board, colour, spot, bool(now.spun_at))
        displaced += [replace(now, spot=spot)] if replace(now, spot=spot) != was else []
    return replace(move, displaced=tuple(displaced))


def _as_logged(race: Race, colour: Colour, latest_move: LatestMove) -> Displaced:
    spot, turn = race.cars[colour].spot, latest_move.move
    if not isinstance(turn, Turned):
        return Displaced(colour, latest_move.entry, spot)
    return Displaced(
        colour, latest_move.entry, spot, turn.bills, turn.owes, turn.spun_at, turn.stress, turn.sponsors
    )


def _driven_again(board: Race, latest_move: LatestMove, was: Displaced) -> Displaced:
    """Work a move out again.

    A Legend's move keeps its space, and so does a turn whose landing the players gave.
    """
    turn = latest_move.move
    if not isinstance(turn, Turned) or turn.landed is not None:
        return was
    fields = TurnFields.model_construct(**as_entered(turn), engine=turn.engine)
    try:
        again = complete_turn(drive(board, turn.car, fields, Referee(override=True)), turn.race)
    except Refusal:
        return was
    spot, owes = again.spot or was.spot, turn.owing_against(again)
    return Displaced(
        turn.car, latest_move.entry, spot, again.bills, owes, again.spun_at, again.stress, again.sponsors
    )
