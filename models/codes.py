"""The short code that people type to find a table."""

import re
import secrets
from urllib.parse import unquote

from rules.names import normalised

# No 0 or O, 1, I or L, 2 or Z, 5 or S, 8 or B, U or V.
ALPHABET = "34679ACDEFGHJKMNPQRTWXY"
LENGTH = 6


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def read_code(typed: str) -> str:
    """Any case and spacing. What cannot be a code gives one that no table has."""
    code = re.sub(r"[\s.\-_]", "", typed).upper()
    return code if re.fullmatch(rf"[A-Z0-9]{{{LENGTH}}}", code) else ""


def find_code(pasted: str) -> str:
    """The code in one of the app's links, whatever stands around it. Any other text is read as a code."""
    text = normalised(unquote(pasted))
    link = re.search(rf"/[tcn]/((?: ?[a-z0-9]){{{LENGTH}}})(?![a-z0-9])", text)
    return read_code(link[1] if link else text)
