"""The Jinja environment: its options, and the filters and functions that every template can use."""

import re
import secrets
from collections.abc import Callable, Mapping, MutableMapping
from functools import lru_cache
from typing import Any
from urllib.parse import quote

from flask import Flask
from flask.templating import Environment
from jinja2 import StrictUndefined
from jinja2.ext import Extension
from markupsafe import Markup, escape

from heavy.picture import CARD
from rules.clock import clock
from rules.colours import COLOURS
from rules.fields import NAME_LENGTH, TITLE_LENGTH
from views.http import address
from views.http.assets import asset_url, release, script_urls, style_sheets
from views.http.first_visit import carried_styles, is_first_visit
from views.http.phone import phone_mark, wants_light_screen, zone
from views.http.request_body import wants_fragment
from views.http.urls import url_for
from views.sharing.pictures import undrawable
from views.table.standings_words import winners_line
from views.words import days, language, names, shared
from views.words.refusals import explain

CACHED_CALLS_PER_MACRO = 512


class SharedGlobals(Environment):
    """An environment whose templates share one plain dictionary of globals.

    Jinja would chain each template's globals to the environment's, and copy that chain for every include.
    """

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        return {**self.globals, **d} if d else self.globals


class Unindented(Extension):
    """Strips a template's indentation and blank lines, which would make up a fifth of every push."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"(?m)^\s+", "", source)


def tap(kind: str | None = None, **fields: Any) -> Markup:
    """The attributes of a button that sends several fields. See `form_fields`."""
    sent = {"kind": kind, **fields} if kind else fields
    return Markup(f'name="tap" value="{as_query(sent)}"')


def as_query(fields: Mapping[str, Any]) -> Markup:
    """Fields as a query string, for the value of an attribute.

    In an attribute, HTML needs no `&amp;` before a name and `=`. A rally's push has over a hundred of them.
    """
    return Markup("&".join(f"{name}={quote(_plain(value), ',')}" for name, value in fields.items()))


def _plain(value: object) -> str:
    if isinstance(value, list | tuple):
        return ",".join(map(str, value))
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def on_one_line(lines: list[str]) -> Markup:
    """Lines for a textarea.

    They are joined by an entity, as `live.as_event` turns line breaks into spaces.
    """
    return Markup("&#10;").join(map(escape, lines))


def cached(macro: Callable[..., Markup]) -> Callable[..., Markup]:
    """A macro that is rendered only once for each language and set of arguments.

    Pushes and previews render the same buttons and dialogs again and again. The macro must render whole
    elements, and depend on nothing but its arguments, which must be hashable. A file of macros uses this
    as `{% set gears = cached(gears) %}`.
    """
    rendered = lru_cache(CACHED_CALLS_PER_MACRO, typed=True)(lambda _language, *args: macro(*args))
    return lambda *args: rendered(language.current(), *args)


def init_app(app: Flask) -> None:
    """Set up Jinja. Call this before anything else uses `app.jinja_env`."""
    app.jinja_environment = SharedGlobals
    # There are few templates, and a cache that never evicts needs no lock.
    app.jinja_options = {**app.jinja_options, "cache_size": -1}
    environment = app.jinja_env
    environment.add_extension(Unindented)
    environment.undefined = StrictUndefined
    environment.trim_blocks = True
    environment.policies["ext.i18n.trimmed"] = True
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.filters.update(
        clock=clock, gap=shared.gap, signed=shared.signed, ordinal=shared.ordinal, on_one_line=on_one_line
    )
    environment.filters.update(
        day=days.day, day_and_month=days.day_and_month, isolated=names.isolated, driver=names.translated
    )
    environment.globals.update(
        CARD=CARD,
        undrawable=undrawable,
        COLOURS=COLOURS,
        LANGUAGES=language.LANGUAGES,
        NAME_LENGTH=NAME_LENGTH,
        TITLE_LENGTH=TITLE_LENGTH,
        STATUSES=shared.STATUSES,
        cached=cached,
        address=address,
        as_query=as_query,
        asset=asset_url,
        carried_styles=carried_styles,
        colon=shared.colon,
        colour_name=shared.colour_name,
        explain=explain,
        initials=names.initials,
        is_first_visit=is_first_visit,
        language=language.current,
        name_of=names.name_of,
        new_token=secrets.token_urlsafe,
        phone_mark=phone_mark,
        release=release,
        script_urls=script_urls,
        short_name=names.short_name,
        style_sheets=style_sheets,
        tap=tap,
        url_for=url_for,
        wants_fragment=wants_fragment,
        wants_light_screen=wants_light_screen,
        winners_line=winners_line,
        zone=zone,
    )
