"""Every night that an earlier commit recorded must still give the results that it gave then."""

import csv
import io
import json

import pytest

from tests.phone import JSON, Phone
from tests.web.recordings import RECORDINGS

PAGES = ("", "/log", "/results", "/screen")
each_format = pytest.mark.parametrize("recording", RECORDINGS, ids=str)


def differences(now, then, path):
    """A later release may add keys, but every recorded one must keep its value."""
    if isinstance(then, dict) and isinstance(now, dict):
        for key, value in then.items():
            yield from differences(now.get(key, "<missing>"), value, f"{path}.{key}")
    elif isinstance(then, list) and isinstance(now, list) and len(now) == len(then):
        for at, value in enumerate(then):
            yield from differences(now[at], value, f"{path}.{at}")
    elif now != then:
        yield f"{path}: recorded {then!r}, now {now!r}"


def state_differences(now, then, name):
    path = f"{name} at entry {then['entry']}: state"
    yield from differences(now, then, path)
    yield from differences(sorted(now["cars"]), sorted(then["cars"]), f"{path}.cars")


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def result_differences(table, night, name):
    yield from state_differences(table.state, night["state"], name)
    yield from differences(rows(table.page("/export.csv").text), rows(night["csv"]), f"{name}: csv")
    statuses = {path: table.page(path).status_code for path in PAGES}
    yield from differences(statuses, dict.fromkeys(PAGES, 200), f"{name}: page")


def imported(client, content, name):
    reply = client.post("/import", data=content, headers=JSON)
    assert reply.status_code == 201, f"{name}: {reply.text}"
    return reply.json


def assert_none(found):
    assert not found, "\n".join([f"{len(found)} values differ:", *found[:40]])


def test_every_format_is_recorded_up_to_the_present_one(host):
    present = host.page("/export.json").json["version"]
    assert sorted(recording.version for recording in RECORDINGS) == list(range(1, present + 1))


@each_format
def test_the_stored_database_gives_the_recorded_results_and_seats(recording, make_app, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "codriver.sqlite3").write_bytes(recording.read("codriver.sqlite3"))
    client, found = make_app().test_client(), []
    client.set_cookie("phone", recording.results["host_cookie"])
    for name, night in recording.nights.items():
        table = Phone(client, night["code"])
        found += result_differences(table, night, name)
        found += differences(table.state["you"], night["you"], f"{name}: you")
    assert_none(found)


@each_format
@pytest.mark.sweep
def test_each_export_gives_the_recorded_results(recording, app):
    client, found = app.test_client(), []
    for name, night in recording.nights.items():
        code = imported(client, recording.read(f"{name}.json"), name)["code"]
        found += result_differences(Phone(client, code), night, name)
    assert_none(found)


@each_format
@pytest.mark.sweep
def test_each_export_cut_short_gives_the_state_that_was_recorded_there(recording, app):
    client, found = app.test_client(), []
    for name, night in recording.nights.items():
        export = recording.export(name)
        for then in night["points"]:
            cut = json.dumps(export | {"entries": export["entries"][: then["entry"]]})
            found += state_differences(imported(client, cut, f"{name} at entry {then['entry']}"), then, name)
    assert_none(found)
