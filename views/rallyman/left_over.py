"""The dialog about a draft that is left over, because another phone logged the card or the stage ended.

static/js/rallyman/left-over.js asks for it.
"""

from dataclasses import dataclass
from typing import Any, cast

from rules.colours import Colour
from rules.log import Entry
from rules.rallyman.facts import Turned
from rules.rallyman.game import Rally
from rules.rallyman.pace_notes import notes_of
from views.http.request_body import Form
from views.rallyman.correction_words import turn_numbers
from views.table.panels import car_asked, preview
from views.table.viewer import ViewerAtTable

#: The fields that a draft and a turn have alike. A draft names `corners` by id, and a turn by number.
PLAIN_FIELDS = ("attack", "rolled", "spent", "secured", "dice", "punctures")


@dataclass(frozen=True)
class LeftOverDialog:
    car: Colour
    stage: int
    #: The chips, as the fields of a new turn.
    as_a_turn: dict[str, Any]
    #: The amendment that adds the chips to a logged turn, and that turn as it would then read.
    as_an_addition: dict[str, Any]
    amended: Entry | None
    #: Which of the car's turns in the stage that is.
    turn_number: int | None
    #: The stage is running, and another phone has logged the card that the chips were for.
    may_wait: bool
    has_a_flat: bool
    #: The log already holds all the chips, or a tally has settled the time that they would change.
    is_settled: bool


def left_over_dialog(me: ViewerAtTable, form: Form) -> LeftOverDialog:
    game_log, rally, car = me.table.game_log, cast(Rally, me.table.game), car_asked(me, form)
    stage = form.get("in", rally.stage, type=int)
    run, seen = rally.run(car, stage), form.get("seen", 0, type=int)
    turn = _turn_for_the_chips(me, car, stage, seen)
    fields = {name: form[name] for name in PLAIN_FIELDS if form.get(name)}
    corners = _by_number(rally, stage, form.get("corners", ""))
    has_a_flat = "punctures" in fields or any(word.endswith("-flat") for word in corners)
    addition: dict[str, Any] = {"kind": "amend", "entry": turn, "stage": stage, "merge": True, **fields}
    addition |= {"more_corners": corners} if corners else {}
    amended = preview(me, addition)[0] if turn else None
    adds_nothing = turn and amended and amended.fact == game_log.current(turn).fact
    # A turn that was logged before the chips were tapped can match them by chance, and does not count.
    is_logged = adds_nothing and turn and turn > seen
    return LeftOverDialog(
        car,
        stage,
        {"kind": "turn", "car": car, "stage": stage, **fields, **({"corners": corners} if corners else {})},
        addition,
        None if adds_nothing else amended,
        turn_numbers(game_log).get(turn or 0),
        may_wait=stage == rally.stage and rally.phase == "racing",
        has_a_flat=has_a_flat,
        is_settled=bool(is_logged or (run.tally and not has_a_flat)),
    )


def _turn_for_the_chips(me: ViewerAtTable, car: Colour, stage: int, seen: int) -> int | None:
    """The car's first turn since the chips were tapped, or else its last."""
    last = cast(Rally, me.table.game).run(car, stage).last_turn
    since = (
        entry.number
        for entry in me.table.game_log.standing(after=max(0, seen))
        if isinstance(entry.fact, Turned) and (entry.fact.car, entry.fact.stage) == (car, stage)
    )
    return last and next(since, last)


def _by_number(rally: Rally, stage: int, corners: str) -> list[str]:
    numbers = {str(corner_id): number for number, corner_id in enumerate(notes_of(rally, stage), 1)}
    taken = (word.partition("-") for word in corners.split(","))
    return [f"{numbers[corner_id]}-{how}" for corner_id, _, how in taken if corner_id in numbers]
