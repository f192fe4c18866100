"""Opening the database: its connection settings, and bringing its schema up to date."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from alembic import command
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from flask import Flask
from flask_migrate import Migrate
from sqlalchemy import URL, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

from models.rows import db, now

MIGRATIONS = Path(__file__).with_name("migrations")
BUSY_SECONDS = 3


class CannotOpen(Exception):
    """The message is for whoever started the server."""


def open_database(app: Flask) -> None:
    try:
        url = _url(app.config["SQLALCHEMY_DATABASE_URI"])
        sqlite = url.get_backend_name() == "sqlite"
        options = {
            "connect_args": {"timeout" if sqlite else "connect_timeout": BUSY_SECONDS},
            "pool_pre_ping": not sqlite,
        }
        app.config.update(SQLALCHEMY_DATABASE_URI=url, SQLALCHEMY_ENGINE_OPTIONS=options)
        db.init_app(app)
        with app.app_context():
            if sqlite:
                event.listen(db.engine, "connect", _configure)
            _migrate(Migrate(app, db, directory=str(app.config.get("MIGRATIONS", MIGRATIONS))), sqlite)
    except ModuleNotFoundError as error:
        raise CannotOpen("PostgreSQL needs the psycopg package: pip install 'psycopg[binary]'") from error
    except ArgumentError as error:
        raise CannotOpen("The database URL must start with sqlite:/// or postgresql://") from error
    except (DBAPIError, sqlite3.Error, OSError) as error:
        raise CannotOpen(f"The database cannot be opened: {getattr(error, 'orig', error)}") from error


def _url(given: str | URL) -> URL:
    url = make_url(given)
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite":
        raise ArgumentError("unsupported database")
    # Flask-SQLAlchemy would put a relative path under its own instance folder.
    on_disk = url.database and url.database != ":memory:"
    return url.set(database=str(Path(str(url.database)).resolve())) if on_disk else url


def _configure(connection: Any, _record: object) -> None:
    connection.execute("PRAGMA synchronous=FULL")
    connection.execute("PRAGMA foreign_keys=ON")
    # Tables are cached as states, so each connection needs only a few pages of its own.
    connection.execute("PRAGMA cache_size=-256")


def _migrate(migrate: Migrate, sqlite: bool) -> None:
    config = migrate.get_config()
    scripts = ScriptDirectory.from_config(config)
    with db.engine.connect() as connection:
        stored = MigrationContext.configure(connection).get_current_revision()
    if stored and stored not in {script.revision for script in scripts.walk_revisions()}:
        db.engine.dispose()
        raise CannotOpen(
            "This database was written by a newer Codriver and has not been touched. Upgrade Codriver."
        )
    if stored != scripts.get_current_head():
        if sqlite and stored:
            _back_up(Path(str(db.engine.url.database)), stored)
        command.upgrade(config, "head")
    if sqlite:
        with db.engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")


def _back_up(path: Path, revision: str) -> None:
    """SQLite's own backup also takes what is still in the write-ahead log."""
    copy = path.with_name(f"{path.stem}-backup-{revision}-{now():%Y%m%d-%H%M%S}{path.suffix}")
    with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(copy)) as backup:
        source.backup(backup)
