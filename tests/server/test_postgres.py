import json
import os
import shutil
import signal
import sqlite3
import subprocess
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path

import psycopg
import pytest
from alembic.operations import Operations
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import create_engine

from models.database import notify
from models.database.schema import MIGRATIONS
from rules.colours import COLOURS
from tests import programs
from tests.club import EXAMPLE, Keeper
from tests.running import Server, missing, reserved_port, until
from tests.server.following import Following
from tests.web.nights import played
from tests.web.storage.test_storage import STORED


class Postgres:
    def __init__(self, programs, folder, port):
        self.programs, self.folder, self.port = programs, folder, port
        # PostgreSQL will not run as root.
        self.how = {"user": "nobody" if os.geteuid() == 0 else None, "cwd": folder}
        self.how |= {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        if self.how["user"]:
            shutil.chown(folder, "nobody")
        self.url = f"postgresql://codriver:pit%20lane%2B%40@127.0.0.1:{self.port}/postgres"
        options = ["-U", "codriver", "-A", "password", "-E", "UTF8", "--locale=C", "--no-sync"]
        with tempfile.NamedTemporaryFile("w", buffering=1) as password:
            password.write("pit lane+@\n")
            os.chmod(password.name, 0o644)
            subprocess.run(
                [programs / "initdb", "-D", folder, "--pwfile", password.name, *options],
                check=True,
                **self.how,
            )

    def start(self):
        options = ["-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        self.process = subprocess.Popen([self.programs / "postgres", "-D", self.folder, *options], **self.how)
        until(lambda: self.ask("SELECT 1"))

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        self.process.wait(30)

    def ask(self, query):
        try:
            with psycopg.connect(self.url, autocommit=True) as connection:
                return connection.execute(query).fetchall()
        except psycopg.OperationalError:
            return None

    def listeners(self):
        return {pid for (pid,) in self.ask("SELECT pid FROM pg_stat_activity WHERE query LIKE 'LISTEN%'")}


@pytest.fixture
def postgres():
    with tempfile.TemporaryDirectory() as folder, reserved_port() as port:
        database = Postgres(programs.postgres() or missing("PostgreSQL"), Path(folder), port)
        database.start()
        yield database
        database.stop()


@pytest.fixture
def two_servers(postgres, tmp_path):
    """They start at the same moment, on an empty database."""
    with ExitStack() as stack, ThreadPoolExecutor(2) as pool:
        servers = [Server(tmp_path / name, "--database-url", postgres.url) for name in ("one", "two")]
        yield list(pool.map(stack.enter_context, servers))


def test_two_processes_serve_one_table_and_recover_from_a_restart_of_the_database(postgres, two_servers):
    host = two_servers[0].phone().open(edition="dirt")
    drivers = [two_servers[at % 2].phone(host.code).join(colour) for at, colour in enumerate(COLOURS[:6])]
    streams = [Following(driver) for driver in drivers]
    entry = host.log("start")["entry"]
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda driver: [driver.log("turn", gear=3) for _ in range(10)], drivers))
    assert [stream.wait_for_entry(entry + 60).count("<b>5:00</b>") for stream in streams] == [6] * 6

    assert until(lambda: len(postgres.listeners()) == 2)
    postgres.stop()
    assert drivers[0].refusal("turn", id="once", gear=1) == (503, "unavailable")
    postgres.start()
    assert until(lambda: len(postgres.listeners()) == 2)
    with psycopg.connect(postgres.url, autocommit=True) as listener:
        listener.execute("LISTEN codriver")
        entry = drivers[0].log("turn", id="once", gear=1)["entry"]
        assert [notice.payload for notice in listener.notifies(timeout=20, stop_after=1)] == [host.code]
    assert drivers[1].log("turn", car="red", id="once", gear=1)["entry"] == entry
    assert all("5:50" in stream.wait_for_entry(entry) for stream in streams)

    other = played("heat", two_servers[0].phone())
    assert two_servers[1].phone(other.code).state["cars"] == other.state["cars"]
    assert other.code in other.client.get("/").text


