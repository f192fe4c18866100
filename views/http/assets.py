"""Serving static files from memory under URLs that hold their hash, and compressing responses."""

import gzip
import hashlib
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from flask import Flask, Response, abort, request
from rcssmin import cssmin

from views.http.modules import joined

STATIC = Path(__file__).parents[2] / "static"
# `mimetypes` is not used, as on Windows it reads the registry, which is often wrong about scripts.
TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".woff2": "font/woff2",
    ".mp4": "video/mp4",
    ".webm": "video/webm",
    ".webmanifest": "application/manifest+json",
}
COMPRESSED = ("text/html", "text/css", "text/javascript", "image/svg+xml")
WORTH_COMPRESSING = 1024
#: A style sheet's import of another, with the media that it is for.
STYLE_IMPORT = re.compile(r'@import "(.+?)" ?(.*);')
#: A joined script's import of a library, or a style sheet's link to a font.
LINK = re.compile(rb'(\bfrom"|url\(")(\.\.?/[\w./-]+)')


@dataclass(frozen=True)
class Asset:
    content: bytes
    gzipped: bytes
    mimetype: str
    hash: str
    #: The names of the static files that it imports or links to.
    links: tuple[str, ...]


@cache
def _read(path: Path) -> Asset:
    """Load and minify a static file. Its links to other static files become URLs with their hashes."""
    links = []

    def with_hash(link: re.Match[bytes]) -> bytes:
        linked = Path(os.path.normpath(path.parent / link[2].decode()))
        links.append(linked.relative_to(STATIC).as_posix())
        return link[1] + asset_url(links[-1]).encode()

    content, mimetype = path.read_bytes(), TYPES.get(path.suffix, "text/plain")
    if path.suffix == ".css":
        content = LINK.sub(with_hash, cssmin(_with_imports(path)).encode())
    elif path.suffix == ".js" and path.parent.name != "vendor":
        content = LINK.sub(with_hash, joined(path).encode())
    gzipped = gzip.compress(content) if mimetype in COMPRESSED else b""
    return Asset(content, gzipped, mimetype, hashlib.sha256(content).hexdigest()[:8], tuple(links))


def _with_imports(path: Path) -> str:
    """A style sheet with the text of each file that it imports, so that a phone needs only one request."""

    def imported(statement: re.Match[str]) -> str:
        name, media = statement.groups()
        css = _with_imports(path.parent / name)
        return f"@media {media} {{{css}}}" if media else css

    return STYLE_IMPORT.sub(imported, path.read_text("utf-8"))


@cache
def _files() -> dict[str, Path]:
    """Every static file by name. Each is read when first asked for, as most are only parts of others."""
    return {path.relative_to(STATIC).as_posix(): path for path in sorted(STATIC.rglob("*")) if path.is_file()}


def _asset(name: str) -> Asset:
    return _read(_files()[name])


def asset_url(name: str) -> str:
    return f"/static/{name}?v={_asset(name).hash}"


@cache
def release() -> str:
    """A hash of all the static files, by which an open page notices a new release."""
    digest = hashlib.sha256()
    for name, path in _files().items():
        digest.update(name.encode() + path.read_bytes())
    return digest.hexdigest()[:8]


def asset_text(name: str) -> str:
    return _asset(name).content.decode()


def has_asset(name: str) -> bool:
    return name in _files()


def style_sheets(names: Iterable[str | None]) -> list[str]:
    """The static file for each of these names that has one in css/."""
    return list(filter(has_asset, (f"css/{name}.css" for name in names if name)))


def script_urls(*choices: str) -> list[str]:
    """The URL of the first of these scripts in js/ that exists, and those of the libraries that it imports.

    A page gives each URL a script tag, so that a browser fetches them all at once.
    """
    script = next(filter(has_asset, (f"js/{choice}.js" for choice in choices)))
    return [asset_url(name) for name in (script, *_asset(script).links)]


def _takes_gzip() -> bool:
    return request.accept_encodings["gzip"] > 0


def _serve(filename: str) -> Response:
    asset = _asset(filename) if has_asset(filename) else abort(404)
    gzipped = bool(asset.gzipped) and _takes_gzip()
    body = asset.gzipped if gzipped else asset.content
    response = Response(
        body, mimetype=asset.mimetype, headers={"Content-Encoding": "gzip"} if gzipped else {}
    )
    cache_control = "max-age=31536000, immutable" if request.args.get("v") == asset.hash else "max-age=86400"
    response.headers.update({"Cache-Control": cache_control, "Vary": "Accept-Encoding"})
    response.set_etag(asset.hash, weak=True)
    # Safari plays a video only from a server that answers ranges.
    response.make_conditional(request, accept_ranges=not gzipped, complete_length=len(body))
    # That adds a date, and the server sends its own.
    del response.headers["Date"]
    return response


def _compress(response: Response) -> Response:
    if response.mimetype in COMPRESSED and request.endpoint != "static" and _takes_gzip():
        body = response.get_data()
        if len(body) > WORTH_COMPRESSING:
            response.set_data(gzip.compress(body, compresslevel=3))
            response.headers["Content-Encoding"] = "gzip"
    return response


def init_app(app: Flask) -> None:
    app.add_url_rule("/static/<path:filename>", "static", _serve)
    app.after_request(_compress)
