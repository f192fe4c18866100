"""The chances before the flips, in words, and the sheet on which a driver asks for them."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple, cast

from rules.colours import Colour
from rules.fields import parse
from rules.heat import risk
from rules.heat.actions import TurnFields
from rules.heat.championship import Championship
from rules.heat.race import Race
from rules.heat.risk import BASE_CARDS, Chances, Flips
from rules.refusal import Invalid, Refusal
from views.bodies import only, read_form
from views.language import _
from views.presenter import Form, car_asked
from views.viewer import Place
from views.words.shared import listed

TOTALS = range(18)
MOST_STRESS = 4
#: What the sheet takes over from the turn form, or asks for itself.
OF_THE_TURN = ("gear", "speed", "corners", "cooldown", "adrenaline", "slipstream", "adjust", "engine")
OF_THE_GARAGE = ("heat_cost", "extra_speed", "extra_slipstream", "extra_move")


class Outcome(NamedTuple):
    style: str
    words: str
    percent: str
    exactly: str


def percent(chance: Fraction) -> str:
    """Only what is sure reads as 0 or 100."""
    rounded = round(chance * 100)
    return f"{rounded}%" if chance in (0, 1) or 0 < rounded < 100 else ">99%" if rounded else "<1%"


def outcomes(chances: Chances) -> list[Outcome]:
    payments = (("pay", _("pay %(heat)d", heat=heat), chance) for heat, chance in chances.payments.items())
    each = (("free", _("free"), chances.free), *payments, ("spin", _("spin"), chances.spin))
    return [Outcome(style, words, percent(chance), str(chance)) for style, words, chance in each]


def assumed(flips: Flips) -> str:
    left = listed(*(f"{count} × {speed}" for speed, count in enumerate(flips.deck, 1) if count))
    source = (
        _("The flips are drawn from all twelve base cards.")
        if flips.deck == BASE_CARDS
        else _("The flips are drawn from the cards that you say are left: %(cards)s.", cards=left)
    )
    return " ".join([source, *[_("The boost's heat is paid first.")] * flips.boost])


@dataclass(frozen=True)
class RiskSheet:
    colour: Colour
    race: Race
    turn: TurnFields
    flips: Flips
    #: There are none until the cards, and with corners only the corner, are given.
    chances: Chances | None
    refusal: Refusal | None
    #: The turn form's figures that this sheet has no key for.
    carried: dict[str, Any]


def sheet(me: Place, form: Form) -> RiskSheet:
    """Only the phone that asks sees it, and nothing is logged."""
    colour, game = car_asked(me, form), cast(Championship, me.table.game)
    if not game.settings.odds:
        raise Invalid("odds_are_off")
    race, asked = game.race, read_form(form)
    if colour not in race.cars:
        raise Invalid("not_in_race", "car", name=game.name(colour))
    turn = parse(TurnFields, only(asked, (*OF_THE_TURN, *OF_THE_GARAGE)))
    turn = turn.model_copy(
        update={"gear": turn.gear or race.cars[colour].gear, "corners": ()} if race.full else {}
    )
    # The turn form's `boost` is a number, for a card that has been flipped already.
    flips = parse(Flips, {**only(asked, ("stress", "deck")), "boost": asked.get("boost") == "true"})
    chances = refusal = None
    if turn.speed is not None and (race.full or turn.corners):
        try:
            chances = risk.at_the_table(race, colour, turn, flips)
        except Refusal as refused:
            refusal = refused
    return RiskSheet(
        colour, race, turn, flips, chances, refusal, only(asked, ("adjust", "engine", *OF_THE_GARAGE))
    )
