"""The passphrase that keeps strangers from opening tables and clubs on a public server."""

import hmac
import unicodedata

from flask import Flask, current_app

from rules.refusal import Forbidden, SlowDown
from views.http import guards
from views.http.phone import is_owner, phone, remember, remembered, signed

COOKIE = "unlocked"


def _normalised(passphrase: str) -> str:
    """A passphrase without the differences that keyboards make in accents, apostrophes and spaces."""
    return " ".join(unicodedata.normalize("NFKC", passphrase).replace("\u2019", "'").split())


def _proof(passphrase: str) -> str:
    """The cookie's value. It is valid for one phone and one passphrase, so a new passphrase voids it."""
    return signed(f"unlocked {phone()} {_normalised(passphrase)}")


def _is_right(proof: str) -> bool:
    passphrase = current_app.config["PASSPHRASE"]
    return not passphrase or hmac.compare_digest(proof.encode(), _proof(passphrase).encode())


def is_locked_out() -> bool:
    """Whether the server has a passphrase that this phone has yet to give. The owner needs none."""
    return not (_is_right(remembered(COOKIE)) or is_owner())


def require_given() -> None:
    if is_locked_out():
        raise Forbidden("passphrase_needed")


def give(passphrase: str) -> None:
    """Check a passphrase and remember that this phone gave it. Raises `Forbidden` or `SlowDown`."""
    # Past the limit a right guess is refused too, or the limit would slow nobody.
    if guards.has_guessed_too_many_passphrases():
        raise SlowDown("too_many_passphrases", "passphrase")
    if not _is_right(proof := _proof(passphrase)):
        guards.note_wrong_passphrase()
        raise Forbidden("passphrase_wrong", "passphrase")
    remember(COOKIE, proof)


def init_app(app: Flask) -> None:
    app.config["PASSPHRASE"] = _normalised(app.config["PASSPHRASE"])
    app.jinja_env.globals["is_locked_out"] = is_locked_out
