"""Writing the JSON file of a table's or a club's export."""

import json
from collections.abc import Iterable, Mapping
from typing import Any


def written(head: Mapping[str, Any], long_list: str, items: Iterable[object]) -> bytes:
    """`head` as a JSON object, with `items` as a last member that is named `long_list`.

    Each item has a line of its own, so that the file can be repaired by hand.
    """
    listed = ",\n".join(json.dumps(item, ensure_ascii=False) for item in items)
    text = f'{json.dumps(head, ensure_ascii=False)[:-1]}, "{long_list}": [\n{listed}\n]}}'
    return text.encode(errors="backslashreplace")
