"""An import is somebody's input."""

import json
import re
import tracemalloc
from random import Random

import pytest

from heavy import pool
from heavy.read_export import MAX_FILE_BYTES
from models.table import write_rows
from rules.game_log import MAX_ENTRIES
from tests.phone import JSON
from tests.web.edited import ODD, edited, failures, fields
from tests.web.nights import NIGHTS, played


def refusal(client, content):
    response = client.post(
        "/import", data=content if isinstance(content, bytes) else json.dumps(content), headers=JSON
    )
    return response.status_code, response.json.get("message")


@pytest.mark.parametrize("game", NIGHTS)
@pytest.mark.sweep
def test_whatever_a_field_holds_the_file_is_refused_or_opens_whole(game, phone):
    text, random = played(game, phone()).page("/export.json").text, Random(1)
    for kept, path in fields(json.loads(text)):
        value = random.choice(ODD)
        assert failures(phone().client, edited(text, kept, path, value), kept) == [], (path, value)


def test_a_lone_surrogate_is_refused_by_name_and_a_legend_with_no_spot_is_drawn(phone):
    rally, race = (played(game, phone()).page("/export.json").text for game in ("rallyman", "heat"))
    spoilt = edited(rally, 7, ("entries", 6, "fact", "dice"), "\ud800")
    assert refusal(phone().client, spoilt) == (422, "Entry 7 in the file is damaged, at “dice”.")
    spoilt = edited(race, 9, ("entries", 8, "fact", "spot"), None)
    assert json.loads(spoilt)["entries"][8]["kind"] == "legend_move"
    assert (refusal(phone().client, spoilt)[0], failures(phone().client, spoilt, 9)) == (201, [])


@pytest.mark.parametrize(
    ("game", "entry", "field", "value", "at_fault"),
    [
        ("heat", 6, "crossed", [15], "Entry 6 .* “crossed”"),
        ("heat", 6, "race", 2, "Entry 6 .* “race”"),
        ("rallyman", 20, "restores", [1], "Entry 20 .* “restores”"),
        ("rallyman", 20, "targets", [1], "Entry 5 .* “car”"),
        ("rallyman", 20, "targets", [20], "Entry 20 .* “targets”"),
        ("rallyman", 11, "car", "blue", "Entry 11 .* “amends”"),
    ],
)
def test_an_entry_that_cannot_follow_the_others_is_refused_by_name(
    phone, game, entry, field, value, at_fault
):
    text = played(game, phone()).page("/export.json").text
    status, message = refusal(
        phone().client, edited(text, entry, ("entries", entry - 1, "fact", field), value)
    )
    assert (status, bool(re.match(at_fault, message))) == (422, True), message


def test_a_round_that_no_tap_could_reach_is_refused_before_it_is_replayed(phone):
    host = phone().open("heat", depth="full").join("red")
    host.log("start")
    host.log("match", cars={"red": {"lap": 1, "corner": 1, "number": 3}})
    file = host.page("/export.json").json
    assert refusal(host.client, file)[0] == 201
    file["entries"][-1]["fact"]["round"] = 10_000
    assert refusal(host.client, file) == (422, "Entry 3 in the file contradicts those before it, at “round”.")


def test_a_file_that_takes_too_long_is_stopped_and_the_next_is_read(phone, monkeypatch):
    file = played("heat", phone()).page("/export.json").json
    rename = {"kind": "rename", "fact": {"car": "red", "name": "Anna"}}
    long = [*file["entries"], *({"number": n + 1, **rename} for n in range(len(file["entries"]), 9000))]
    with monkeypatch.context() as patched:
        patched.setattr(pool, "MOST_SECONDS", 0)
        status, message = refusal(phone().client, {**file, "entries": long})
    assert (status, "more work than the server allows" in message) == (413, True)
    assert refusal(phone().client, file)[0] == 201


HEAD = b'{"format": "codriver", "version": 1, "game": "rallyman", "seed": 1, "settings": {}, '


@pytest.mark.parametrize(
    ("before", "filler", "after"),
    [
        (b"[", b"{},", b"{}]"),
        (HEAD + b'"entries": [', b"{},", b"{}]}"),
        (HEAD + b'"entries": [[', b"{},", b"{}]]}"),
        (HEAD + b'"entries": [], "notes": [', b"[],", b"[]]}"),
    ],
)
def test_16_mb_of_nothing_is_refused_in_little_memory(phone, before, filler, after):
    content = before + filler * ((MAX_FILE_BYTES - 200) // len(filler)) + after
    client = phone().client
    tracemalloc.start()
    try:
        status, _ = refusal(client, content)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert (status in (413, 422), peak < 100e6) == (True, True), (status, peak)


def test_keys_may_come_in_any_order_and_settings_as_a_request_gives_them(phone):
    start = {"order": ["red"], "race": 1, "settings": {"track": "italy"}}
    entries = [
        {"number": 1, "kind": "join", "fact": {"car": "red", "name": "Anna"}},
        {"number": 2, "kind": "start", "fact": start},
    ]
    file = {"entries": entries, "format": "codriver", "game": "heat", "seed": 1, "settings": {}, "version": 1}
    state = phone().client.post("/import", json=file, headers=JSON).json
    assert (state["phase"], state["settings"]["track"]["id"]) == ("racing", "usa")


def test_a_long_import_that_fails_part_way_leaves_nothing_and_is_never_seen(phone, owner, monkeypatch):
    file, seen = played("heat", phone()).page("/export.json").data, []
    rows = write_rows._entry_rows

    def failing(code, entries, times):
        if entries[0].number > 10:
            seen.append((code, phone(code).page().status_code, code in owner.client.get("/owner").text))
            raise MemoryError
        return rows(code, entries, times)

    monkeypatch.setattr(write_rows, "BATCH", 5)
    monkeypatch.setattr(write_rows, "_entry_rows", failing)
    with pytest.raises(MemoryError):
        phone().client.post("/import", data=file, headers=JSON)
    ((code, *visible),) = seen
    assert visible == [404, False]
    assert phone(code).page("/export.json").status_code == 404


def test_a_full_log_can_be_ended_and_still_imports(host, anna):
    host.log("start")
    file = host.page("/export.json").json
    rename = {"kind": "rename", "fact": {"car": "red", "name": "Anna"}}
    file["entries"] += [{"number": number, **rename} for number in range(3, MAX_ENTRIES + 1)]
    host.code = host.client.post("/import", json=file, headers=JSON).json["code"]
    assert host.refusal("turn", car="red", gear=1) == (413, "too_large")
    assert host.log("end")["phase"] == "finished"
    assert refusal(host.client, host.page("/export.json").data)[0] == 201
