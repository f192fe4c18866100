"""`--backup`: finding the database, and refusing a path where its copy would do harm."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy.exc import ArgumentError

from models.database.connection import WRONG_URL, is_empty, read_url
from models.database.sqlite_copy import BACKUP_MARK, copy_database, open_to_read
from server import data_folder

#: SQLite keeps these beside a database that is open, and applies them to whatever file has its name.
SIDE_FILES = ("-wal", "-shm", "-journal")
#: The bytes of a SQLite file's header that hold its application id, which we use to mark backups.
APPLICATION_ID = slice(68, 72)


class NoBackup(Exception):
    """No backup was made. The message is printed in the terminal."""


def write(home: Path, database_url: str | None, name: str) -> str:
    """Copy the database to the file of that name, and say what was done."""
    try:
        source = _source(home, database_url)
        target = _target(name, source, home)
    except (OSError, sqlite3.Error) as error:
        raise NoBackup(f"A file cannot be read: {error}") from error
    try:
        copy_database(source, target, as_a_backup=True)
    except OSError as error:
        raise NoBackup(f"{target} cannot be written: {error.strerror}.") from error
    except sqlite3.Error as error:
        raise NoBackup(f"{source} cannot be copied to {target}: {error}.") from error
    return f"Copied {source} to {target}"


def _is_ours(path: Path) -> bool:
    with closing(open_to_read(path)) as database:
        names = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
    return names >= {"alembic_version", "tables", "entries", "seats"}


def _is_a_backup(path: Path) -> bool:
    """Only its header is read, since opening another program's database could change it."""
    with path.open("rb") as file:
        header = file.read(APPLICATION_ID.stop)
    return header.startswith(b"SQLite format 3") and int.from_bytes(header[APPLICATION_ID]) == BACKUP_MARK


def _source(home: Path, database_url: str | None) -> Path:
    path = data_folder.database_path(home)
    if database_url:
        try:
            url = read_url(database_url)
        except (ArgumentError, ValueError) as error:
            raise NoBackup(WRONG_URL) from error
        if url.get_backend_name() != "sqlite":
            raise NoBackup("--backup copies only SQLite. Use pg_dump for PostgreSQL.")
        path = Path(url.database or ":memory:")
    if not path.is_file() or is_empty(path):
        raise NoBackup(f"There is no database at {path}. Give the server's own --data-dir or --database-url.")
    try:
        ours = _is_ours(path)
    except sqlite3.Error as error:
        raise NoBackup(f"{path} cannot be read: {error}.") from error
    if not ours:
        raise NoBackup(f"{path} is not Codriver's database.")
    return path.resolve()


def _target(name: str, source: Path, home: Path) -> Path:
    target = Path(os.path.realpath(os.path.expanduser(name)))
    if target.is_dir() or name.endswith(("/", os.sep)):
        raise NoBackup(f"{target} is a folder. Give the name of a file.")
    if target.exists() and not target.is_file():
        raise NoBackup(f"{name} is not an ordinary file.")
    if target.exists() and target.samefile(source):
        raise NoBackup(f"{target} is the database itself.")
    own = [Path(f"{source}{ending}") for ending in SIDE_FILES]
    if target in (*own, *(home.resolve() / name for name in ("secret", "passphrase", "port"))):
        raise NoBackup(f"{target} is one of Codriver's own files.")
    for ending in SIDE_FILES:
        if os.path.exists(f"{target}{ending}"):
            raise NoBackup(f"{target} has a {ending} file beside it, so it may be a database in use.")
    # A backup that was restored there keeps its mark until that folder's server starts.
    if (
        target.exists()
        and target == data_folder.database_path(target.parent)
        and (target.parent / "secret").exists()
    ):
        raise NoBackup(f"{target} is another data folder's database. Give another name.")
    if target.exists() and not is_empty(target) and not _is_a_backup(target):
        raise NoBackup(
            f"{target} is there already and is not marked as a backup. Move it, or give another name."
        )
    return target
