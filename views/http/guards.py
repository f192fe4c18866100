"""The checks on every request: its size, the site that it came from, and the limits on wrong guesses."""

import hashlib
import threading
import time
from base64 import b64encode
from collections import OrderedDict
from contextlib import suppress
from typing import cast
from urllib.parse import urlsplit

from flask import Blueprint, Flask, Response, current_app, g, request

from heavy.read_export import MAX_FILE_BYTES
from models.club.store import clubs
from models.codes import read_code
from models.table.store import store
from rules.refusal import Damaged, Forbidden, NotFound, SlowDown
from views.http.phone import is_new, network, phone

IMPORT_PATH = "/import"
MAX_BODY_BYTES = 64 * 2**10
#: The import page sends a field for each column that it shows.
MAX_FIELDS_WITH_A_FILE = 2000
GUESS_SECONDS = 60
GUESSES_PER_PHONE = 15
# This is far more than a full hall mistypes in a minute, and far too few to find a table by guessing.
GUESSES_PER_ADDRESS = 600
# Only hosts type the passphrase, and people choose easier ones than a code.
PASSPHRASES_PER_ADDRESS = 60
MAX_GUESSERS = 10_000

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


def is_an_upload(path: str) -> bool:
    return path == IMPORT_PATH or (path.startswith("/c/") and path.endswith(IMPORT_PATH))


def body_limit(path: str) -> int:
    return MAX_FILE_BYTES if is_an_upload(path) else MAX_BODY_BYTES


class Guesses:
    """Counts each sender's wrong guesses. A count ends `GUESS_SECONDS` after its first guess."""

    def __init__(self) -> None:
        self._counts: OrderedDict[str, tuple[float, int]] = OrderedDict()
        self._lock = threading.Lock()

    def count(self, guesser: str) -> int:
        ends, count = self._counts.get(guesser, (0, 0))
        return count if time.monotonic() < ends else 0

    def add(self, guesser: str) -> int:
        with self._lock:
            count = self.count(guesser)
            ends = self._counts[guesser][0] if count else time.monotonic() + GUESS_SECONDS
            self._counts[guesser] = (ends, count + 1)
            self._counts.move_to_end(guesser)
            if len(self._counts) > MAX_GUESSERS:
                self._counts.popitem(last=False)
        return count + 1


def _guesses() -> Guesses:
    return cast(Guesses, current_app.extensions["guesses"])


def require_not_guessing(code: str) -> None:
    """Raise `SlowDown` after too many wrong codes, unless `code` is this phone's own table or club."""
    guesses = _guesses()
    if guesses.count(phone()) < GUESSES_PER_PHONE and guesses.count(network()) < GUESSES_PER_ADDRESS:
        return
    with suppress(NotFound, Damaged):
        if phone() in store().load(code).seats:
            return
    with suppress(NotFound, Damaged):
        if phone() in clubs().stored(code).devices:
            return
    raise SlowDown("too_many_guesses", "code")


def routes_under_a_code(name: str, prefix: str, argument: str) -> Blueprint:
    """A blueprint under PREFIX/CODE that limits wrong guesses.

    Its routes are given the code in its stored form, as the parameter that `argument` names.
    """
    blueprint = Blueprint(name, __name__, url_prefix=f"{prefix}/<{argument}>")

    @blueprint.before_request
    def admit() -> None:
        assert request.view_args is not None
        request.view_args[argument] = read_code(request.view_args[argument])
        require_not_guessing(request.view_args[argument])

    return blueprint


def note_wrong_code() -> bool:
    """Count a wrong code, and say whether it was one too many."""
    _guesses().add(network())
    return _guesses().add(_guesser()) > GUESSES_PER_PHONE


def _guesser() -> str:
    """Whom a guess is counted against. Requests with no cookie share one count for their address."""
    return f"new at {network()}" if is_new() else phone()


def _passphrase_limits() -> dict[str, int]:
    return {f"passphrase {_guesser()}": GUESSES_PER_PHONE, f"passphrase {network()}": PASSPHRASES_PER_ADDRESS}


def has_guessed_too_many_passphrases() -> bool:
    return any(_guesses().count(guesser) >= most for guesser, most in _passphrase_limits().items())


def note_wrong_passphrase() -> None:
    for guesser in _passphrase_limits():
        _guesses().add(guesser)


def _check_request() -> None:
    request.max_content_length = body_limit(request.path)
    if is_an_upload(request.path):
        request.max_form_parts = MAX_FIELDS_WITH_A_FILE
    if request.method in ("GET", "HEAD", "OPTIONS"):
        return
    # `curl --data-binary` labels any file as a form, which would then be read for fields.
    if is_an_upload(request.path) and not request.environ.get("CONTENT_TYPE", "").startswith("multipart/"):
        request.environ["CONTENT_TYPE"] = "application/octet-stream"
    # Browsers send Sec-Fetch-Site only over HTTPS, and Origin always. A script sends neither.
    ours = {request.host.lower(), urlsplit(current_app.config["PUBLIC_URL"] or "").netloc.lower()} - {""}
    origin = request.headers.get("Origin")
    elsewhere = origin is not None and origin.partition("://")[2].lower() not in ours
    if elsewhere or request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site"):
        g.from_another_site = True
        raise Forbidden("another_site")


def allow_style(css: str) -> None:
    """Let this request's page have a `<style>` element with exactly this text. Any other stays forbidden."""
    g.style_hash = b64encode(hashlib.sha256(css.encode()).digest()).decode()


def _add_security_headers(response: Response) -> Response:
    response.headers.extend(HEADERS)
    if "style_hash" in g:
        response.headers["Content-Security-Policy"] += f"; style-src 'self' 'sha256-{g.style_hash}'"
    # A page's own policies cover its scripts and styles, and repeating them would add 4 kB to a first visit.
    if request.endpoint == "static" and response.mimetype in ("text/javascript", "text/css"):
        del response.headers["Content-Security-Policy"], response.headers["Referrer-Policy"]
    # A browser fits a picture to the screen with inline styles of its own.
    if response.mimetype == "image/png":
        del response.headers["Content-Security-Policy"]
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def init_app(app: Flask) -> None:
    app.extensions["guesses"] = Guesses()
    app.before_request(_check_request)
    app.after_request(_add_security_headers)
