"""What later tables can reuse from a rally: its set-up for Play again, and each route's pace notes."""

from dataclasses import asdict
from typing import Any

from rules.game import Game
from rules.rallyman.editions import EDITIONS
from rules.rallyman.pace_notes import notes_of
from rules.rallyman.settings_input import surface_in_edition
from rules.rallyman.state import RallyState


def set_up_again(rally: RallyState) -> dict[str, Any]:
    """The rally's settings, with the pace notes that were tapped in during play."""
    settings = Game.set_up_again(rally)
    for stage, plan in enumerate(settings["stages"], 1):
        # Old stored settings have no `dice`, and their stages took the 2009 edition's default surface.
        if not rally.settings.dice:
            plan["surface"] = surface_in_edition(plan["surface"], EDITIONS["2009"], rally.settings.box)
        plan["corners"] = [asdict(note) for note in notes_of(rally, stage).values()]
    return settings


def notes_by_route(rally: RallyState) -> dict[str, Any]:
    """Each named route and its pace notes. A route that is driven twice keeps the longer notes."""
    plans = sorted(set_up_again(rally)["stages"], key=lambda plan: len(plan["corners"]))
    return {
        normalised_route(rally.settings.edition, plan["route"]): [plan["route"], plan["corners"]]
        for plan in plans
        if plan["route"] and plan["corners"]
    }


def normalised_route(edition: str, route: str) -> str:
    """The name that a route's notes are stored under. It ignores case and spaces."""
    return f"{edition} {''.join(route.casefold().split())}"
