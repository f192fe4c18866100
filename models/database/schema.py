"""Creating the database's schema, or migrating it to this release's revision."""

import os
from pathlib import Path
from typing import Any

from flask import Flask
from sqlalchemy import Column, MetaData, PrimaryKeyConstraint, String, Table, insert, inspect, select

from models.database.rows import db, now
from models.database.sqlite_copy import copy_database

MIGRATIONS = Path(__file__).with_name("migrations")
#: Where Alembic keeps a database's revision.
_REVISION = Table(
    "alembic_version",
    MetaData(),
    Column("version_num", String(32)),
    PrimaryKeyConstraint("version_num", name="alembic_version_pkc"),
)


class TooNew(Exception):
    """A later release wrote the database."""


def bring_up_to_date(app: Flask) -> None:
    """Create or migrate the schema. An SQLite file is backed up first. Raises `TooNew`.

    Alembic takes 13 MB of memory, so it is loaded only when there is a migration to run.
    """
    folder, is_sqlite = Path(app.config.get("MIGRATIONS", MIGRATIONS)), db.engine.dialect.name == "sqlite"
    # Each migration's file name begins with its revision.
    known = sorted(path.name.partition("_")[0] for path in (folder / "versions").glob("*.py"))
    with db.engine.connect() as connection:
        stored = (
            connection.scalar(select(_REVISION)) if inspect(connection).has_table(_REVISION.name) else None
        )
    if stored and stored not in known:
        raise TooNew
    if is_sqlite and not stored:
        _create(known[-1])
    elif stored != known[-1]:
        from alembic import command

        if is_sqlite:
            path = Path(str(db.engine.url.database))
            name = f"{path.stem}-backup-{stored}-{now():%Y%m%d-%H%M%S}{path.suffix}"
            copy_database(path, path.with_name(name))
        command.upgrade(_with_alembic(app, folder).get_config(), "head")
    # The `flask db` commands need Alembic even when the schema is up to date.
    if os.environ.get("FLASK_RUN_FROM_CLI"):
        _with_alembic(app, folder)


def _create(revision: str) -> None:
    with db.engine.connect() as connection:
        # The SQLite driver opens no transaction for a schema, and another process may be making it too.
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        if not inspect(connection).has_table(_REVISION.name):
            db.metadata.create_all(connection, checkfirst=False)
            _REVISION.create(connection)
            connection.execute(insert(_REVISION).values(version_num=revision))
        connection.commit()


def _with_alembic(app: Flask, folder: Path) -> Any:
    from flask_migrate import Migrate

    # Alembic would take a per cent sign in the path for the start of a setting's name.
    return Migrate(app, db, directory=str(folder).replace("%", "%%"))
