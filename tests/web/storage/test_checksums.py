"""A byte that changes on the disk is damage, even if its record still reads."""

import gzip
import json
from pathlib import Path

import pytest

from tests.club import Keeper
from tests.phone import JSON
from tests.web.storage.test_stored_nights import close_rally

RECORDED = Path(__file__).parents[2] / "recorded"
MARK = '"changed_on_disk": true, '
TIME = "UPDATE entries SET record = replace(record, ': 135', ': 115')"
WIN = """UPDATE club_results SET record = replace(record, '"place": 1', '"place": 7')"""


@pytest.mark.parametrize(
    "change",
    [
        TIME,
        """UPDATE tables SET rulebook = replace(rulebook, 'penalty": 60', 'penalty": 90')""",
        "UPDATE tables SET seed = seed + 1",
    ],
)
def test_a_table_with_a_changed_figure_is_damaged(phone, restarted, stored, change):
    close_rally(host := phone())
    stored(change)
    assert restarted(host).refusal("end") == (409, "damaged")


def test_its_export_marks_the_entry_and_imports_once_that_is_mended(phone, restarted, stored):
    before = close_rally(host := phone())
    stored(TIME)
    host = restarted(host)
    file = host.page("/export.json").text
    (marked,) = (entry for entry in json.loads(file)["entries"] if "changed_on_disk" in entry)
    assert ": 115" in json.dumps(marked)
    refused = host.client.post("/import", data=file, headers=JSON)
    assert (refused.status_code, "“changed_on_disk”" in refused.json["message"]) == (422, True)
    mended = host.client.post("/import", data=file.replace(MARK, "").replace(": 115", ": 135"), headers=JSON)
    assert mended.json["cars"] == before["cars"]


def test_a_record_is_mended_in_place_by_clearing_its_checksum(phone, restarted, stored):
    close_rally(host := phone())
    stored(f"{TIME}, checksum = NULL")
    assert restarted(host).state["cars"]["red"]["total"] == 260 + 115


@pytest.mark.parametrize(
    ("change", "wrong", "right"),
    [
        (WIN, '"place": 7', '"place": 1'),
        ("UPDATE clubs SET book = replace(book, '[9, 6', '[1, 6')", "[1, 6", "[9, 6"),
    ],
)
def test_a_club_with_a_changed_figure_is_damaged_and_can_be_mended(
    club, restarted, stored, change, wrong, right
):
    standings = club.with_the_example().standings
    stored(change)
    later = restarted(club.phone)
    assert later.client.get(f"/c/{club.code}", headers=JSON).json["error"] == "damaged"
    file = later.client.get(f"/c/{club.code}/export.json").text
    assert later.client.post("/import", data=file, headers=JSON).status_code == 422
    mended = later.client.post("/import", data=file.replace(MARK, "").replace(wrong, right), headers=JSON)
    assert Keeper(later, mended.json["code"]).standings == standings


def test_a_changed_digest_is_made_again_and_a_changed_track_is_not_offered(phone, restarted, stored):
    close_rally(host := phone())
    form = {"name": "Attic", "first": "9", "_corners": "1", "corners.0.limit": "5", "corners.0.then": "30"}
    host.client.post("/heat/tracks", data=form)
    assert "Attic" in host.client.get("/heat/new").text
    stored("UPDATE tables SET digest = replace(digest, 'Anna', 'Anne')")
    stored("""UPDATE tracks SET track = replace(track, '"limit": 5', '"limit": 7')""")
    client = restarted(host).client
    assert "Anna, Bo" in client.get("/").text
    assert "Attic" not in client.get("/heat/new").text


@pytest.mark.parametrize(
    ("recording", "rows"), [("format-5", ("tables", "entries")), ("club-1", ("clubs", "club_results"))]
)
def test_the_upgrade_gives_every_stored_record_its_checksum(make_app, stored, tmp_path, recording, rows):
    (tmp_path / "data").mkdir()
    database = gzip.decompress((RECORDED / recording / "codriver.sqlite3.gz").read_bytes())
    (tmp_path / "data" / "codriver.sqlite3").write_bytes(database)
    make_app()
    for name in rows:
        ((count, checked),) = stored(f"SELECT count(*), count(checksum) FROM {name}")
        assert checked == count > 0


def test_a_damaged_club_is_listed_as_such_and_only_its_keeper_can_delete_it(club, phone, restarted, stored):
    club.with_the_example()
    club.client.post(path := f"/damaged/clubs/{club.code}/delete")
    stored(WIN)
    later = restarted(club.phone).client
    assert "Damaged, and cannot be opened" in later.get("/").text
    assert phone().client.post(path).status_code == 403
    assert stored("SELECT code FROM clubs") == [(club.code,)]
    later.post(path)
    assert stored("SELECT code FROM clubs") == []
