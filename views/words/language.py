"""Which language a phone reads, and gettext for it.

Flask-Babel formats dates and numbers. Messages are looked up here, through a context variable, because a
push renders outside any request and looks up hundreds of them. Catalogues are compiled in memory, so no
build step can be forgotten.
"""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from flask import Flask, request
from flask_babel import Babel
from markupsafe import Markup

LANGUAGES = {"en": "English", "da": "Dansk", "fr": "Français"}
CATALOGUES = Path(__file__).parents[2] / "translations"
COOKIE = "language"

_language: ContextVar[str] = ContextVar("language", default="en")


@cache
def _catalogue(language: str) -> NullTranslations:
    if language == "en":
        return NullTranslations()
    compiled = io.BytesIO()
    with (CATALOGUES / language / "LC_MESSAGES" / "messages.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return GNUTranslations(compiled)


def current() -> str:
    """The code of the language in use, such as "da"."""
    return _language.get()


def lookup(message: str) -> str:
    return _catalogue(_language.get()).gettext(message)


def lookup_plural(one: str, many: str, num: int) -> str:
    return _catalogue(_language.get()).ngettext(one, many, num)


def _(message: str, /, **figures: object) -> str:
    return lookup(message) % figures


def ngettext(one: str, many: str, num: int, /, **figures: object) -> str:
    return lookup_plural(one, many, num) % {"num": num, **figures}


def N_(message: str) -> str:
    """Mark a message in a constant for the catalogues. It is translated later, where it is used."""
    return message


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Use a language within the block, as a push must when it is rendered outside a request."""
    before = _language.set(language)
    try:
        yield
    finally:
        _language.reset(before)


def _as_html(message: str, /, **figures: object) -> Markup:
    return Markup(lookup(message)) % figures


def _choose() -> None:
    offered = [
        request.cookies.get(COOKIE, ""),
        *(re.split("[-_]", tag)[0].lower() for tag, quality in request.accept_languages if quality),
    ]
    _language.set(next((language for language in offered if language in LANGUAGES), "en"))


def _forget(_error: BaseException | None) -> None:
    _language.set("en")


def init_app(app: Flask) -> None:
    Babel(app, locale_selector=current)
    app.jinja_env.install_gettext_callables(lookup, lookup_plural, newstyle=True)  # type: ignore[attr-defined]
    # Jinja's own `_` takes three more calls to do the same, and in a loop it copies the template's variables.
    app.jinja_env.globals["_"] = _as_html
    app.before_request(_choose)
    app.teardown_request(_forget)
