"""What the rally's templates call. They know this module as `helpers`."""

from typing import cast

from rules.clock import clock
from rules.colours import Colour
from rules.log import Entry
from rules.rallyman.decide.tallies import COUNTS
from rules.rallyman.game import Rally
from rules.rallyman.settings import RallySettings
from views.rallyman import corner_words, corners, drafts, splits, words
from views.rallyman.dice_pad import percent
from views.rallyman.planning import best_line_query
from views.rallyman.results import gap_chart, time_bars
from views.rallyman.terms import DICE, KITS, SURFACES, TERMS, TREADS, TYRES, WEATHERS, terms
from views.table import recent_entries
from views.table.narrator import Narrator
from views.table.presenter import Offer
from views.table.viewer import ViewerAtTable
from views.words.language import _
from views.words.names import name_of
from views.words.shared import listed

__all__ = [
    "COUNTS",
    "DICE",
    "KITS",
    "SURFACES",
    "TERMS",
    "TREADS",
    "TYRES",
    "WEATHERS",
    "best_line_query",
    "corner_words",
    "corners",
    "drafts",
    "gap_chart",
    "percent",
    "splits",
    "terms",
    "time_bars",
    "words",
]


def printed(edition: str) -> RallySettings:
    """The settings that a new night of an edition gets."""
    return Rally.set_up({"edition": edition if edition in TERMS else "2009"}, Rally.rulebook)


def has_driven(rally: Rally, car: Colour) -> bool:
    return any(rally.run(car, stage).pile for stage in range(1, rally.parts + 1))


def keys_for(field: str, least: int, most: int) -> list[tuple[str, str, int]]:
    return [(str(number), field, number) for number in range(least, most + 1)]


def when_due(rally: Rally, car: Colour) -> str:
    """For a car that is racing."""
    rota = rally.rota
    if len(rota.starts) < 2:
        return ""
    if rota.starts[car] > rota.round and not rally.run(car).pile:
        return _("from round %(round)d", round=rota.starts[car])
    return _("to drive") if car in rota.due else ""


def entry_beside_undo(me: ViewerAtTable) -> Entry | None:
    """The act that the strip offers to undo, on a screen that has a strip."""
    game = me.table.game
    return recent_entries.last_act(me) if game.parts and (me.car or game.phase != "racing") else None


def offers(me: ViewerAtTable) -> list[Offer]:
    """For each of this phone's cars, the latest stage that was closed on it with cards logged."""
    rally = cast(Rally, me.table.game)
    runs = (
        (car, number, rally.run(car, number)) for number in range(1, rally.parts + 1)[-2:] for car in me.cars
    )
    latest = {car: (number, run) for car, number, run in runs if run.never_tapped_finish}
    return [
        Offer(
            f"cut-off-{car}-{number}",
            _(
                "%(name)s never tapped Finish in stage %(stage)d, and scores as retired.",
                name=name_of(rally, car),
                stage=number,
            ),
            _("Finish"),
            {"kind": "finish", "car": car, "stage": number},
            clock(run.time),
        )
        for car, (number, run) in latest.items()
    ]


def by_dice(me: ViewerAtTable) -> bool:
    return me.viewer.mode == "dice"


def podium(rally: Rally) -> list[tuple[Colour, int | None, str]]:
    return [
        (car, row.rank, clock(row.total)) for car, row in rally.overall.items() if not rally.lacks_a_time(car)
    ]


def retired_in(rally: Rally, car: Colour) -> int | None:
    """The latest stage that a car was in, if it retired from that."""
    driven = [(number, stage.runs[car]) for number, stage in enumerate(rally.stages, 1) if car in stage.runs]
    return next((number for number, run in driven[-1:] if run.status == "retired" and not run.missed), None)


def turn_of(narrator: Narrator, entry: Entry) -> str:
    """Which turn an entry is or amends, with the stage if that is an earlier one."""
    rally, turn = cast(Rally, narrator.game_log.game), narrator.game_log.subject(entry)
    if turn.fact.kind != "turn" or not turn.fact.car:
        return ""
    run = rally.run(turn.fact.car)
    if turn.number == run.last_turn:
        return _("Turn %(turn)d", turn=run.turns)
    return listed(
        turn.fact.part != rally.stage and words.stage_title(turn.fact.part or 0),
        words.moments(narrator.game_log).get(turn.number),
    )
