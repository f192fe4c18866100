"""Chips whose card will not come from their phone. static/js/rallyman/left-over.js asks for this sheet."""

from dataclasses import dataclass
from typing import Any, cast

from rules.colours import Colour
from rules.log import Entry
from rules.rallyman.facts import Turned
from rules.rallyman.game import Rally
from views.http.request_body import Form
from views.table.panels import car_asked, preview
from views.table.viewer import ViewerAtTable

#: A turn's fields that a draft sends as they are. Its `corners` come by key, where a turn's go by number.
PLAIN_FIELDS = ("attack", "rolled", "spent", "secured", "dice", "punctures")


@dataclass(frozen=True)
class LeftOver:
    car: Colour
    stage: int
    #: The chips, as the fields of a new turn.
    as_a_turn: dict[str, Any]
    #: The amendment that adds them to a logged turn, and that turn as it would then read.
    as_an_addition: dict[str, Any]
    amended: Entry | None
    #: The stage is running, and another phone has logged the card that they waited for.
    may_wait: bool
    has_a_flat: bool
    #: The log holds all of them already, or a tally has settled the time that they would change.
    is_settled: bool


def sheet(me: ViewerAtTable, form: Form) -> LeftOver:
    game_log, rally, car = me.table.game_log, cast(Rally, me.table.game), car_asked(me, form)
    stage = form.get("in", rally.stage, type=int)
    run, seen = rally.run(car, stage), form.get("seen", 0, type=int)
    turn = _turn_they_were_for(me, car, stage, seen)
    fields = {name: form[name] for name in PLAIN_FIELDS if form.get(name)}
    corners = _by_number(rally, stage, form.get("corners", ""))
    has_a_flat = "punctures" in fields or any(word.endswith("-flat") for word in corners)
    addition: dict[str, Any] = {"kind": "amend", "entry": turn, "stage": stage, "merge": True, **fields}
    addition |= {"more_corners": corners} if corners else {}
    amended = preview(me, addition)[0] if turn else None
    adds_nothing = turn and amended and amended.fact == game_log.current(turn).fact
    # A turn from before the chips can be like them by chance.
    is_logged = adds_nothing and turn and turn > seen
    return LeftOver(
        car,
        stage,
        {"kind": "turn", "car": car, "stage": stage, **fields, **({"corners": corners} if corners else {})},
        addition,
        None if adds_nothing else amended,
        may_wait=stage == rally.stage and rally.phase == "racing",
        has_a_flat=has_a_flat,
        is_settled=bool(is_logged or (run.tally and not has_a_flat)),
    )


def _turn_they_were_for(me: ViewerAtTable, car: Colour, stage: int, seen: int) -> int | None:
    """The car's first turn since the chips were tapped, or else its last."""
    last = cast(Rally, me.table.game).run(car, stage).last_turn
    since = (
        entry.number
        for entry in me.table.game_log.standing(after=max(0, seen))
        if isinstance(entry.fact, Turned) and (entry.fact.car, entry.fact.stage) == (car, stage)
    )
    return last and next(since, last)


def _by_number(rally: Rally, stage: int, corners: str) -> list[str]:
    numbers = {str(key): number for number, key in enumerate(rally.notes(stage), 1)}
    taken = (word.partition("-") for word in corners.split(","))
    return [f"{numbers[key]}-{how}" for key, _, how in taken if key in numbers]
