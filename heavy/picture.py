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
    from PIL.ImageFont import FreeTypeFont

FONTS = Path(__file__).with_name("fonts")
WIDTH, MARGIN, HEAD, ROW, FOOT = 1080, 64, 270, 108, 120
MOST_ROWS = 16
#: The size of a link preview's picture, to which chat apps crop it, and how many rows fit in it.
CARD, ROWS_ON_A_CARD = (1260, 660), 3
PAGE, PANEL, INK, DIM, ACCENT = "#11141a", "#1b2029", "#eef1f6", "#a9b3c3", "#ffd23f"
#: The weight of headings and times, and how far they lean for each pixel of height.
HEAVY, SLANT = 800, 0.22
#: Text is cut to this length before it is measured. No line has room for more, however narrow its letters.
MOST_LETTERS = 200
#: A note stands beside the figure if it fits there. Else it goes below the name, as large as fits.
NOTE_SIZE, NOTE_ROOM, SIZES_BELOW = 30, 260, (26, 22, 18)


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
    canvas = _Canvas(CARD if card else (WIDTH, HEAD + ROW * len(shown) + FOOT))
    width, height = canvas.image.size
    room, foot = width - 2 * MARGIN, height - (38 if card else FOOT // 2)
    _draw_chequered_strip(canvas)
    if shown:
        canvas.write((MARGIN, 96), above, 34, ACCENT, room)
        canvas.write((MARGIN, 158), title, 72 if len(title) < 24 else 48, INK, room, HEAVY)
        canvas.write((MARGIN, 222), below, 34, DIM, room, weight=500)
    else:
        middle = height // 2
        canvas.write((MARGIN, middle - 92), above, 44, ACCENT, room)
        canvas.write((MARGIN, middle), title, 96 if len(title) < 20 else 56, INK, room, HEAVY)
        canvas.write((MARGIN, middle + 92), below, 44, DIM, room, weight=500)
    notes_below = not all(_fits(line.note, NOTE_SIZE, NOTE_ROOM) for line in shown)
    for at, line in enumerate(shown):
        _draw_line(canvas, HEAD + ROW * at, line, notes_below)
    canvas.write((MARGIN, foot), more, 30, DIM, room, weight=500)
    canvas.write((width - MARGIN, foot), "Codriver", 34, DIM, room, HEAVY, anchor="rm")
    content = io.BytesIO()
    canvas.image.save(content, "PNG")
    return content.getvalue()


def _draw_chequered_strip(canvas: _Canvas) -> None:
    side = 20
    for at in range(canvas.image.width // side):
        canvas.pen.rectangle((at * side, at % 2 * side, (at + 1) * side - 1, (at % 2 + 1) * side - 1), INK)


def _fits(note: str, size: int, room: int) -> bool:
    return _font(size, 500).getlength(note[:MOST_LETTERS]) <= room


def _draw_line(canvas: _Canvas, top: int, line: Line, notes_below: bool) -> None:
    """One driver's row. A winner's is yellow."""
    back, ink, dim = (ACCENT, PAGE, PAGE) if line.rank == 1 else (PANEL, INK, DIM)
    width = canvas.image.width
    bottom, middle, left, right = top + ROW - 12, top + (ROW - 12) // 2, MARGIN + 104, width - MARGIN - 28
    canvas.pen.rounded_rectangle((MARGIN, top, width - MARGIN, bottom), 22, back)
    canvas.write((MARGIN + 52, middle), str(line.rank or "–"), 50, dim, 96, HEAVY, anchor="mm")
    if line.paint:
        canvas.pen.ellipse((left, middle - 22, left + 44, middle + 22), line.paint, dim, 2)
        left += 64
    right -= canvas.write((right, middle), line.figure, 50, ink, 320, HEAVY, anchor="rm")
    if notes_below and line.note:
        room = right - left - 20
        size = next((size for size in SIZES_BELOW if _fits(line.note, size, room)), SIZES_BELOW[-1])
        canvas.write((left, middle - 17), line.name, 42, ink, room)
        canvas.write((left, middle + 26), line.note, size, dim, room, weight=500)
        return
    beside = (right - 24, middle + 2)
    right -= 24 + canvas.write(beside, line.note, NOTE_SIZE, dim, NOTE_ROOM, weight=500, anchor="rm")
    canvas.write((left, middle), line.name, 46, ink, right - left - 20)


class _Canvas:
    """A picture that is being drawn. Pillow is imported here, so that only a worker process loads it."""

    def __init__(self, size: tuple[int, int]) -> None:
        from PIL import Image, ImageDraw

        self.image = Image.new("RGB", size, PAGE)
        self.pen = ImageDraw.Draw(self.image)

    def write(
        self,
        at: tuple[int, int],
        text: str,
        size: int,
        ink: str,
        room: int,
        weight: int = 700,
        anchor: str = "lm",
    ) -> int:
        """Write text, shortened to fit in `room` pixels, and return its width. Heavy text is also slanted."""
        from PIL import Image, ImageDraw

        font, (x, y) = _font(size, weight), at
        text = _shortened(text[:MOST_LETTERS], font, room)
        # The font has no italic, so the text is written on a strip of its own, which is then sheared.
        strip = Image.new("L", (self.image.width, 2 * size))
        ImageDraw.Draw(strip).text((x, size), text, 255, font, anchor)
        if weight == HEAVY:
            shear = (1, SLANT, -SLANT * size, 0, 1, 0)
            strip = strip.transform(strip.size, Image.Transform.AFFINE, shear, Image.Resampling.BILINEAR)
        self.image.paste(ink, (0, y - size), strip)
        return round(font.getlength(text))


def _shortened(text: str, font: FreeTypeFont, room: int) -> str:
    def cut_at(letters: int) -> str:
        return f"{text[:letters].rstrip()}…"

    if font.getlength(text) <= room:
        return text
    return cut_at(bisect_right(range(1, len(text)), float(room), key=lambda at: font.getlength(cut_at(at))))


@cache
def _font(size: int, weight: int) -> FreeTypeFont:
    from PIL.ImageFont import truetype

    font = truetype(FONTS / "inter.woff2", size)
    font.set_variation_by_axes([weight])
    return font
