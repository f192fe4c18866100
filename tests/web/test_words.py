import ast
import re
from pathlib import Path

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po

from views.words.language import CATALOGUES, LANGUAGES
from views.words.shared import ordinal

ROOT = Path(__file__).parent.parent.parent
UNTRANSLATED = {"Codriver", "CSV", "JSON", "Excel"}
REFUSES = {
    "doubt",
    "fault",
    "Invalid",
    "Stale",
    "NotYet",
    "Forbidden",
    "NotFound",
    "TooLarge",
    "SlowDown",
    "Unavailable",
    "Failure",
    "Damaged",
    "Objection",
    "object",
}


def figures(message):
    return set(re.findall(r"%\((\w+)\)", message))


def refusals():
    """Each (reason, names of its figures) in the source."""
    for path in (
        path
        for folder in ("rules", "heavy", "models", "views", "server")
        for path in (ROOT / folder).rglob("*.py")
    ):
        for call in (
            node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.Call)
        ):
            if getattr(call.func, "id", getattr(call.func, "attr", "")) in REFUSES and call.args:
                first = call.args[0]
                given = {keyword.arg for keyword in call.keywords}
                given |= {key.value for arg in call.args if isinstance(arg, ast.Dict) for key in arg.keys}
                for reason in (first.body, first.orelse) if isinstance(first, ast.IfExp) else (first,):
                    if isinstance(reason, ast.Constant):
                        yield reason.value, given


def test_every_reason_has_a_sentence_and_gives_it_its_figures(app):
    found, sentences = list(refusals()), app.extensions["wording"].sentences
    assert {reason for reason, _ in found} == set(sentences)
    assert [reason for reason, given in found if not figures(sentences[reason]) <= given | {"field"}] == []


def messages():
    methods = [("**.py", "python"), ("**.html", "jinja2.ext:babel_extract")]
    for folder in ("views", "templates"):
        for _, _, message, _, _ in extract_from_dir(ROOT / folder, methods, {"**.html": {"silent": "false"}}):
            yield message if isinstance(message, str) else tuple(message[:2])


@pytest.mark.parametrize("language", sorted(LANGUAGES.keys() - {"en"}))
def test_every_message_is_translated_with_the_same_figures(language):
    with (CATALOGUES / language / "LC_MESSAGES" / "messages.po").open("rb") as source:
        catalogue = {message.id: message for message in read_po(source) if message.id}
    assert set(messages()) == set(catalogue), "run scripts/translations"
    for message in catalogue.values():
        pairs = (
            zip(message.id, message.string, strict=True)
            if message.pluralizable
            else [(message.id, message.string)]
        )
        for english, translated in pairs:
            assert translated, english
            assert (message.fuzzy, figures(translated)) == (False, figures(english)), english


def test_no_template_holds_words_of_its_own():
    """Whatever is not inside a tag of Jinja's or HTML's would reach every phone in English."""
    bare = {}
    for path in (ROOT / "templates").rglob("*.html"):
        html = re.sub(r"(?s){#.*?#}|{%.*?%}|{{.*?}}", "", path.read_text("utf-8"))
        labels = re.findall(r'(?:aria-label|placeholder|alt|title)="([^"]*)"', html)
        text = re.sub(r'(?s)<.*?>|&\w+;|[\w-]+="[^"]*"', " ", html)
        if words := set(re.findall(r"[A-Za-z]{2,}", " ".join([text, *labels]))) - UNTRANSLATED:
            bare[path.name] = words
    assert bare == {}


def test_no_message_hides_in_an_f_string():
    """Before Python 3.12, Babel does not look inside them."""
    for path in (ROOT / "views").rglob("*.py"):
        strings = (
            node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.JoinedStr)
        )
        for call in (node for string in strings for node in ast.walk(string) if isinstance(node, ast.Call)):
            translates = getattr(call.func, "id", "") in ("_", "ngettext")
            assert not (translates and isinstance(call.args[0], ast.Constant)), f"{path.name}:{call.lineno}"


def test_a_place_in_a_large_field_has_its_english_ending():
    assert list(map(ordinal, (1, 4, 11, 21, 22, 113))) == ["1st", "4th", "11th", "21st", "22nd", "113th"]
