import os
import resource
import shutil
import signal
import sqlite3
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest

from app import create_app, main
from models.database.connection import close_database
from tests.phone import Phone
from tests.running import CODRIVER, Server, until
from tests.server.test_manual import blocks

DATABASE = "codriver.sqlite3"


def back_up(folder, file, *options):
    main(["--data-dir", str(folder), "--database-url", "", "--backup", str(file), *options])


def rows(file, query):
    with closing(sqlite3.connect(file)) as database, database:
        return database.execute(query).fetchall()


def contents(folder):
    """Every reader writes to the -shm file, which is only an index of the log."""
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path: None if path.name.endswith("-shm") else path.read_bytes() for path in files}


@pytest.fixture
def data(tmp_path):
    """A stopped server's folder, with a good backup beside it."""
    folder = tmp_path / "50% #1?"
    app = create_app({"DATA_DIR": folder})
    Phone(app.test_client()).open().join("red")
    close_database(app)
    back_up(folder, tmp_path / "good")
    return folder


def test_a_backup_made_while_taps_arrive_is_whole_and_has_every_tap_confirmed_before_it(server, tmp_path):
    host = server.phone().open()
    drivers = [server.phone(host.code).join(colour) for colour in ("red", "blue")]
    host.log("start")
    confirmed, enough, copy = [], threading.Event(), tmp_path / "copies/copy"
    copy.parent.mkdir()

    def drive(driver):
        while not enough.is_set():
            confirmed.append(driver.log("turn", gear=5)["entry"])

    with ThreadPoolExecutor() as pool:
        driving = [pool.submit(drive, driver) for driver in drivers]
        try:
            for round_ in range(1, 6):
                until(lambda round_=round_: len(confirmed) > 10 * round_)
                latest = max(confirmed)
                back_up(server.folder, copy)
                assert rows(copy, "PRAGMA integrity_check") == [("ok",)]
                assert rows(copy, "SELECT count(*) FROM entries")[0][0] >= latest
        finally:
            enough.set()
    assert [driver.exception() for driver in driving] == [None, None]
    assert list(copy.parent.iterdir()) == [copy]
    assert (copy.stat().st_mode & 0o077, rows(copy, "PRAGMA journal_mode")) == (0, [("delete",)])


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL], ids=["stopped", "crashed"])
def test_a_backup_leaves_the_data_folder_as_it_was(server, tmp_path, how):
    server.phone().open().join("red")
    server.kill(how)
    before = contents(server.folder)
    back_up(server.folder, tmp_path / "copy")
    assert contents(server.folder) == before
    assert rows(tmp_path / "copy", "SELECT count(*) FROM entries") == [(1,)]


@pytest.mark.parametrize("revision", ["0001", "9999"])
def test_another_releases_database_is_copied_as_it_is(data, tmp_path, revision):
    rows(data / DATABASE, f"UPDATE alembic_version SET version_num = '{revision}'")
    before = contents(data)
    back_up(tmp_path / "unused", tmp_path / "good", "--database-url", f"sqlite:///{link_to(data, tmp_path)}")
    assert rows(tmp_path / "good", "SELECT * FROM alembic_version") == [(revision,)]
    assert (contents(data), (tmp_path / "unused").exists()) == (before, False)


def link_to(data, tmp_path):
    (tmp_path / "link").symlink_to(data / DATABASE)
    return tmp_path / "link"


def restore(folder, backup):
    (lines,) = (block for block in blocks("sh", "hosting.md") if 'cp "$backup"' in block)
    return subprocess.run(
        ["sh", "-c", lines], cwd=folder, env=os.environ | {"backup": str(backup)}
    ).returncode


def test_restoring_from_a_mistyped_name_changes_nothing(data, tmp_path):
    before = contents(data)
    assert (restore(data, tmp_path / "god"), contents(data)) == (1, before)


@pytest.mark.parametrize("elsewhere", [False, True], ids=["after a crash", "in a new folder"])
def test_a_backup_is_restored_as_the_manual_says(server, tmp_path, elsewhere):
    anna, owner, backup = server.phone().open().join("red"), server.owner_path, tmp_path / "my backup"
    anna.log("start")
    anna.log("turn", gear=3)
    command = [*CODRIVER, "--data-dir", server.folder, "--database-url", "", "--backup", backup]
    assert subprocess.check_output(command, text=True, timeout=60).endswith(f" to {backup}\n")
    anna.log("turn", gear=1)
    server.kill()
    assert (server.folder / f"{DATABASE}-wal").stat().st_size

    folder = tmp_path / "new" if elsewhere else server.folder
    folder.mkdir(exist_ok=True)
    assert restore(folder, backup) == 0
    with Server(folder, port=server.port) as restored:
        you = anna.state["you"]
        assert (anna.car["total"], you["cars"], you["host"]) == (30, ["red"], True)
        assert anna.log("turn", gear=4)["cars"]["red"]["total"] == 50
        assert (restored.owner_path == owner) is not elsewhere
    set_aside = [rows(old, "SELECT count(*) FROM entries") for old in folder.glob(f"replaced-*/{DATABASE}")]
    assert set_aside == ([] if elsewhere else [[(4,)]])


