import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import event

from models import db
from models.database.connection import CannotOpen
from models.database.schema import MIGRATIONS
from models.table.play import played
from models.table.store import store
from tests.phone import JSON, Phone

NIGHTS = Path(__file__).parents[2] / "nights"
STORED = sorted(path for path in NIGHTS.iterdir() if path.is_dir())


def assert_holds(now, then):
    """A later release may add keys, but every stored one must keep its value."""
    if isinstance(then, dict):
        for key, value in then.items():
            assert_holds(now[key], value)
    elif isinstance(then, list):
        for one, was in zip(now, then, strict=True):
            assert_holds(one, was)
    else:
        assert now == then


@pytest.mark.parametrize("stored", STORED, ids=lambda path: path.name)
def test_what_a_release_stored_opens_with_the_same_results_and_seats(stored, make_app, tmp_path):
    (tmp_path / "data").mkdir()
    shutil.copy(stored / "codriver.sqlite3", tmp_path / "data")
    expected, client = json.loads((stored / "expected.json").read_text("utf-8")), make_app().test_client()
    client.set_cookie("phone", expected["host_cookie"])
    for name, state in expected["states"].items():
        table = Phone(client, state.pop("code"))
        assert_holds(table.state, state)
        assert table.state["you"]["host"]
        assert {table.page(path).status_code for path in ("", "/log", "/results", "/screen")} == {200}
        assert_holds(
            client.post("/import", data=(stored / f"{name}.json").read_bytes(), headers=JSON).json, state
        )


@pytest.mark.parametrize("is_new", [True, False])
def test_a_new_and_a_migrated_database_have_the_models_schema(make_app, tmp_path, is_new):
    (tmp_path / "data").mkdir()
    if not is_new:
        shutil.copy(STORED[0] / "codriver.sqlite3", tmp_path / "data")
    with make_app().app_context(), db.engine.connect() as connection:
        migrations = MigrationContext.configure(connection)
        assert compare_metadata(migrations, db.metadata) == []
        assert migrations.get_current_revision() == ScriptDirectory(MIGRATIONS).get_current_head()
        pragmas = [
            connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in ("journal_mode", "synchronous")
        ]
    assert pragmas == ["wal", 2]


def next_release(tmp_path, upgrade):
    folder = shutil.copytree(MIGRATIONS, tmp_path / "migrations")
    head = max((folder / "versions").glob("*.py")).name[:4]
    script = ["from alembic import op", 'revision = "9999"', f'down_revision = "{head}"', "def upgrade():"]
    (folder / "versions" / "9999_next.py").write_text("\n".join([*script, f"    {upgrade}"]))
    return folder


def test_an_upgrade_backs_up_first_and_the_older_release_then_refuses_the_file(anna, make_app, tmp_path):
    rebuild = 'with op.batch_alter_table("tables", recreate="always"): pass'
    upgraded = make_app(MIGRATIONS=next_release(tmp_path, rebuild))
    assert Phone(upgraded.test_client(), anna.code).state["cars"]["red"]["name"] == "Anna"
    (backup,) = (tmp_path / "data").glob("codriver-backup-*.sqlite3")
    with closing(sqlite3.connect(backup)) as copy:
        assert copy.execute("SELECT count(*) FROM entries").fetchone() == (1,)
        assert copy.execute("SELECT * FROM alembic_version").fetchone() != ("9999",)
    stored = [tmp_path / "data" / name for name in ("codriver.sqlite3", "codriver.sqlite3-wal")]
    before = [path.read_bytes() for path in stored]
    with pytest.raises(CannotOpen, match="newer Codriver"):
        make_app()
    assert [path.read_bytes() for path in stored] == before


def test_a_migration_that_fails_changes_nothing(anna, make_app, tmp_path):
    with pytest.raises(CannotOpen):
        make_app(MIGRATIONS=next_release(tmp_path, 'op.drop_table("seats"); op.drop_table("nothing")'))
    assert Phone(make_app().test_client(), anna.code).state["entry"] == 1


