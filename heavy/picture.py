"""Drawing standings as a picture."""

from __future__ import annotations

import io
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.ImageDraw import ImageDraw
    from PIL.ImageFont import FreeTypeFont

FONTS = Path(__file__).with_name("fonts")
WIDTH, MARGIN, HEAD, ROW, FOOT = 1080, 64, 270, 108, 120
MOST_ROWS = 16
#: The size of a link preview's picture, to which chat apps crop it, and how many rows fit in it.
CARD, ROWS_ON_A_CARD = (1260, 660), 3
PAGE, PANEL, RAISED, INK, DIM, ACCENT = "#11141a", "#1b2029", "#282f3b", "#eef1f6", "#a3adbd", "#ffd23f"
MEDALS: dict[int | None, str] = {1: ACCENT, 2: "#c9d1de", 3: "#e0a06a"}
#: Text is cut to this length before it is measured. No line has room for more, however narrow its letters.
MOST_LETTERS = 200


@dataclass(frozen=True)
class Line:
    rank: int | None
    name: str
    figure: str = ""
    note: str = ""
    #: The car's colour, as #rrggbb.
    paint: str = ""


def drawn(above: str, title: str, below: str, shown: Sequence[Line], more: str, card: bool) -> bytes:
    """Draw standings as a PNG. `more` is written below the lines, and `card` gives a link preview's size."""
    # Pillow is imported here, so that only a worker process loads it.
    from PIL import Image, ImageDraw

    content = io.BytesIO()
    image = Image.new("RGB", CARD if card else (WIDTH, HEAD + ROW * len(shown) + FOOT), PAGE)
    pen, room = ImageDraw.Draw(image), image.width - 2 * MARGIN
    foot = image.height - (38 if card else FOOT // 2)
    _draw_chequered_strip(pen, image.width)
    if shown:
        _write(pen, (MARGIN, 96), above, 34, ACCENT, room)
        _write(pen, (MARGIN, 158), title, 68 if len(title) < 24 else 48, INK, room, weight=800)
        _write(pen, (MARGIN, 222), below, 34, DIM, room, weight=500)
    else:
        middle = image.height // 2
        _write(pen, (MARGIN, middle - 92), above, 44, ACCENT, room)
        _write(pen, (MARGIN, middle), title, 96 if len(title) < 20 else 56, INK, room, weight=800)
        _write(pen, (MARGIN, middle + 92), below, 44, DIM, room, weight=500)
    for at, line in enumerate(shown):
        _draw_line(pen, HEAD + ROW * at, image.width, line)
    _write(pen, (MARGIN, foot), more, 30, DIM, room, 500)
    _write(pen, (image.width - MARGIN, foot), "Codriver", 30, DIM, room, anchor="rm")
    image.save(content, "PNG")
    return content.getvalue()


def _draw_chequered_strip(pen: ImageDraw, width: int) -> None:
    side = 20
    for at in range(width // side):
        pen.rectangle((at * side, at % 2 * side, (at + 1) * side - 1, (at % 2 + 1) * side - 1), INK)


def _draw_line(pen: ImageDraw, top: int, width: int, line: Line) -> None:
    bottom, middle, left, right = top + ROW - 12, top + (ROW - 12) // 2, MARGIN + 124, width - MARGIN - 28
    pen.rounded_rectangle((MARGIN, top, width - MARGIN, bottom), 18, RAISED if line.rank == 1 else PANEL)
    if medal := MEDALS.get(line.rank):
        pen.rounded_rectangle(
            (MARGIN, top, MARGIN + 96, bottom), 18, medal, corners=(True, False, False, True)
        )
    _write(pen, (MARGIN + 48, middle), str(line.rank or "–"), 46, PAGE if medal else DIM, 96, 800, "mm")
    if line.paint:
        pen.rounded_rectangle((left, middle - 24, left + 16, middle + 24), 5, line.paint, DIM)
        left += 36
    right -= _write(
        pen, (right, middle), line.figure, 44, ACCENT if line.rank == 1 else INK, 300, anchor="rm"
    )
    right -= 24 + _write(pen, (right - 24, middle + 2), line.note, 30, DIM, 260, 500, "rm")
    _write(pen, (left, middle), line.name, 46, INK, right - left - 20)


def _write(
    pen: ImageDraw,
    at: tuple[int, int],
    text: str,
    size: int,
    ink: str,
    room: int,
    weight: int = 700,
    anchor: str = "lm",
) -> int:
    """Draw text, shortened to fit in `room` pixels, and return its width."""
    font, text = _font(size, weight), text[:MOST_LETTERS]

    def cut_at(letters: int) -> str:
        return f"{text[:letters].rstrip()}…"

    if font.getlength(text) > room:
        text = cut_at(
            bisect_right(range(1, len(text)), float(room), key=lambda at: font.getlength(cut_at(at)))
        )
    pen.text(at, text, ink, font, anchor)
    return round(font.getlength(text))


@cache
def _font(size: int, weight: int) -> FreeTypeFont:
    from PIL.ImageFont import truetype

    font = truetype(FONTS / "inter.woff2", size)
    font.set_variation_by_axes([weight])
    return font