@pytest.mark.parametrize(
    ("file", "sentence"),
    [
        (DATABASE, "is the database itself"),
        ("../link", "is the database itself"),
        ("../hard", "is the database itself"),
        (f"{DATABASE}-wal", "own files"),
        ("secret", "own files"),
        (".", "is a folder"),
        ("", "is a folder"),
        ("backups/", "is a folder"),
        ("../pipe", "not an ordinary file"),
        ("../busy", "a database in use"),
        ("../notes.txt", "is not marked as a backup"),
        ("../other.sqlite3", "is not marked as a backup"),
        (f"../second/{DATABASE}", "another data folder's database"),
        ("../copied", "is not marked as a backup"),
        ("nowhere/copy", "cannot be written: No such file"),
        ("secret/copy", "cannot be written: Not a directory"),
        ("x" * 300, "too long"),
    ],
    ids=lambda text: text[:24],
)
def test_a_wrong_file_gets_a_sentence_and_nothing_changes(data, tmp_path, monkeypatch, file, sentence):
    link_to(data, tmp_path)
    os.link(data / DATABASE, tmp_path / "hard")
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "busy-wal").touch()
    (tmp_path / "notes.txt").write_text("Bring crisps")
    rows(tmp_path / "other.sqlite3", "CREATE TABLE alembic_version (version_num)")
    shutil.copytree(data, tmp_path / "second")
    shutil.copy(tmp_path / "good", tmp_path / "second" / DATABASE)
    shutil.copy(data / DATABASE, tmp_path / "copied")
    monkeypatch.chdir(data)
    before = contents(tmp_path)
    with pytest.raises(SystemExit, match=sentence):
        back_up(data, file)
    assert contents(tmp_path) == before


def spoil_an_index(file):
    ((page, size),) = rows(
        file,
        "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size"
        " WHERE type = 'index' AND tbl_name = 'entries' LIMIT 1",
    )
    with file.open("r+b") as stored:
        stored.seek((page - 1) * size)
        stored.write(bytes(size))


@pytest.mark.parametrize(
    ("spoil", "sentence"),
    [
        (lambda file: file.unlink(), "There is no database"),
        (lambda file: file.write_bytes(b""), "There is no database"),
        (lambda file: file.write_bytes(b"words" * 999), "not a database"),
        (lambda file: rows(file, "DROP TABLE alembic_version"), "not Codriver's"),
        (spoil_an_index, "damaged|malformed"),
    ],
)
def test_a_database_that_is_gone_or_spoilt_does_not_replace_a_good_backup(data, tmp_path, spoil, sentence):
    spoil(data / DATABASE)
    before = contents(tmp_path)
    with pytest.raises(SystemExit, match=sentence):
        back_up(data, tmp_path / "good")
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("url", "sentence"),
    [
        ("", "There is no database"),
        ("sqlite://", "There is no database"),
        ("postgresql:///codriver?host=/no/such/folder", "Use pg_dump"),
        ("nonsense", "must start with sqlite:///"),
    ],
)
def test_with_no_sqlite_database_nothing_is_made(tmp_path, url, sentence):
    with pytest.raises(SystemExit, match=sentence):
        back_up(tmp_path / "data", tmp_path / "copy", "--database-url", url)
    assert list(tmp_path.iterdir()) == []


def test_a_disk_that_fills_up_leaves_the_earlier_backup_and_no_half_of_a_new_one(data, tmp_path):
    before, room = contents(tmp_path), (tmp_path / "good").stat().st_size - 4096
    run = subprocess.run(
        [*CODRIVER, "--data-dir", data, "--database-url", "", "--backup", tmp_path / "good"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert (run.returncode, "cannot be copied" in run.stderr, "Traceback" in run.stderr) == (1, True, False)
    assert contents(tmp_path) == before


def test_a_backup_that_a_server_has_opened_is_no_longer_replaced(data, tmp_path):
    back_up(data, tmp_path / "good")
    url = f"sqlite:///{tmp_path / 'good'}"
    close_database(create_app({"DATA_DIR": tmp_path / "other", "SQLALCHEMY_DATABASE_URI": url}))
    with pytest.raises(SystemExit, match="not marked as a backup"):
        back_up(data, tmp_path / "good")


def test_the_file_alone_soon_has_all_that_was_logged(server, tmp_path):
    server.phone().open().join("red")

    def entries_in_a_copy():
        with suppress(sqlite3.DatabaseError):
            return rows(shutil.copy(server.folder / DATABASE, tmp_path), "SELECT count(*) FROM entries")[0][0]

    until(entries_in_a_copy)
    server.kill()
    assert entries_in_a_copy() == 1
