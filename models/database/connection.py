"""Opening and closing the database, and its connections."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from flask import Flask, current_app
from sqlalchemy import URL, Connection, Engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError, InterfaceError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from models.database.rows import db
from models.database.schema import TooNew, bring_up_to_date
from models.database.sqlite_copy import BACKUP_MARK
from rules.refusal import Unavailable

BUSY_SECONDS = 3
CHECKPOINT_SECONDS = 1
WRONG_URL = "The database URL must start with sqlite:/// or postgresql://"


class CannotOpen(Exception):
    """The database cannot be opened. The message is shown to whoever started the server."""


def open_database(app: Flask) -> None:
    """Connect the app to its database, and create or migrate the schema. Raises `CannotOpen`."""
    try:
        url = read_url(app.config["SQLALCHEMY_DATABASE_URI"])
        sqlite = url.get_backend_name() == "sqlite"
        if sqlite and is_empty(Path(str(url.database))):
            app.logger.warning(
                "The database file %s is empty, so Codriver starts with no tables.", url.database
            )
        # From a database in SQL_ASCII, psycopg would give bytes for text.
        postgres = {"connect_timeout": BUSY_SECONDS, "client_encoding": "utf8"}
        options = {
            "connect_args": {"timeout": BUSY_SECONDS} if sqlite else postgres,
            "pool_pre_ping": not sqlite,
        }
        app.config.update(SQLALCHEMY_DATABASE_URI=url, SQLALCHEMY_ENGINE_OPTIONS=options)
        db.init_app(app)
        with app.app_context():
            if sqlite:
                event.listen(db.engine, "connect", _configure)
            bring_up_to_date(app)
            if sqlite:
                _prepare_file()
    except TooNew:
        with app.app_context():
            db.engine.dispose()
        raise CannotOpen(
            "This database was written by a newer Codriver and has not been touched. Upgrade Codriver."
        ) from None
    except ModuleNotFoundError as error:
        raise CannotOpen("PostgreSQL needs the psycopg package: pip install 'psycopg[binary]'") from error
    except (ArgumentError, ValueError) as error:
        raise CannotOpen(WRONG_URL) from error
    except (DBAPIError, sqlite3.Error, OSError) as error:
        raise CannotOpen(f"The database cannot be opened: {getattr(error, 'orig', error)}") from error


@contextmanager
def checkpointing(app: Flask) -> Iterator[None]:
    """While the block runs, move SQLite's write-ahead log into the database file every second.

    After a crash or a power cut, the file then holds all but the latest writes even without its log.
    """

    def checkpoint(engine: Engine) -> None:
        while engine.dialect.name == "sqlite" and not stop.wait(CHECKPOINT_SECONDS):
            # A passive checkpoint blocks no tap. Whatever it cannot move is moved by the next one.
            with suppress(DBAPIError, PoolTimeout), engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)")

    stop = threading.Event()
    with app.app_context():
        thread = threading.Thread(target=checkpoint, args=(db.engine,))
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def close_database(app: Flask) -> None:
    """Close all connections, after moving SQLite's write-ahead log into the database file."""
    with app.app_context():
        if db.engine.dialect.name == "sqlite":
            try:
                with db.engine.connect() as connection:
                    connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
            except DBAPIError as error:
                app.logger.warning("Keep the -wal file with the database: %s", error.orig)
        db.engine.dispose()


def is_empty(path: Path) -> bool:
    return path.is_file() and not path.stat().st_size


@contextmanager
def connected() -> Iterator[Connection]:
    """A connection for one short piece of work. A database failure that may pass raises `Unavailable`."""
    try:
        with db.engine.connect() as connection:
            yield connection
    except (OperationalError, InterfaceError) as error:
        current_app.logger.warning("The database failed: %s", error.orig)
        cause = str(error.orig).lower()
        disk = any(sign in cause for sign in ("full", "disk", "no space", "readonly"))
        raise Unavailable("storage_full" if disk else "storage_busy") from error


def read_url(given: str | URL) -> URL:
    """A database URL with its driver named and its path made absolute. Raises `ArgumentError`."""
    url = make_url(given)
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite":
        raise ArgumentError("unsupported database")
    # Flask-SQLAlchemy would put a relative path under its own instance folder.
    on_disk = url.database and url.database != ":memory:"
    return url.set(database=str(Path(str(url.database)).resolve())) if on_disk else url


def _configure(connection: Any, _record: object) -> None:
    # One bad byte would otherwise fail the whole query, as if the database were out of reach.
    connection.text_factory = lambda stored: stored.decode(errors="replace")
    connection.execute("PRAGMA synchronous=FULL")
    connection.execute("PRAGMA foreign_keys=ON")
    # `Store` caches the game tables, so each connection needs only a small page cache.
    connection.execute("PRAGMA cache_size=-256")


def _prepare_file() -> None:
    with db.engine.connect() as connection:
        connection.exec_driver_sql("PRAGMA journal_mode=WAL")
        # A restored backup loses its mark, so that `--backup` will never overwrite it.
        if connection.exec_driver_sql("PRAGMA application_id").scalar() == BACKUP_MARK:
            connection.exec_driver_sql("PRAGMA application_id=0")
