"""Exports in which one field has been given an odd value."""

import json
from functools import reduce
from operator import getitem

from tests.games import PRESENTERS
from tests.phone import JSON, Phone

GONE = object()
ODD = [
    GONE,
    None,
    0,
    1,
    3,
    -5,
    15,
    999,
    10**4,
    10**30,
    1.5,
    True,
    "",
    " ",
    "red",
    "white",
    "\ud800",
    "x" * 300,
]
ODD += [[], [None], [1] * 500, ["white"], {}, {"later": 1}]
PAGES = (
    "",
    "?car=red",
    "?car=blue",
    "?car=all",
    "/log",
    "/log?part=1",
    "/results",
    "/results?part=1",
    "/screen",
)


def _leaves(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(min(1, len(value))):
            yield (*path, key)
            yield from _leaves(value[key], (*path, key))


def fields(file):
    """(how many entries are kept, the path to a field), once for each field of each kind of entry."""
    found = {path: (len(file["entries"]), path) for path in _leaves({**file, "entries": 0})}
    for at, entry in enumerate(file["entries"]):
        for path in _leaves(entry):
            found.setdefault((entry["kind"], "amends" in entry, *path), (at + 1, ("entries", at, *path)))
    return list(found.values())


def edited(text, kept, path, value):
    file = json.loads(text)
    del file["entries"][kept:]
    holder = reduce(getitem, path[:-1], file)
    if value is GONE:
        del holder[path[-1]]
    else:
        holder[path[-1]] = value
    return json.dumps(file).encode()


def failures(client, content, entry):
    """Where a file neither is refused in words nor opens whole."""
    response = client.post("/import", data=content, headers=JSON)
    if response.status_code != 201:
        return [] if response.status_code == 422 and response.json["field"] == "file" else ["/import"]
    table, game = Phone(client, response.json["code"]), response.json["game"]
    sheets = [f"/{name}?car=red" for name in ("driver", *PRESENTERS[game].panels)] + [f"/entry?entry={entry}"]
    pages = (*PAGES, "/host", "/setup", "/export.csv", "/export.json")
    found = [path for path in pages if table.page(path).status_code != 200]
    found += [path for path in sheets if table.page(path).status_code not in (200, 422)]
    found += ["/"] if client.get("/").status_code != 200 else []
    return found + (["undo"] if table.send("undo", entry=entry).status_code not in (200, 409, 422) else [])
