"""Each entry of a Heat log in words."""

from collections.abc import Iterable
from typing import assert_never

from rules.heat import facts
from rules.heat.fact_parts import LegendRoundMove, Spot
from rules.heat.facts import Turned
from rules.heat.game import Championship
from rules.heat.settings import HeatSettings
from rules.log import Fact
from views.heat import turn_words, words
from views.words.language import _
from views.words.names import name_of
from views.words.shared import and_joined, colon, listed, signed


def _legend_move(top_speed: int, spaces: int, spot: Spot, settings: HeatSettings) -> str:
    where = words.to_space(settings, spot, names_corner=True)
    return listed(words.moves(spaces), where) + " " + _("(top speed %(speed)d)", speed=top_speed)


def _legend_moves(moves: Iterable[LegendRoundMove], game: Championship, settings: HeatSettings) -> str:
    """A Legend that has since been taken off the table is left out."""
    told = []
    for move in (move for move in moves if move.car in game.drivers):
        went = _legend_move(
            move.top_speed, move.spot.space - move.origin.space, Spot(move.spot.space), settings
        )
        told.append(f"{name_of(game, move.car)} {went}")
    return " · ".join(told)


def _blocked(fact: facts.LegendBlocked, game: Championship, settings: HeatSettings) -> str:
    told = {}
    for move in fact.moves:
        where = words.to_space(settings, Spot(move.spot.space), names_corner=True)
        told[move.car] = _("is blocked, and goes back %(where)s", where=where)
    others = (
        f"{name_of(game, car)} {went}"
        for car, went in told.items()
        if car != fact.car and car in game.drivers
    )
    return " · ".join([told.get(fact.car, "–"), *others])


def _car_fact(fact: facts.OfACar, game: Championship, settings: HeatSettings) -> str:
    match fact:
        case facts.LegendBlocked():
            return _blocked(fact, game, settings)
        case facts.LoadPicked():
            return (
                _("picks 1 more heat and 1 more stress")
                if fact.change > 0
                else _("picks 1 less heat and 1 less stress")
            )
        case Turned():
            return turn_words.whole_turn(fact, settings)
        case facts.LegendMoved():
            return _legend_move(fact.top_speed, fact.moved, fact.spot, settings) if fact.spot else "–"
        case facts.EngineTapped():
            return f"{_(words.WHY[fact.why])} {signed(fact.change)}"
        case facts.Corrected():
            shown = listed(
                fact.spot and words.place(settings, fact.spot),
                fact.gear and _("gear %(gear)s", gear=fact.gear),
                fact.engine is not None and _("engine %(engine)d", engine=fact.engine),
                fact.stress is not None and _("stress %(stress)d", stress=fact.stress),
                fact.settles and _("nothing owed"),
            )
            return _("corrected to %(shown)s", shown=shown)
        case facts.Settled(waived=True):
            if not fact.amount:
                return _("does not have to play a spin")
            return _("does not have to put %(heat)d heat right", heat=abs(fact.amount))
        case facts.Settled():
            stress = sum(share.stress for share in fact.shares)
            moved = listed(
                fact.amount and signed(-fact.amount), stress and _("stress %(change)s", change=signed(stress))
            )
            return f"{_(words.WHY['settled'])} {moved}"
        case facts.Finished():
            ahead = [name_of(game, car) for car in fact.behind if car in game.drivers]
            return (
                _("finishes behind %(names)s", names=and_joined(ahead))
                if ahead
                else _("crosses the finish line")
            )
        case facts.Retired():
            return _("retires")
        case facts.Skipped():
            return _("is skipped")
        case _:
            assert_never(fact)


def describe(fact: Fact, game: Championship) -> str:
    assert isinstance(fact, facts.LegendAdded | facts.RaceStarted | facts.RaceScored | facts.OfARace), fact
    match fact:
        case facts.LegendAdded():
            return _("joins as a Legend, top speed +%(boost)d", boost=fact.boost)
        case facts.RaceStarted():
            return _("Race %(race)d starts", race=fact.race)
        case facts.RaceScored():
            names = listed(
                *(name_of(game, car) if car and car in game.drivers else "–" for car in fact.order)
            )
            return _("Race %(race)d was played without the app: %(names)s", race=fact.race, names=names)
        case facts.RaceEnded():
            before = game.races[fact.race - 1].before_early_end if fact.race <= game.parts else None
            if before and before.only_legends_are_left:
                return _("The race is over, and the Legends keep their places")
            return _("The race is ended early")
        case facts.DroppedToCorners(engines=False):
            return _("The app stops following the engines")
        case facts.DroppedToCorners():
            return _("The race switches to corners only")
        case facts.Revealed():
            return _("Cards are chosen for round %(round)d", round=fact.round)
        case facts.CornerChecked():
            return turn_words.checked_corner(fact)
        case facts.BoardMatched():
            return _("Every car is matched to the board, and round %(round)d begins", round=fact.round)
        case facts.LegendsMoved():
            moves = _legend_moves(fact.moves, game, _settings_of(fact, game))
            return _("The Legends move, round %(round)d", round=fact.round) + colon() + moves
        case facts.Entered():
            return _("joins the race from the grid")
        case facts.CarRaceFact():
            return _car_fact(fact, game, _settings_of(fact, game))
        case _:
            assert_never(fact)


def _settings_of(fact: facts.RaceFact, game: Championship) -> HeatSettings:
    """The race of an undone entry may have been undone too."""
    return (game.races[fact.race - 1] if fact.race <= game.parts else game).settings
