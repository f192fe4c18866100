"""A whole copy of a SQLite database, which may be in use."""

import os
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path

#: In the header of a file that `--backup` wrote, as SQLite's application id.
BACKUP_MARK = int.from_bytes(b"CoDB")


def copy_database(source: Path, target: Path, *, as_a_backup: bool = False) -> None:
    """`target` is either replaced by the whole copy, or left as it was. A backup is checked and marked."""
    handle, name = tempfile.mkstemp(prefix=f".{target.name[:40]}-", suffix=".part", dir=target.parent)
    draft = Path(name)
    try:
        with open(handle, "wb") as file:
            _write(source, draft, as_a_backup)
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
    _flush(target.parent)


def open_to_read(path: Path) -> sqlite3.Connection:
    """It never creates the database, and leaves its files as it found them."""
    path = path.resolve()
    # On closing, a writer would move a crashed server's log into the file. A reader would leave a new log.
    mode = "ro" if Path(f"{path}-wal").exists() else "rw"
    return sqlite3.connect(f"{path.as_uri()}?mode={mode}", uri=True)


def _write(source: Path, draft: Path, as_a_backup: bool) -> None:
    with closing(open_to_read(source)) as live, closing(sqlite3.connect(draft)) as copy:
        # `backup` would wait for a lock for ever. This read gives up, or else holds one moment for it.
        live.execute("BEGIN")
        live.execute("SELECT count(*) FROM sqlite_master").fetchone()
        copy.execute("PRAGMA journal_mode=OFF")
        live.backup(copy)
    with closing(sqlite3.connect(draft)) as copy:
        # The copy stays one file, whoever opens it.
        copy.execute("PRAGMA journal_mode=DELETE")
        if as_a_backup:
            if copy.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                raise sqlite3.DatabaseError("the database is damaged")
            copy.execute(f"PRAGMA application_id={BACKUP_MARK}")


def _flush(folder: Path) -> None:
    """Makes the new name outlast a power cut. Windows cannot open a folder."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
