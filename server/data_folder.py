"""The data folder: the database, the secret, the passphrase and the port used last."""

import os
import secrets
from contextlib import suppress
from pathlib import Path

import platformdirs
from sqlalchemy import URL

from models.database.connection import CannotOpen, is_empty

DEFAULT_PORT = 8000
#: The letters of a made-up passphrase. None looks like another letter or a digit.
EASY_LETTERS = "abcdefghjkmnpqrstuvwxyz"


def default_folder() -> Path:
    return platformdirs.user_data_path("codriver", appauthor=False)


def database_path(folder: Path) -> Path:
    return folder.resolve() / "codriver.sqlite3"


def database_url(folder: Path) -> URL:
    path = database_path(folder)
    # SQLite would take an empty file for a new database, and delete a write-ahead log beside it.
    if is_empty(path):
        raise CannotOpen(f"{path} is empty: put a copy in its place, or delete it to start with no tables.")
    return URL.create("sqlite", database=str(path))


def secret(folder: Path) -> str:
    return _made_once(folder / "secret", secrets.token_hex(32), "the owner gets a new link")


def passphrase(folder: Path) -> str:
    """The passphrase that the server makes for itself. It is easy to type on a phone."""
    groups = ("".join(secrets.choice(EASY_LETTERS) for _ in range(4)) for _ in range(3))
    return _made_once(folder / "passphrase", "-".join(groups), "Codriver makes a new passphrase")


def _made_once(path: Path, new: str, if_deleted: str) -> str:
    if not path.exists() or not path.read_bytes().strip():
        draft = path.with_name(f"{path.name}-{os.getpid()}")
        draft.touch(mode=0o600)
        draft.write_text(new)
        draft.replace(path)
    try:
        return path.read_text("utf-8-sig").strip()
    except UnicodeDecodeError:
        raise CannotOpen(f"{path} is not UTF-8 text: delete it, and {if_deleted}.") from None


def last_port(folder: Path) -> int:
    """A phone's bookmarks and waiting taps belong to the address, so the same port is worth having again."""
    with suppress(OSError, ValueError):
        if 0 < (port := int((folder / "port").read_text())) < 2**16:
            return port
    return DEFAULT_PORT


def keep_port(folder: Path, port: int) -> None:
    with suppress(OSError):
        (folder / "port").write_text(str(port))
