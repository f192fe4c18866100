"""A rally's settings as a form, and back."""

from dataclasses import dataclass
from typing import Any

from rules.rallyman.editions import EDITIONS, Edition
from rules.rallyman.game import Rally
from rules.rallyman.reuse import normalised_route
from rules.rallyman.settings import RallySettings
from rules.rallyman.settings_input import MAX_STAGES, ROUTE_LENGTH, surface_in_edition
from rules.refusal import Invalid
from views.http.request_body import Form, as_form, read_form, rows
from views.rallyman.pace_notes.saved_notes import SavedNotes, saved_notes
from views.rallyman.template_helpers import default_settings
from views.rallyman.terms import SURFACES

#: The settings that are reset when another edition is chosen.
OF_AN_EDITION = ("cards", "dice", "weather")


def to_form(settings: RallySettings) -> Form:
    whole = settings.model_dump(mode="json", exclude={"stages": {"__all__": {"corners"}}})
    form = as_form(whole | {"dice": {name: kit.model_dump() for name, kit in settings.kits.items()}})
    form.update({"_stages": str(len(settings.stages)), "_edition": settings.edition})
    return form


def _box(form: Form, field: str = "edition") -> Edition:
    return next((box for name, box in EDITIONS.items() if name == form.get(field)), EDITIONS["2009"])


def _for_its_edition(form: Form) -> Form:
    """If another edition has just been chosen in the form, fill in that edition's default figures."""
    was, box = _box(form, "_edition"), _box(form)
    if form.get("_edition") == form.get("edition"):
        return form
    own = to_form(default_settings(form.get("edition", "")))
    fresh = Form(pair for pair in form.items(multi=True) if pair[0].split(".")[0] not in OF_AN_EDITION)
    fresh.update({name: value for name, value in own.items() if name.split(".")[0] in OF_AN_EDITION})
    for name in [name for name in fresh if name.endswith(".surface")]:
        fresh[name] = surface_in_edition(fresh[name], was, box)
    return fresh


def _on_offer(
    form: Form, present: RallySettings | None, saved: dict[str, SavedNotes], at: int
) -> SavedNotes | None:
    """The saved notes of a route that has just been named."""
    edition = form.get("edition", "")
    named = normalised_route(edition, form.get(f"stages.{at}.route", ""))
    plans = present.stages[at : at + 1] if present else ()
    return None if any(normalised_route(edition, plan.route) == named for plan in plans) else saved.get(named)


def from_form(form: Form, present: RallySettings | None) -> dict[str, Any]:
    form = _for_its_edition(form)
    settings, count = read_form(form), form.get("_stages", 0, type=int)
    if not 1 <= count <= MAX_STAGES:
        raise Invalid("stage_count", "_stages", most=MAX_STAGES)
    saved = saved_notes(form.get("edition", ""))
    plans = [dict(plan) if isinstance(plan, dict) else {} for plan in rows(settings.get("stages"), count)]
    for at, plan in enumerate(plans):
        offer = _on_offer(form, present, saved, at)
        if offer and (form.getlist(f"_notes.{at}") or ["true"])[-1] == "true":
            plan["corners"] = offer.packed
    # Unchanged dice are not sent, so old stored settings that have no `dice` go on using their rulebook.
    if present and settings.get("dice") == read_form(to_form(present)).get("dice"):
        del settings["dice"]
    return {"title": "", **settings, "stages": plans}


@dataclass(frozen=True)
class Values:
    #: The form, with the figures of the edition that it names.
    shown: Form
    #: The default settings of that edition.
    usual: RallySettings
    #: For each stage, the saved pace notes that are offered for its route.
    offers: list[SavedNotes | None]
    routes: list[str]
    #: For each stage, the surfaces to choose from. An old table may have one that its edition now lacks.
    surfaces: list[list[str]]
    most_stages: int = MAX_STAGES
    route_length: int = ROUTE_LENGTH


def values(form: Form, rally: Rally | None) -> Values:
    stages = range(min(max(1, form.get("_stages", 1, type=int)), MAX_STAGES))
    saved = saved_notes(form.get("edition", ""))
    offers = [_on_offer(form, rally.settings if rally else None, saved, at) for at in stages]
    routes = [notes.route for notes in saved.values()]
    shown, usual = _for_its_edition(form), default_settings(form.get("edition", ""))
    chosen = (shown.get(f"stages.{at}.surface", "") for at in stages)
    surfaces = [[s for s in dict.fromkeys([*usual.box.surfaces, own]) if s in SURFACES] for own in chosen]
    return Values(shown, usual, offers, routes, surfaces)
