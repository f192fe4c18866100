"""The chances before cards are flipped, in words, and the dialog in which a driver asks for them."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple, cast

from rules.colours import Colour
from rules.fields import parse
from rules.heat.actions import TurnFields
from rules.heat.game import Championship
from rules.heat.previews import risk
from rules.heat.previews.risk import BASE_CARDS, Chances, Flips
from rules.heat.race.race import Race
from rules.refusal import Invalid, Refusal
from views.heat import turn_form
from views.http.request_body import Form, only, read_form
from views.table.viewer import ViewerAtTable
from views.words.language import N_, _
from views.words.shared import listed

TOTALS = range(18)
MOST_STRESS = 4
#: The turn form's fields that count for the odds but have no button in the odds dialog.
CARRIED = {
    "engine": N_("Engine"),
    "adjust": N_("Limit change"),
    "heat_cost": N_("Heat cost"),
    "extra_speed": N_("Extra speed"),
    "extra_cooling": N_("Extra cooling"),
    "extra_slipstream": N_("Extra slipstream"),
    "extra_move": N_("Extra movement"),
    "space": N_("The car really stopped on"),
}


class ChanceInWords(NamedTuple):
    style: str
    words: str
    percent: str
    exactly: str


def percent(chance: Fraction) -> str:
    """Only a certainty reads as 0% or 100%."""
    rounded = round(chance * 100)
    return f"{rounded}%" if chance in (0, 1) or 0 < rounded < 100 else ">99%" if rounded else "<1%"


def outcomes(chances: Chances, knows_engine: bool = True) -> list[ChanceInWords]:
    """Without the engine nobody can say which payments would be spins."""
    each: dict[int | None, Fraction] = {0: chances.free}
    each.update(chances.payments.items())
    if knows_engine:
        each[None] = chances.spin
    return [
        ChanceInWords(*turn_form.price_in_words(price), percent(chance), str(chance))
        for price, chance in each.items()
    ]


def assumed(flips: Flips) -> str:
    left = listed(*(f"{count} × {speed}" for speed, count in enumerate(flips.deck, 1) if count))
    source = (
        _("Any of your twelve basic speed cards can turn up.")
        if flips.deck == BASE_CARDS
        else _("Only these cards can turn up: %(cards)s.", cards=left)
    )
    return " ".join([source, *[_("The boost's heat is paid first.")] * flips.boost])


@dataclass(frozen=True)
class RiskDialog:
    colour: Colour
    race: Race
    turn: TurnFields
    flips: Flips
    #: There are no chances until the cards are given, and with corners only also the corner.
    chances: Chances | None
    refusal: Refusal | None
    #: The turn form's fields that this dialog has no button for, and the same fields in words.
    carried: dict[str, Any]
    also_counted: str


def dialog(me: ViewerAtTable, form: Form) -> RiskDialog:
    """Only the phone that asks sees the odds, and nothing is logged."""
    # `boost` is "true" for a card that has yet to be flipped, and its number for one that has been.
    will_boost = form.get("boost") == "true"
    flips_apart = Form(
        (name, value) for name, value in form.items(multi=True) if (name, value) != ("boost", "true")
    )
    trials = turn_form.picked(me, flips_apart)
    race, colour, turn = trials.race, trials.car, trials.turn
    if not cast(Championship, me.table.game).settings.odds:
        raise Invalid("odds_are_off")
    flips = parse(Flips, {**only(read_form(form), ("stress", "deck")), "boost": will_boost})
    if flips.stress or flips.boost:
        turn = turn.model_copy(update={"space": None})
    chances = refusal = None
    if turn.speed is not None and (race.full or turn.corners):
        try:
            chances = risk.chances_in_race(race, colour, turn, flips)
        except Refusal as refused:
            refusal = refused
    carried = turn.model_dump(include=set(CARRIED), exclude_defaults=True)
    landing = {"_landing": form["_landing"]} if "space" in carried else {}
    return RiskDialog(
        colour, race, turn, flips, chances, refusal, carried | landing, _in_words(race, carried)
    )


def _in_words(race: Race, carried: dict[str, int]) -> str:
    """A space is told by the number that is printed beside it."""
    printed = {"space": race.settings.track.printed(carried["space"]).number} if "space" in carried else {}
    numbers = {name: str(value).replace("-", "−") for name, value in (carried | printed).items()}
    figures = listed(*(f"{_(CARRIED[name])} {value}" for name, value in numbers.items()))
    return _("Also counted: %(figures)s.", figures=figures) if figures else ""
