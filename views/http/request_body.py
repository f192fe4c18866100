"""Reading a request's body, whether JSON or a form, into the same plain values."""

import json
from collections.abc import Iterable, Mapping
from typing import Any
from urllib.parse import parse_qsl

from flask import request
from werkzeug.datastructures import MultiDict

from rules.refusal import Invalid

Form = MultiDict[str, str]
LONGEST_LIST = 50
MAX_NESTING = 6


def wants_json() -> bool:
    return request.accept_mimetypes.best_match(["text/html", "application/json"]) == "application/json" or (
        request.headers.get("Accept", "").startswith("application/json")
    )


def wants_fragment() -> bool:
    """Whether a script on the page sent the request, and wants a piece of HTML and not a whole page."""
    return "HX-Request" in request.headers


def read_body() -> dict[str, Any]:
    """The fields of this request's JSON object or form. Raises `Invalid` if it cannot be read."""
    raw = request.get_data()
    # `curl -d '{...}'` labels its JSON as a form.
    if not (request.is_json or raw.lstrip().startswith(b"{")):
        return read_form(request.form)
    return read_json(raw)


def read_json(raw: str | bytes) -> dict[str, Any]:
    try:
        body = json.loads(raw)
        # Half of a surrogate pair parses, but can be neither stored nor shown.
        json.dumps(body, ensure_ascii=False).encode()
    except (ValueError, RecursionError):
        raise Invalid("body_unreadable") from None
    if not isinstance(body, dict):
        raise Invalid("body_unreadable")
    return body


def form_fields(form: MultiDict[str, str]) -> dict[str, list[str]]:
    """A form's fields, including those that a button named `tap` carries as a query string, which win."""
    fields = {name: values for name, values in form.lists() if name != "tap"}
    return fields | {name: [value] for name, value in parse_qsl(form.get("tap", ""), keep_blank_values=True)}


def read_form(form: MultiDict[str, str]) -> dict[str, Any]:
    """A form's fields as nested values.

    The name `a.b` makes a dictionary and `a.0` a list. Blank fields are left out, and so are names that start
    with an underscore, which are for the form's own use.
    """
    body: dict[str, Any] = {}
    for name, given in form_fields(form).items():
        values = [value for value in given if value.strip()]
        if not values or name.startswith("_"):
            continue
        *path, last = name.split(".", MAX_NESTING)
        inside = body
        for part in path:
            inside = inside.setdefault(part, {})
            if not isinstance(inside, dict):
                raise Invalid("body_unreadable")
        # A ticked checkbox follows the hidden field that says "false" for it.
        inside[last] = values[-1] if len(values) == 1 or set(values) <= {"true", "false"} else values
    return {name: _with_lists(value) for name, value in body.items()}


def _with_lists(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    indexes = [str(index) for index in range(LONGEST_LIST)]
    if "0" in value and set(value) <= set(indexes):
        return [_with_lists(value.get(index, {})) for index in indexes[: max(map(int, value)) + 1]]
    return {name: _with_lists(inner) for name, inner in value.items()}


def as_form(values: Mapping[str, Any], prefix: str = "") -> MultiDict[str, str]:
    """The fields that `read_form` would turn into these values."""
    form: MultiDict[str, str] = MultiDict()
    for name, value in values.items():
        if isinstance(value, Mapping):
            form.update(as_form(value, f"{prefix}{name}."))
        elif isinstance(value, list | tuple):
            form.update(as_form({str(index): item for index, item in enumerate(value)}, f"{prefix}{name}."))
        elif value is not None:
            form[f"{prefix}{name}"] = str(value).lower() if isinstance(value, bool) else str(value)
    return form


def rows(given: object, count: int) -> list[Any]:
    """Exactly `count` of a form's numbered rows. `read_form` leaves out blank ones at the end."""
    return [*(given if isinstance(given, list) else []), *[{}] * count][:count]


def only(values: Mapping[str, Any], names: Iterable[str]) -> dict[str, Any]:
    return {name: values[name] for name in names if name in values}