def test_the_owners_page_finds_records_empty_tables_and_damage(postgres, tmp_path):
    with Server(tmp_path / "data", "--database-url", postgres.url) as server:
        owner = server.phone()
        played("heat", owner).client.post("/import", content=owner.page("/export.json").content)
        damaged, empty = played("rallyman", owner).code, owner.open().code
        postgres.ask(
            "UPDATE entries SET record = replace(record::text, 'seconds', 'secondz')::json RETURNING 1"
        )
        server.kill()
        server.start()
        owner.client.get(server.owner_path)
        assert owner.client.post("/owner/empty-tables/delete").status_code == 303
        page = owner.client.get("/owner").text
        assert (page.count("Damaged, and"), "Podiums" in page, empty in page) == (1, True, False)
        assert "secondz" in owner.client.get(f"/t/{damaged}/export.json").text


def test_a_notice_wakes_a_listener_again_after_its_connection_is_cut(postgres):
    woken, stop = [], threading.Event()
    engine = create_engine(postgres.url.replace("postgresql", "postgresql+psycopg", 1))
    threading.Thread(target=notify.listen, args=(engine, woken.append, stop), daemon=True).start()
    (first,) = until(postgres.listeners)
    postgres.ask(f"SELECT pg_terminate_backend({first})")
    until(lambda: postgres.listeners() - {first})
    until(lambda: postgres.ask("SELECT pg_notify('codriver', 'KXQ7MA')") and woken)
    stop.set()
    assert woken[0] == "KXQ7MA"


def test_a_database_of_the_first_release_gets_clubs_that_two_processes_share(postgres, tmp_path):
    engine = create_engine(postgres.url.replace("postgresql", "postgresql+psycopg", 1))
    first = ScriptDirectory(str(MIGRATIONS)).get_revision("0001").module
    with engine.begin() as connection, Operations.context(MigrationContext.configure(connection)):
        first.upgrade()
        connection.exec_driver_sql(
            "CREATE TABLE alembic_version AS SELECT '0001'::varchar(32) AS version_num"
        )
        with closing(sqlite3.connect(shutil.copy(STORED[0] / "codriver.sqlite3", tmp_path))) as stored:
            for name in ("tables", "entries", "seats"):
                for row in stored.execute(f"SELECT * FROM {name}"):
                    values = [None if value is None else str(value) for value in row]
                    connection.connection.execute(
                        f"INSERT INTO {name} VALUES ({','.join(['%s'] * len(row))})", values
                    )
    engine.dispose()
    expected = json.loads((STORED[0] / "expected.json").read_text("utf-8"))
    with ExitStack() as stack:
        phones = [
            stack.enter_context(Server(tmp_path / n, "--database-url", postgres.url)).phone() for n in "ab"
        ]
        for phone in phones:
            phone.client.cookies.set("phone", expected["host_cookie"])
        club = Keeper(phones[0]).with_the_example()
        other = Keeper(phones[1], club.code)
        for state in expected["states"].values():
            other.do("tables", table=state["code"])
        before = len(club.places)
        assert before > len(EXAMPLE)
        club.table().join("red").log("result", order=["red"])
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda at: (club, other)[at % 2].enter({f"N{at}": 1}, "2020-01-01"), range(12)))
        assert (len(club.places), other.state["results"]) == (before + 13, club.state["results"])
        assert other.standings == [("Anna", 15, 1), ("Bo", 15, 2), ("Cleo", 13, 3)]


def test_a_database_in_sql_ascii_keeps_long_names_in_any_script(postgres, tmp_path):
    with psycopg.connect(postgres.url, autocommit=True) as connection:
        connection.execute("CREATE DATABASE plain ENCODING 'SQL_ASCII' TEMPLATE template0")
    with Server(
        tmp_path / "data", "--database-url", postgres.url.removesuffix("postgres") + "plain"
    ) as server:
        host, name = server.phone().open().join("red", "Иван"), "Ø" * 40
        club = Keeper(host)
        club.do("name", name=name)
        server.kill()
        server.start()
        assert (host.state["cars"]["red"]["name"], club.state["name"]) == ("Иван", name)
