import csv
import io
import json

import pytest

from tests.phone import JSON, Phone
from tests.web.nights import NIGHTS, played


def imported(client, content):
    return client.post("/import", data={"file": (io.BytesIO(content), "night.json")}, headers=JSON)


def of_the_game(state):
    return {key: value for key, value in state.items() if key not in ("code", "url", "you")}


@pytest.mark.parametrize("game", NIGHTS)
def test_a_table_imports_on_another_machine_with_the_same_state_at_every_step(game, phone, make_app):
    host, other = phone(), make_app("other").test_client()
    for _ in NIGHTS[game](host):
        response = other.post("/import", data=host.page("/export.json").data, headers=JSON)
        assert (response.status_code, of_the_game(response.json)) == (201, of_the_game(host.state))


def test_drivers_take_their_cars_back_at_an_imported_table(host, anna, started, make_app):
    other = make_app("other")
    new_host = Phone(other.test_client())
    new_host.code = imported(new_host.client, host.page("/export.json").data).json["code"]
    again = Phone(other.test_client(), new_host.code)
    new_host.post("answer", tag=again.post("claim", car="red").json["you"]["tag"], approve=True)
    assert again.log("turn", car="red", gear=3)["cars"]["red"]["total"] == 30


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_saved_again_by_an_editor_imports_the_same(phone, encoding):
    host = played("rallyman", phone())
    text = json.dumps(host.page("/export.json").json, indent="\t", ensure_ascii=False).replace("\n", "\r\n")
    assert of_the_game(imported(host.client, f"{text}\r\n".encode(encoding)).json) == of_the_game(host.state)


@pytest.mark.parametrize(
    ("spoil", "status", "cause"),
    [
        (lambda file: b"", 422, "empty"),
        (lambda file: file[: len(file) // 2], 422, "cut off"),
        (lambda file: b"Rank,Name\n1,Anna", 422, "not a table exported"),
        (lambda file: b"\x89PNG\r\n\x1a\n\0\0", 422, "not a table exported"),
        (lambda file: b'{"name": "package"}', 422, "not a table exported"),
        (lambda file: file.replace(b'"version": 7', b'"version": 8'), 422, "newer Codriver"),
        (lambda file: file.replace(b'"version": 7', b'"version": "six"'), 422, "not a table exported"),
        (lambda file: file.replace(b'"version": 7', b'"version": 8.0'), 422, "newer Codriver"),
        (lambda file: file.replace(b'"seed":', b'"seed"'), 422, "not valid JSON at line 1"),
        (lambda file: file.decode().encode("cp1252"), 422, "Save it as UTF-8"),
        (
            lambda file: file.replace(b'"rallyman"', b'"chess"'),
            422,
            "“game: chess”, which this Codriver does not know",
        ),
        (lambda file: file.replace(b'"seconds": 10', b'"seconds": "ten"'), 422, "Entry 7 in the file"),
        (lambda file: file.replace(b'"stage": 2', b'"stage": 9'), 422, "contradict"),
        (lambda file: file.replace(b'"number": 2,', b'"number": 3,'), 422, "Entry 2 is missing"),
        (lambda file: file + b" " * 2**24, 413, "too large"),
    ],
)
def test_a_bad_file_names_its_cause_and_creates_nothing(phone, spoil, status, cause):
    file, visitor = played("rallyman", phone()).page("/export.json").data, phone().client
    response = imported(visitor, spoil(file))
    assert (response.status_code, cause in response.json["message"]) == (status, True), response.json
    assert "Your tables" not in visitor.get("/").text


def test_results_open_in_a_spreadsheet_with_names_as_text(host):
    for colour, name in (("red", "Søren"), ("blue", "=1+1"), ("green", 'a;@b,"c')):
        host.join(colour, name)
    host.log("start")
    for colour, time in (("red", 376), ("blue", 380), ("green", 400)):
        host.log("tally", car=colour, time=time)
    content = host.page("/export.csv").data
    assert content.startswith(b"\xef\xbb\xbfRank,Name,")
    rows = list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))
    assert rows[1] == ["1", "Søren", "Red", "376", "", "", "376", "0", "0:06:16"]
    assert [row[1] for row in rows[2:]] == ["'=1+1", "a;'@b,\"c"]
