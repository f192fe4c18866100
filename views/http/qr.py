"""QR codes, for pages and for the terminal."""

import io
from functools import lru_cache

import qrcode
from qrcode.image.svg import SvgPathFillImage


@lru_cache(maxsize=64)
def as_svg(url: str) -> bytes:
    # This image factory fills the background. A transparent code would vanish on a dark page.
    return bytes(qrcode.make(url, image_factory=SvgPathFillImage, border=3).to_string())


def as_text(url: str) -> str:
    code = qrcode.QRCode(border=2)
    code.add_data(url)
    text = io.StringIO()
    code.print_ascii(text, invert=True)
    return text.getvalue()
