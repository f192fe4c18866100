"""The corner check: which lines through a corner are open in each gear."""

from dataclasses import dataclass

from rules.colours import Colour
from rules.fields import parse
from rules.rallyman.corner_input import CornerAsked
from rules.rallyman.driving.corners import Corner
from rules.rallyman.editions import EDITIONS
from rules.refusal import Refusal
from views.http.form_errors import FormError
from views.http.request_body import Form, only, read_form

DEFAULT_INNER = 2


@dataclass(frozen=True)
class CornerCheck:
    corner: Corner | None
    form: Form
    fault: FormError
    gears: int
    in_gear: int
    car: Colour | None = None
    #: Dice have been tapped, so `in_gear` is the gear that they reach, and not the turn's first gear.
    by_dice: bool = True


def corner_check(form: Form) -> CornerCheck:
    corner, fault = None, FormError()
    try:
        corner = parse(
            CornerAsked, {"inner": DEFAULT_INNER, **only(read_form(form), CornerAsked.model_fields)}
        ).corner
    except Refusal as refusal:
        fault = FormError(refusal)
    gears = max(edition.gears for edition in EDITIONS.values())
    return CornerCheck(corner, form, fault, gears, form.get("gear", 0, type=int))
