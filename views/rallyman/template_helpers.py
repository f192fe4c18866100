"""What the rally's templates call. They know this module as `helpers`."""

from typing import cast

from rules.clock import clock
from rules.colours import Colour
from rules.log import Entry
from rules.rallyman.decide.tallies import TALLY_FIELDS
from rules.rallyman.game import Rally
from rules.rallyman.pace_notes import notes_of, stage_to_note
from rules.rallyman.settings import RallySettings
from rules.rallyman.standings import lacks_a_time, stage_result
from rules.rallyman.tyres_and_weather import hand_of, kit_of, tyres_of
from views.rallyman import correction_words, drafts, entry_words, words
from views.rallyman.calculators.best_line import best_line_query
from views.rallyman.dice_pad import percent
from views.rallyman.pace_notes import corner_words, corners, splits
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
    "DICE",
    "KITS",
    "SURFACES",
    "TALLY_FIELDS",
    "TERMS",
    "TREADS",
    "TYRES",
    "WEATHERS",
    "best_line_query",
    "corner_words",
    "corners",
    "correction_words",
    "drafts",
    "entry_words",
    "gap_chart",
    "hand_of",
    "kit_of",
    "lacks_a_time",
    "notes_of",
    "percent",
    "splits",
    "stage_result",
    "stage_to_note",
    "terms",
    "time_bars",
    "tyres_of",
    "words",
]


def default_settings(edition: str) -> RallySettings:
    """The settings that a new table gets in an edition."""
    return Rally.set_up({"edition": edition if edition in TERMS else "2009"}, Rally.rulebook)


def has_driven(rally: Rally, car: Colour) -> bool:
    return any(rally.run(car, stage).pile for stage in range(1, rally.parts + 1))


def buttons_for(field: str, least: int, most: int) -> list[tuple[str, str, int]]:
    return [(str(number), field, number) for number in range(least, most + 1)]


def when_due(rally: Rally, car: Colour) -> str:
    """When a car that is racing drives next, in words."""
    turn_order = rally.turn_order
    if len(turn_order.starts) < 2:
        return ""
    if turn_order.starts[car] > turn_order.round and not rally.run(car).pile:
        return _("from round %(round)d", round=turn_order.starts[car])
    return _("to drive") if car in turn_order.due else ""


def entry_beside_undo(me: ViewerAtTable) -> Entry | None:
    """The entry that the strip above the controls offers to undo, or None on a screen with no strip."""
    game = me.table.game
    return recent_entries.entry_to_undo(me) if game.parts and (me.car or game.phase != "racing") else None


def offers(me: ViewerAtTable) -> list[Offer]:
    """Offer Finish for each of this phone's cars that had logged turns when a recent stage was closed."""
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


def retired_in(rally: Rally, car: Colour) -> int | None:
    """The number of the latest stage that a car was in, if the car retired from it."""
    driven = [(number, stage.runs[car]) for number, stage in enumerate(rally.stages, 1) if car in stage.runs]
    return next((number for number, run in driven[-1:] if run.status == "retired" and not run.missed), None)


def turn_of(narrator: Narrator, entry: Entry) -> str:
    """Which turn an entry is or amends, in words. A turn in an earlier stage also names the stage."""
    rally, turn = cast(Rally, narrator.game_log.game), narrator.game_log.subject(entry)
    if turn.fact.kind != "turn" or not turn.fact.car:
        return ""
    run = rally.run(turn.fact.car)
    if turn.number == run.last_turn:
        return _("Turn %(turn)d", turn=run.turns)
    return listed(
        turn.fact.part != rally.stage and correction_words.stage_title(turn.fact.part or 0),
        correction_words.moments(narrator.game_log).get(turn.number),
    )
