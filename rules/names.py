"""Comparing names: whether two are the same, and whether they only look alike."""

import re
import unicodedata
from functools import lru_cache

_PLAIN = str.maketrans({"ø": "o", "æ": "a", "ß": "s", "ł": "l", "đ": "d", "ð": "d"})


def normalised(name: str) -> str:
    """A name without differences of case, spacing or Unicode form."""
    if name.isascii():
        return " ".join(name.lower().split())
    visible = "".join(letter for letter in name if unicodedata.category(letter) != "Cf")
    caseless = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", visible).casefold())
    return " ".join(caseless.replace("’", "'").split())


def comparable_route(route: str) -> str:
    """A route's normalised name without its spaces, so that "J0 - J4" and "j0-j4" share one record."""
    return normalised(route).replace(" ", "")


def letters(name: str) -> str:
    """A normalised name without spaces or punctuation, for comparing the titles of games and races."""
    return "".join(filter(str.isalnum, normalised(name))) or normalised(name)


@lru_cache(4096)
def skeleton(name: str) -> str:
    """A rough form of a name, equal for Søren, Soren and Soeren, and for Anna and Ana.

    A match is only a reason to ask whether two names are one person's.
    """
    unmarked = (
        letter
        for letter in unicodedata.normalize("NFKD", normalised(name))
        if not unicodedata.combining(letter)
    )
    plain = letters("".join(unmarked).translate(_PLAIN))
    return re.sub(r"(.)\1+", r"\1", re.sub(r"(?<=[aou])e", "", plain))