def test_a_locked_database_says_so_and_the_retry_counts_once(make_app, tmp_path, monkeypatch):
    monkeypatch.setattr("models.database.connection.BUSY_SECONDS", 0.05)
    host = Phone(make_app().test_client()).open().join("red")
    host.log("start")
    with closing(sqlite3.connect(tmp_path / "data" / "codriver.sqlite3")) as other:
        other.execute("BEGIN IMMEDIATE")
        refused = host.send("turn", id="once", gear=3)
        assert (refused.status_code, "server is busy" in refused.json["message"]) == (503, True)
        assert host.car["turns"] == 0
    assert [host.log("turn", id="once", gear=3)["cars"]["red"]["turns"] for _ in range(2)] == [1, 1]


def test_a_full_disk_says_so_and_the_retry_counts_once(app, anna, started):
    def no_room(connection, *_):
        connection.execute("PRAGMA max_page_count=1")

    with app.app_context():
        engine = db.engine
    event.listen(engine, "checkout", no_room)
    number, refused = next(
        (number, reply)
        for number in range(500)
        if (reply := anna.send("turn", id=str(number), gear=3)).status_code != 200
    )
    assert (refused.status_code, "disk is full" in refused.json["message"], anna.car["turns"]) == (
        503,
        True,
        number,
    )
    event.remove(engine, "checkout", no_room)
    engine.dispose()
    assert [anna.log("turn", id=str(number), gear=3)["cars"]["red"]["turns"] for _ in range(2)] == [
        number + 1
    ] * 2


def test_the_loser_of_a_race_between_processes_decides_again(app, make_app, host, started):
    elsewhere, attempts = Phone(make_app().test_client(), host.code), []
    elsewhere.client.set_cookie("phone", host.client.get_cookie("phone").value)

    def edit(table):
        attempts.append(table.game_log.latest)
        if len(attempts) == 1:
            elsewhere.log("turn", car="blue", gear=1)
        phone = next(key for key, seat in table.seats.items() if seat.host)
        return played(table, phone, {"kind": "turn", "car": "red", "gear": 2})

    with app.app_context():
        store().change(host.code, edit)
    assert attempts == [3, 4]
    assert [car["total"] for car in elsewhere.state["cars"].values()] == [40, 50]


def test_the_cache_is_bounded_and_an_evicted_table_reads_the_same(app, anna, started, phone, monkeypatch):
    monkeypatch.setattr("models.table.store.CACHED_TABLES", 2)
    before = anna.log("turn", gear=4)
    for _ in range(3):
        phone().open()
    assert anna.code not in app.extensions["store"]._cache
    assert anna.state == before


def test_a_code_that_another_process_gives_out_again_is_a_new_table(anna, make_app, monkeypatch):
    other = make_app()
    with other.app_context():
        store().delete(anna.code)
    monkeypatch.setattr("models.codes.new_code", lambda: anna.code)
    Phone(other.test_client()).open("heat").join("blue")
    assert anna.refusal("rename", car="red", name="Ann") == (422, "invalid")
    assert (anna.state["game"], list(anna.state["cars"])) == ("heat", ["blue"])


def test_a_track_that_the_first_release_saved_is_still_on_offer(make_app, tmp_path):
    (tmp_path / "data").mkdir()
    track = {"id": "own-1", "name": "Old board", "box": "", "spaces": 40, "laps": 2, "heat": 6, "stress": 3}
    track |= {"corners": [{"after": 9, "limit": 4}], "flooded": [], "tunnels": []}
    with (
        closing(sqlite3.connect(shutil.copy(STORED[0] / "codriver.sqlite3", tmp_path / "data"))) as stored,
        stored,
    ):
        stored.execute("INSERT INTO tracks VALUES ('own-1', 'a phone', 1, ?)", [json.dumps(track)])
    assert "Old board" in make_app().test_client().get("/heat/new").text
