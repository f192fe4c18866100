"""The six-character codes that people type to find a table, a club or a club night."""

import re
import secrets
from urllib.parse import unquote

from rules.names import normalised

# Characters that are easily confused are left out: 0 and O, 1, I and L, 2 and Z, 5 and S, 8 and B, U and V.
ALPHABET = "34679ACDEFGHJKMNPQRTWXY"
LENGTH = 6


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def read_code(typed: str) -> str:
    """A code in its stored form, however it was cased or spaced. Text that cannot be a code gives ""."""
    code = re.sub(r"[\s.\-_]", "", typed).upper()
    return code if re.fullmatch(rf"[A-Z0-9]{{{LENGTH}}}", code) else ""


def find_code(pasted: str) -> str:
    """The code in one of the app's links, whatever stands around it. Any other text is read as a code."""
    text = normalised(unquote(pasted))
    link = re.search(rf"/[tcn]/((?: ?[a-z0-9]){{{LENGTH}}})(?![a-z0-9])", text)
    return read_code(link[1] if link else text)
