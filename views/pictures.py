"""Standings as a picture for a group chat, and as the card that a chat shows for a link."""

from __future__ import annotations

import io
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from threading import Lock
from typing import TYPE_CHECKING

from flask import Response

from views.assets import STATIC
from views.language import ngettext

if TYPE_CHECKING:
    from PIL.ImageDraw import ImageDraw
    from PIL.ImageFont import FreeTypeFont

WIDTH, MARGIN, HEAD, ROW, FOOT = 1080, 64, 270, 108, 120
MOST_ROWS = 16
#: Chats crop a link's picture to this shape.
CARD, ROWS_ON_A_CARD = (1260, 660), 3
PAGE, PANEL, RAISED, INK, DIM, ACCENT = "#11141a", "#1b2029", "#282f3b", "#eef1f6", "#a3adbd", "#ffd23f"
MEDALS: dict[int | None, str] = {1: ACCENT, 2: "#c9d1de", 3: "#e0a06a"}
#: Inter is vendored with Western European letters only. Other names take the first of these that has theirs.
SYSTEM_FONTS = (
    *("DejaVuSans-Bold.ttf", "segoeuib.ttf", "Arial Bold.ttf"),
    *("NotoSansCJK-Bold.ttc", "msyhbd.ttc", "Arial Unicode.ttf"),
)
# A FreeType face is not for two threads at once.
_drawing = Lock()


@dataclass(frozen=True)
class Line:
    rank: int | None
    name: str
    figure: str = ""
    note: str = ""
    car: str = ""


def picture(above: str, title: str, below: str, lines: Sequence[Line], card: bool = False) -> Response:
    from PIL import Image, ImageDraw

    shown, content = lines[: ROWS_ON_A_CARD if card else MOST_ROWS], io.BytesIO()
    image = Image.new("RGB", CARD if card else (WIDTH, HEAD + ROW * len(shown) + FOOT), PAGE)
    pen, room = ImageDraw.Draw(image), image.width - 2 * MARGIN
    foot = image.height - (38 if card else FOOT // 2)
    with _drawing:
        _flag(pen, image.width)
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
            _line(pen, HEAD + ROW * at, image.width, line)
        if more := len(lines) - len(shown):
            others = ngettext("and %(num)d more", "and %(num)d more", more)
            _write(pen, (MARGIN, foot), others, 30, DIM, room, 500)
        _write(pen, (image.width - MARGIN, foot), "Codriver", 30, DIM, room, anchor="rm")
    image.save(content, "PNG")
    return Response(content.getvalue(), mimetype="image/png")


def _flag(pen: ImageDraw, width: int) -> None:
    side = 20
    for at in range(width // side):
        pen.rectangle((at * side, at % 2 * side, (at + 1) * side - 1, (at % 2 + 1) * side - 1), INK)


def _line(pen: ImageDraw, top: int, width: int, line: Line) -> None:
    bottom, middle, left, right = top + ROW - 12, top + (ROW - 12) // 2, MARGIN + 124, width - MARGIN - 28
    pen.rounded_rectangle((MARGIN, top, width - MARGIN, bottom), 18, RAISED if line.rank == 1 else PANEL)
    if medal := MEDALS.get(line.rank):
        pen.rounded_rectangle(
            (MARGIN, top, MARGIN + 96, bottom), 18, medal, corners=(True, False, False, True)
        )
    _write(pen, (MARGIN + 48, middle), str(line.rank or "–"), 46, PAGE if medal else DIM, 96, 800, "mm")
    if line.car:
        pen.rounded_rectangle((left, middle - 24, left + 16, middle + 24), 5, _paints()[line.car], DIM)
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
    """Shortened to fit. Gives its width."""
    font, text = _fitting(re.sub("[\u2066-\u2069]", "", text), size, weight)
    while len(text) > 1 and font.getlength(text) > room:
        text = f"{text.removesuffix('…')[:-1].rstrip()}…"
    pen.text(at, text, ink, font, anchor)
    return round(font.getlength(text))


def _fitting(text: str, size: int, weight: int) -> tuple[FreeTypeFont, str]:
    """The font that lacks the fewest of its letters, and the text without those."""
    options = []
    for font in _fonts(size, weight):
        missing = bytes(font.getmask("\U0010ffff"))
        options.append((font, "".join(c for c in text if c.isascii() or bytes(font.getmask(c)) != missing)))
    font, drawn = max(options, key=lambda option: len(option[1]))
    return font, drawn.strip() or "?" * len(text.strip())


@cache
def _fonts(size: int, weight: int) -> list[FreeTypeFont]:
    from PIL.ImageFont import load_default, truetype

    fonts = []
    with suppress(OSError):
        fonts.append(truetype(STATIC / "vendor" / "inter-latin.woff2", size))
        fonts[0].set_variation_by_axes([weight])
    fonts += (truetype(path, size) for path in _installed())
    return fonts or [load_default(size)]  # type: ignore[list-item]


@cache
def _installed() -> list[str]:
    from PIL.ImageFont import truetype

    paths = []
    for name in SYSTEM_FONTS:
        with suppress(OSError):
            paths.append(str(truetype(name).path))
    return paths


@cache
def _paints() -> dict[str, str]:
    """The cars' colours, as the pages have them."""
    return dict(re.findall(r"\.(\w+) \{ --car: (#\w+)", (STATIC / "css" / "base.css").read_text("utf-8")))
