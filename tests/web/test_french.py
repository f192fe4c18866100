"""The French catalogue keeps to the words that French players use, and to French typography."""

import re

import pytest
from babel.messages.pofile import read_po

from views.words.language import CATALOGUES

#: What a message says in English, and what it must then say in French.
GLOSSARY = {
    r"\bstages?\b": "spéciale",
    r"time cards?\b": "cartes? chrono",
    r"\b(gas|coast) di(c?e)\b": "dés? gaz",
    r"shortcut": "corde",
    r"outer line": "dérapage",
    r"\bflats?\b(?! out)": "crevaison",
    r"(?<!to )\bspare\b": "roue de secours",
    r"\bengines?\b": "moteur",
    r"\bcool": r"refroidi|refr\.",
    r"slipstream": "aspiration",
    r"\bsp(ins?|un)\b": "tête-à-queue",
}
#: Keys and notes that have no room for the word.
TOO_NARROW = {
    "Flat tyre",
    "engine full",
    "Save the stage time",
}
#: What a dictionary would give instead.
NOT_THEIRS = r"étape|raccourci|pneu (à )?plat|roue de rechange|sillage|toupie|accélérateur|chaleur"


@pytest.fixture(scope="module")
def pairs():
    with (CATALOGUES / "fr" / "LC_MESSAGES" / "messages.po").open("rb") as source:
        messages = [message for message in read_po(source) if message.id]
    return [
        (re.sub(r"%\(\w+\)[sd]", "#", english), french)
        for one in messages
        for english, french in (
            zip(one.id, one.string, strict=True) if one.pluralizable else [(one.id, one.string)]
        )
    ]


@pytest.mark.parametrize(("term", "word"), GLOSSARY.items(), ids=GLOSSARY.values())
def test_a_term_is_always_the_players_own_word(pairs, term, word):
    with_the_term = {
        english: french
        for english, french in pairs
        if re.search(term, english, re.IGNORECASE) and english not in TOO_NARROW
    }
    assert with_the_term
    assert [french for french in with_the_term.values() if not re.search(word, french, re.IGNORECASE)] == []


def test_no_message_has_a_dictionarys_word_for_a_term(pairs):
    assert [french for _english, french in pairs if re.search(NOT_THEIRS, french, re.IGNORECASE)] == []


def test_no_line_can_break_between_a_word_and_its_punctuation(pairs):
    assert [french for _english, french in pairs if re.search(r" [:;?!»]|« ", french)] == []
