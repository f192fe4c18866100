"""Writing an export."""

import json
from collections.abc import Iterable, Mapping
from typing import Any


def written(head: Mapping[str, Any], long_list: str, items: Iterable[object]) -> bytes:
    """An object whose last member is a long list. Written in one call, it would hold up every thread."""
    listed = ", ".join(json.dumps(item, ensure_ascii=False) for item in items)
    text = f'{json.dumps(head, ensure_ascii=False)[:-1]}, "{long_list}": [{listed}]}}'
    return text.encode(errors="backslashreplace")
