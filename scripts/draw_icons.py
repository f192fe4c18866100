"""Draws the PNG icons from static/icon.svg. `scripts/screenshots` calls it."""

import io
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser

from tests.running import ROOT

STATIC = ROOT / "static"


def save_small(png: bytes, path: Path, colours: int = 256) -> None:
    """Save a picture with few colours, which makes the file a third of the size."""
    Image.open(io.BytesIO(png)).convert("RGB").quantize(colours, Image.Quantize.MEDIANCUT).save(
        path, optimize=True
    )


def draw_icons(browser: Browser) -> None:
    for size in (192, 512):
        page = browser.new_page(viewport={"width": size, "height": size})
        page.goto((STATIC / "icon.svg").as_uri())
        save_small(page.screenshot(), STATIC / f"icon-{size}.png", colours=8)
        page.close()
