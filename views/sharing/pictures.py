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
    """The standings as a PNG, or with `card` as the smaller picture for a link.

    `title` lists candidates, and the first that the font can draw is used.
    """
    shown = [
        drawing.Line(
            line.rank,
            _drawable(line.name) or _fallback_name(line),
            _drawable(line.figure),
            _drawable(line.note),
            _car_colours()[line.car] if line.car else "",
        )
        for line in lines[: drawing.ROWS_ON_A_CARD if card else drawing.MOST_ROWS]
    ]
    over, under = (" · ".join(filter(None, map(_drawable_words, parts))) for parts in (above, below))
    heading = next(filter(None, map(_drawable_words, title)), _("Results"))
    more = ngettext("and %(num)d more", "and %(num)d more", left) if (left := len(lines) - len(shown)) else ""
    return Response(in_a_worker(drawing.drawn, over, heading, under, shown, more, card), mimetype="image/png")


def undrawable(names: Iterable[str]) -> list[str]:
    """The names that the font cannot draw. A picture shows the car's colour or the place instead."""
    return [name for name in islice(names, drawing.MOST_ROWS) if not _drawable(name)]


def _drawable(text: str) -> str:
    """Text without the symbols that the font lacks, such as emoji, or "" if the font lacks a letter of it."""
    text = " ".join(unicodedata.normalize("NFC", text).split())
    if any(char.isalnum() for char in set(text) - _font_characters()):
        return ""
    return " ".join("".join(char for char in text if char == " " or char in _font_characters()).split())


def _drawable_words(text: str) -> str:
    """Text with an ellipsis for each word that the font cannot draw, or "" if it can draw none."""
    words = [_drawable(word) or "…" * any(map(str.isalnum, word)) for word in text.split()]
    return " ".join(filter(None, words)) if set(words) - {"", "…"} else ""


def _fallback_name(line: Line) -> str:
    if line.car:
        return colour_name(line.car)
    return _("%(place)s place", place=ordinal(line.rank)) if line.rank else _("Driver")


@cache
def _font_characters() -> frozenset[str]:
    return frozenset((drawing.FONTS / "letters.txt").read_text("utf-8"))


@cache
def _car_colours() -> dict[str, str]:
    """Each car's colour as a hex code, read from the stylesheet."""
    return dict(re.findall(r"\.(\w+)\{--car:(#\w+)", asset_text("css/base.css")))
