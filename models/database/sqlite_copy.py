"""Making a consistent copy of an SQLite database, even while it is in use."""

import os
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path

#: The application id in the header of a file that `--backup` wrote.
BACKUP_MARK = int.from_bytes(b"CoDB")


def copy_database(source: Path, target: Path, *, as_a_backup: bool = False) -> None:
    """Copy `source` to `target`, which is either replaced completely or left as it was.

    With `as_a_backup`, the copy's integrity is checked and it gets `BACKUP_MARK`.
    """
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
    """Open a database without creating it, and without changing, adding or removing any of its files."""
    path = path.resolve()
    # On closing, a read-write connection would move a crashed server's write-ahead log into the file. Where
    # there is no such log, a read-only connection would leave a new one behind.
    mode = "ro" if Path(f"{path}-wal").exists() else "rw"
    return sqlite3.connect(f"{path.as_uri()}?mode={mode}", uri=True)


def _write(source: Path, draft: Path, as_a_backup: bool) -> None:
    with closing(open_to_read(source)) as live, closing(sqlite3.connect(draft)) as copy:
        # `backup` would wait for a lock for ever. This read either times out, or holds a snapshot for it.
        live.execute("BEGIN")
        live.execute("SELECT count(*) FROM sqlite_master").fetchone()
        copy.execute("PRAGMA journal_mode=OFF")
        live.backup(copy)
    with closing(sqlite3.connect(draft)) as copy:
        # Without a write-ahead log, the copy stays a single file whoever opens it.
        copy.execute("PRAGMA journal_mode=DELETE")
        if as_a_backup:
            if copy.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                raise sqlite3.DatabaseError("the database is damaged")
            copy.execute(f"PRAGMA application_id={BACKUP_MARK}")


def _flush(folder: Path) -> None:
    """Sync a folder, so that a rename in it survives a power cut. On Windows this does nothing."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
