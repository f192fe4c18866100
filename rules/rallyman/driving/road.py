"""A road as people copy it from their board: `.` is a plain space, a digit a limit, and [2|333] a fork."""

import re
import unicodedata

from rules.refusal import Invalid

#: The limit includes the spaces on every branch of a fork.
MOST_SPACES = 600
PLAIN = "."

#: A stretch of road, as its lines side by side. Where the road does not fork, there is one line.
Stretch = tuple[str, ...]
Road = tuple[Stretch, ...]

_STRETCH = re.compile(r"([.1-9]+)|\[([.1-9]+(?:\|[.1-9]+)*)\]")


def read_road(typed: str) -> Road:
    # A phone's keyboard turns three dots into one sign, and NFKC turns them back.
    text = "".join(unicodedata.normalize("NFKC", typed).split())
    if sum(sign not in "[|]" for sign in text) > MOST_SPACES:
        raise Invalid("road_too_long", "road", most=MOST_SPACES)
    if stray := re.search(r"[^.1-9\[|\]]", text):
        raise Invalid("road_unreadable", "road", sign=stray[0] if stray[0].isprintable() else "?")
    if not text:
        raise Invalid("field_missing", "road")
    found = list(_STRETCH.finditer(text))
    if "".join(stretch[0] for stretch in found) != text:
        raise Invalid("road_fork_unclear", "road")
    return tuple(tuple((stretch[1] or stretch[2]).split("|")) for stretch in found)
