import sqlite3
from contextlib import closing
from datetime import datetime

import pytest
from jinja2 import BytecodeCache

from app import create_app
from models import db
from tests.club import Keeper
from tests.phone import Phone
from views.http import first_visit
from views.http.assets import release
from views.http.phone import owner_key


@pytest.fixture(scope="session")
def compiled_templates():
    """Compiling the templates takes far longer than a test, so every app shares the work."""

    class InMemory(BytecodeCache):
        def __init__(self):
            self.code = {}

        def load_bytecode(self, bucket):
            bucket.code = self.code.get(bucket.key)

        def dump_bytecode(self, bucket):
            self.code[bucket.key] = bucket.code

    return InMemory()


@pytest.fixture
def make_app(tmp_path, compiled_templates):
    apps = []

    def make(folder="data", **config):
        app = create_app({"DATA_DIR": tmp_path / folder, "TESTING": True, **config})
        app.jinja_env.bytecode_cache = compiled_templates
        apps.append(app)
        return app

    yield make
    for app in apps:
        with app.app_context():
            db.engine.dispose()


@pytest.fixture
def app(make_app):
    return make_app()


@pytest.fixture
def phone(app):
    def pick_up(code=None):
        """It has opened a table before, so its pages carry no styles in which a test could find a word."""
        client = app.test_client()
        client.set_cookie(first_visit.COOKIE, release())
        return Phone(client, code)

    return pick_up


@pytest.fixture
def host(phone):
    return phone().open()


@pytest.fixture
def anna(phone, host):
    return phone(host.code).join("red")


@pytest.fixture
def bo(phone, host):
    return phone(host.code).join("blue")


@pytest.fixture
def started(host, anna, bo):
    return host.log("start", order=["red", "blue"])


@pytest.fixture
def club(phone):
    return Keeper(phone())


@pytest.fixture
def owner(app, phone):
    found = phone()
    with app.app_context():
        key = owner_key()
    found.client.get(f"/owner/key/{key}")
    return found


@pytest.fixture
def at(monkeypatch):
    """Stops the server's clock at a moment in UTC."""

    def set_clock(moment):
        class Stopped(datetime):
            @classmethod
            def now(cls, tz=None):
                return datetime.fromisoformat(moment).replace(tzinfo=tz)

        monkeypatch.setattr("models.database.rows.datetime", Stopped)

    return set_clock


@pytest.fixture
def stored(tmp_path):
    """Runs a statement on the database, behind the app's back."""

    def run(statement, *values):
        with closing(sqlite3.connect(tmp_path / "data" / "codriver.sqlite3")) as database, database:
            return database.execute(statement, values).fetchall()

    return run


@pytest.fixture
def restarted(make_app):
    def again(phone, app=None):
        client = (app or make_app()).test_client()
        for name in ("phone", "owner"):
            if cookie := phone.client.get_cookie(name):
                client.set_cookie(name, cookie.value)
        return Phone(client, phone.code)

    return again
