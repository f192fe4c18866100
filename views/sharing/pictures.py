"""Standings as a picture for a group chat, and as the card that a chat shows for a link."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice

from flask import Response

from heavy import picture as drawing
from heavy.pool import in_a_worker
from rules.colours import Colour
from views.http.assets import asset_text
from views.words.language import _, ngettext
from views.words.shared import colour_name, ordinal


@dataclass(frozen=True)
class Line:
    rank: int | None
    name: str
    figure: str = ""
    note: str = ""
    car: Colour | None = None


def picture(
    above: Sequence[str], title: Sequence[str], below: Sequence[str], lines: Sequence[Line], card: bool
) -> Response:
    """The title is the first one with anything that can be drawn."""
    shown = [
        drawing.Line(
            line.rank,
            _drawable(line.name) or _stand_in(line),
            _drawable(line.figure),
            _drawable(line.note),
            _paints()[line.car] if line.car else "",
        )
        for line in lines[: drawing.ROWS_ON_A_CARD if card else drawing.MOST_ROWS]
    ]
    over, under = (" · ".join(filter(None, map(_drawable_words, parts))) for parts in (above, below))
    heading = next(filter(None, map(_drawable_words, title)), _("Results"))
    more = ngettext("and %(num)d more", "and %(num)d more", left) if (left := len(lines) - len(shown)) else ""
    return Response(in_a_worker(drawing.drawn, over, heading, under, shown, more, card), mimetype="image/png")


def undrawable(names: Iterable[str]) -> list[str]:
    """Those for which a picture shows the car or the place."""
    return [name for name in islice(names, drawing.MOST_ROWS) if not _drawable(name)]


def _drawable(text: str) -> str:
    """Signs that the font lacks, such as emoji, are left out. Text that would lose a letter gives ""."""
    text = " ".join(unicodedata.normalize("NFC", text).split())
    if any(sign.isalnum() for sign in set(text) - _letters()):
        return ""
    return " ".join("".join(sign for sign in text if sign == " " or sign in _letters()).split())


def _drawable_words(text: str) -> str:
    """An ellipsis stands for each word that would lose a letter."""
    words = [_drawable(word) or "…" * any(map(str.isalnum, word)) for word in text.split()]
    return " ".join(filter(None, words)) if set(words) - {"", "…"} else ""


def _stand_in(line: Line) -> str:
    if line.car:
        return colour_name(line.car)
    return _("%(place)s place", place=ordinal(line.rank)) if line.rank else _("Driver")


@cache
def _letters() -> frozenset[str]:
    return frozenset((drawing.FONTS / "letters.txt").read_text("utf-8"))


@cache
def _paints() -> dict[str, str]:
    """The cars' colours, as the pages have them."""
    return dict(re.findall(r"\.(\w+) \{ --car: (#\w+)", asset_text("css/base.css")))
