"""Checking a change to the settings of a rally that is already open."""

from collections.abc import Mapping
from typing import Any

from rules.rallyman.settings import RallySettings
from rules.rallyman.state import RallyState
from rules.refusal import Invalid


def settings_with(rally: RallyState, changes: Mapping[str, Any]) -> RallySettings:
    present = rally.settings
    if rally.stages and str(changes.get("edition", present.edition)) != present.edition:
        raise Invalid("setting_fixed", "edition")
    if changes.get("dice"):
        # Old stored settings have no `dice`, so the change is made to the dice that the table plays with.
        present = present.model_copy(update={"dice": present.kits})
    settings = rally.set_up(changes, present.rulebook, present)
    if len(settings.stages) < len(rally.stages):
        raise Invalid("field_too_low", "stages", least=len(rally.stages))
    return settings
