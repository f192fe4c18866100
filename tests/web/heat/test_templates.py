"""Heat's templates are whole, so that any macro can be cached or moved."""

import re
from collections import Counter
from pathlib import Path

from views.templating import cached
from views.words import language

TEMPLATES = Path(__file__).parents[3] / "templates" / "heat"
VOID = {"input", "br", "path", "circle", "rect"}


def test_every_element_is_closed_in_the_macro_that_opens_it():
    for path in TEMPLATES.rglob("*.html"):
        for name, body in re.findall(r"(?s){% macro (\w+)(.*?)endmacro", path.read_text("utf-8")):
            opened, closed = (Counter(re.findall(start + r"([a-z]\w*)", body)) for start in ("<", "</"))
            assert {tag: count for tag, count in opened.items() if tag not in VOID} == closed, name


def test_a_cached_macro_is_rendered_once_for_each_language_and_argument():
    calls = []
    macro = cached(lambda gear: calls.append((language.current(), gear)))
    for spoken, gear in (("en", 1), ("en", 1), ("da", 1), ("en", 2)):
        with language.speaking(spoken):
            macro(gear)
    assert calls == [("en", 1), ("da", 1), ("en", 2)]
