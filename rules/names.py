"""When two names are one person's, and when they only look it."""

import re
import unicodedata
from functools import lru_cache

_PLAIN = str.maketrans({"ø": "o", "æ": "a", "ß": "s", "ł": "l", "đ": "d", "ð": "d"})


def normalised(name: str) -> str:
    """Equal whatever the case, the spacing or the Unicode form."""
    if name.isascii():
        return " ".join(name.lower().split())
    visible = "".join(letter for letter in name if unicodedata.category(letter) != "Cf")
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", visible).casefold())
    return " ".join(folded.replace("’", "'").split())


def letters(name: str) -> str:
    """Equal whatever the punctuation too. It tells games and races apart."""
    return "".join(filter(str.isalnum, normalised(name))) or normalised(name)


@lru_cache(4096)
def skeleton(name: str) -> str:
    """Equal for Søren, Soren and Soeren, and for Anna and Ana. It is only ever a reason to ask."""
    unmarked = (
        letter
        for letter in unicodedata.normalize("NFKD", normalised(name))
        if not unicodedata.combining(letter)
    )
    plain = letters("".join(unmarked).translate(_PLAIN))
    return re.sub(r"(.)\1+", r"\1", re.sub(r"(?<=[aou])e", "", plain))
