"""Writing an export."""

import json
from collections.abc import Iterable, Mapping
from typing import Any


def written(head: Mapping[str, Any], long_list: str, items: Iterable[object]) -> bytes:
    """An object whose last member is a long list, with a line for each item so that it can be mended."""
    listed = ",\n".join(json.dumps(item, ensure_ascii=False) for item in items)
    text = f'{json.dumps(head, ensure_ascii=False)[:-1]}, "{long_list}": [\n{listed}\n]}}'
    return text.encode(errors="backslashreplace")
