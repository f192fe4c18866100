"""The corner check page and its odds, for players who have no table in the app."""

from dataclasses import dataclass, field
from typing import Any

from flask import Blueprint, jsonify, render_template, request
from flask.typing import ResponseReturnValue

from rules.fields import parse
from rules.heat.previews.corner_check import Check
from rules.heat.previews.risk import BASE_CARDS, Chances, Risk
from rules.refusal import Refusal
from views.heat import odds, verdict_words
from views.heat.verdict_words import Verdict
from views.http.form_errors import FormError
from views.http.request_body import Form, only, read_form, wants_json
from views.words.language import _

blueprint = Blueprint("check", __name__)
USUAL = {"limits": "3", "engine": "6", "gear": "2", "adjust": ""}
SPEEDS = range(1, 19)


class RiskInDetail(Risk):
    #: Also give the chance of each payment.
    payments: bool = False


@dataclass
class CornerCheckPage:
    #: The form's fields, as they were typed.
    asked: dict[str, Any]
    limits: list[Any]
    #: The style and the price in words for each speed's button.
    prices: dict[int, tuple[str, str]]
    fault: FormError = field(default_factory=FormError)
    #: This is None until a speed is picked.
    check: Risk | None = None
    verdict: Verdict | None = None
    #: There are chances only while a stress card or a boost has yet to be flipped.
    chances: Chances | None = None
    has_flips: bool = False
    deck: tuple[int, ...] = BASE_CARDS
    #: The positions in `limits` of the corners that have an overheat token, from 1.
    overheat: list[str] = field(default_factory=list)

    @property
    def gears(self) -> list[tuple[int, str]]:
        """Only a spin's stress depends on the gear, so one button stands for two gears."""
        gear = str(self.asked["gear"])
        return [(1 if gear == "1" else 2, "1–2"), (3 if gear == "3" else 4, "3–4")]


@blueprint.get("/corner")
def corner() -> ResponseReturnValue:
    if not wants_json():
        return _page()
    check = parse(Check, read_form(request.args))
    return jsonify(
        corners=[{"limit": bill.limit, "owed": bill.owed, "paid": bill.paid} for bill in check.bills],
        paid=check.paid,
        engine=check.engine - check.paid,
        spin=check.spins,
        stress=check.stress_taken,
    )


@blueprint.get("/risk")
def risk() -> ResponseReturnValue:
    if not wants_json():
        return _page()
    asked = parse(RiskInDetail, read_form(request.args))
    chances = asked.corner_chances
    payments = {str(heat): round(float(chance), 4) for heat, chance in chances.payments.items()}
    detail = {"payments": payments} if asked.payments else {}
    return jsonify(spin=round(float(chances.spin), 4), free=round(float(chances.free), 4), **detail)


def _page() -> ResponseReturnValue:
    page = CornerCheckPage(USUAL, [USUAL["limits"]], dict.fromkeys(SPEEDS, ("", "")))
    try:
        _fill_in(page, request.args)
    except Refusal as refusal:
        page.fault = FormError(refusal)
    return render_template("heat/check.html", page=page, odds=odds), page.fault.status


def _fill_in(page: CornerCheckPage, form: Form) -> None:
    asked = page.asked = USUAL | only(read_form(form), Risk.model_fields)
    limits: Any = asked["limits"]
    page.overheat = " ".join(form.getlist("overheat")).replace(",", " ").split()
    # The form leaves a gap for a corner that was emptied.
    page.limits = limits.replace(",", " ").split() if isinstance(limits, str) else list(filter(None, limits))
    check = parse(Risk, {"speed": 0, **asked, "adjust": asked["adjust"] or 0, "limits": page.limits})
    page.deck, page.has_flips = check.deck, bool(check.stress or check.boost)
    usual = odds.TOTALS if page.has_flips else SPEEDS
    speeds = sorted({*usual, check.speed}) if "speed" in asked else usual
    page.prices = {speed: _price(check.model_copy(update={"speed": speed})) for speed in speeds}
    if "speed" in asked:
        page.check, page.chances = check, check.corner_chances if page.has_flips else None
        page.verdict = verdict_words.of_a_check(check)


def _price(check: Risk) -> tuple[str, str]:
    chances = check.corner_chances
    if chances.spin:
        return "spin", _("spin") if chances.spin == 1 else odds.percent(chances.spin)
    if not chances.payments:
        return "free", _("free")
    least, most = 0 if chances.free else min(chances.payments), max(chances.payments)
    return "pay", _("pay %(heat)d", heat=most) if least == most else f"{least}–{most}"
