"""Saving only the fields that were changed in a form, as the others may have changed elsewhere since."""

from collections.abc import Mapping

from flask import request

from rules.refusal import Stale
from views.http.form_errors import FormError

Fields = Mapping[str, str]


def merged(typed: Fields, now: Fields) -> dict[str, str]:
    """The fields to save. Raises `Stale` if a field was changed both in the form and elsewhere."""
    was = opened_with(now, None)
    if any(len({was[name], typed[name], now[name]}) == 3 for name in now):
        raise Stale("changed_since")
    return {name: now[name] if typed[name] == was[name] else typed[name] for name in now}


def opened_with(now: Fields, fault: FormError | None) -> dict[str, str]:
    """The values for a form's hidden `_was.NAME` fields. After a conflict, they are the current values."""
    if fault and isinstance(fault.refusal, Stale):
        return dict(now)
    return {name: request.form.get(f"_was.{name}", value) for name, value in now.items()}
