"""A rally's settings as a form, and back."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from rules.rallyman.set_up import CARD_SECONDS, FACES, MAX_STAGES
from rules.rallyman.settings import RallySettings
from rules.refusal import Invalid
from views.bodies import as_form, read_form, rows
from views.presenter import Form, SetUpForm
from views.rallyman.words import SURFACES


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


@dataclass(frozen=True)
class Values:
    cards: list[str | int]
    faces: list[str]
    stages: int
    most_stages: int
    surfaces: Mapping[str, str]


def values(form: Form, _game: object) -> Values:
    printed = CARD_SECONDS.get(form.get("edition", ""), CARD_SECONDS["2009"])
    cards: list[str | int] = [
        form.get(f"cards.{at}", "") if _card_times_fit(form) else seconds
        for at, seconds in enumerate(printed)
    ]
    stages = min(max(1, form.get("_stages", 1, type=int)), MAX_STAGES)
    faces = [form.get(f"faces.{at}", "") for at in range(len(FACES))]
    return Values(cards, faces, stages, MAX_STAGES, SURFACES)


FORM = SetUpForm(to_form=to_form, from_form=from_form, values=values)
