"""LISTEN and NOTIFY, with which processes that share a PostgreSQL database report changed tables."""

import logging
import threading
from collections.abc import Callable
from typing import Any

from sqlalchemy import Connection, Engine, func, select

CHANNEL = "codriver"
QUIET_SECONDS = 1
log = logging.getLogger(__name__)


def announce(connection: Connection, code: str) -> None:
    """Tell the other processes that a table has changed. PostgreSQL sends this only on commit."""
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_notify(CHANNEL, code)))


def listen(engine: Engine, wake: Callable[[str], None], stop: threading.Event) -> None:
    """Call `wake` with each changed table's code until `stop` is set. A lost connection is opened again."""
    import psycopg

    _positional, given = engine.dialect.create_connect_args(engine.url)
    options: dict[str, Any] = {"connect_timeout": 5, "keepalives_idle": 10, **given}
    while not stop.is_set():
        try:
            with psycopg.connect(autocommit=True, **options) as connection:
                connection.execute(f"LISTEN {CHANNEL}")
                while not stop.is_set():
                    for notice in connection.notifies(timeout=QUIET_SECONDS):
                        wake(notice.payload)
        except psycopg.Error as error:
            log.warning("Lost the connection that listens for changes: %s", error)
            stop.wait(QUIET_SECONDS)
