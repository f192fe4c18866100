"""The demo's data folder. It goes when the demo stops, or at a later start if the demo was killed."""

import os
import shutil
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

PREFIX = "codriver-demo-"
#: A running demo locks this file. SQLite's locks work on every system, and end with their process.
LOCK = "running"


@contextmanager
def folder() -> Iterator[Path]:
    path = Path(tempfile.mkdtemp(prefix=PREFIX))
    try:
        with closing(sqlite3.connect(path / LOCK)) as lock:
            lock.execute("PRAGMA locking_mode=EXCLUSIVE")
            # The file is empty until this write, which takes the lock and keeps it.
            lock.execute("PRAGMA user_version=1")
            yield path
    finally:
        shutil.rmtree(path, ignore_errors=True)


def sweep() -> None:
    """Delete this user's folders whose demos no longer run."""
    with suppress(OSError):
        for path in Path(tempfile.gettempdir()).glob(f"{PREFIX}*"):
            if _is_abandoned(path):
                shutil.rmtree(path, ignore_errors=True)


def _is_abandoned(path: Path) -> bool:
    with suppress(OSError, sqlite3.Error):
        mine = sys.platform == "win32" or path.lstat().st_uid == os.getuid()
        # A demo that is just starting has yet to take its lock.
        if mine and (path / LOCK).stat().st_size:
            with closing(sqlite3.connect(f"{(path / LOCK).as_uri()}?mode=rw", uri=True, timeout=0)) as lock:
                return bool(lock.execute("PRAGMA user_version").fetchone()[0])
    return False
