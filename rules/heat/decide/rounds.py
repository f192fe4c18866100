"""Which round a move is logged in."""

from typing import TypedDict

from rules.colours import Colour
from rules.heat.race.race import Race
from rules.refusal import NotYet, Referee, Stale


class Timing(TypedDict):
    round: int
    #: The move begins its round although other cars have not moved in the one before.
    forced: bool


def round_of(race: Race, colour: Colour, referee: Referee, asked: int | None = None) -> Timing:
    """The round that a car's move belongs to: the one that it was tapped for, or else its next."""
    if not race.full:
        return Timing(round=0, forced=False)
    car = race.cars[colour]
    following = race.round_due(colour)
    if asked is not None:
        if asked <= car.driven:
            raise Stale("round_driven", "round", round=asked, next=following)
        if asked <= car.moved:
            return Timing(round=asked, forced=False)
        if asked > race.round:
            raise NotYet("round_not_begun", "round", round=asked)
    if car.moved >= race.round:
        referee.object("second_turn", round=car.moved)
    return Timing(round=following, forced=car.moved >= race.round)
