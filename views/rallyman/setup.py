"""A rally's settings as a form, and back."""

from typing import Any

from rules.rallyman.settings import CARD_SECONDS, MAX_STAGES, RallySettings
from rules.refusal import Invalid
from views.bodies import as_form, read_form, rows
from views.presenter import Form
from views.rallyman.words import SURFACES
from views.viewer import Place


def to_form(settings: RallySettings) -> Form:
    form = as_form(settings.model_dump(mode="json"))
    form.update({"_stages": str(len(settings.stages)), "_edition": settings.edition})
    return form


def _card_times_fit(form: Form) -> bool:
    """The card times on the form are those of the edition that it was drawn for."""
    return form.get("_edition") == form.get("edition")


def from_form(form: Form, _present: RallySettings | None) -> dict[str, Any]:
    settings, count = read_form(form), form.get("_stages", 0, type=int)
    if not 1 <= count <= MAX_STAGES:
        raise Invalid("stage_count", "_stages", most=MAX_STAGES)
    settings["stages"] = rows(settings.get("stages"), count)
    if not _card_times_fit(form):
        settings["cards"] = None
    return {"title": "", **settings}


def values(form: Form, _present: RallySettings | None) -> dict[str, Any]:
    printed = CARD_SECONDS.get(form.get("edition", ""), CARD_SECONDS["2009"])
    cards = [
        form.get(f"cards.{at}", "") if _card_times_fit(form) else seconds
        for at, seconds in enumerate(printed)
    ]
    stages = min(max(1, form.get("_stages", 1, type=int)), MAX_STAGES)
    return {"cards": cards, "stages": stages, "most_stages": MAX_STAGES, "surfaces": SURFACES}


def actions(_me: Place, form: Form) -> list[dict[str, Any]]:
    return [{"kind": "configure", "settings": from_form(form, None)}]
