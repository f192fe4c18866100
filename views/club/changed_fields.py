"""A form that changes something saves only what was changed in it. The rest may have moved on since."""

from collections.abc import Mapping

from flask import request

from rules.refusal import Stale
from views.http.form_errors import FormError

Fields = Mapping[str, str]


def merged(typed: Fields, now: Fields) -> dict[str, str]:
    was = opened_with(now, None)
    if any(len({was[name], typed[name], now[name]}) == 3 for name in now):
        raise Stale("changed_since")
    return {name: now[name] if typed[name] == was[name] else typed[name] for name in now}


def opened_with(now: Fields, fault: FormError | None) -> dict[str, str]:
    """For the form's hidden `_was.NAME` fields. Once it has been told of a change, it starts from that."""
    if fault and isinstance(fault.refusal, Stale):
        return dict(now)
    return {name: request.form.get(f"_was.{name}", value) for name, value in now.items()}
