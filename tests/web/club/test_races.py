"""Each race counts once, whichever sources have it and in whatever order they come."""

import pytest
from sqlalchemy.exc import OperationalError

from tests.club import Keeper, as_places, race, sheet
from tests.phone import JSON, Phone

ANNA_WINS, BO_WINS = {"Anna": 1, "Bo": 2}, {"Bo": 1, "Anna": 2}


@pytest.fixture(autouse=True)
def in_march(at):
    at("2026-03-06 19:00")


@pytest.fixture
def table(club):
    return club.table().join("red").join("blue")


def on_its_own(club, game="heat", **settings):
    return Phone(club.client).open(game, **settings).join("red").join("blue")


def first(club):
    return f"results/{club.state['results'][0]['id']}"


def rally(table, **times):
    table.log("start")
    for car, time in times.items():
        table.log("tally", car=car, time=time)


def test_a_race_that_is_run_again_counts_though_the_first_was_removed(club, table):
    entry = race(table, "red", "blue")
    club.do(first(club), removed=True)
    assert "organiser has removed this result" in table.page("/results").text
    table.log("undo", entry=entry)
    race(table, "blue", "red")
    assert (club.places, "removed" in table.page("/results").text) == ([BO_WINS], False)


def test_a_fix_goes_with_its_race_and_not_with_its_number(club, table):
    entry = race(table, "red", "blue")
    club.do(first(club), title="Final", places=as_places({"Cleo": 1, "Dan": 2}))
    assert "organiser has fixed this result" in table.page("/results").text
    table.log("undo", entry=entry)
    race(table, "blue", "red")
    assert (club.places, club.state["results"][0]["title"]) == ([BO_WINS], "USA")
    assert list(club.members) == ["Anna", "Bo"]


def test_a_finish_that_is_undone_and_logged_again_keeps_its_link_and_its_fixes(club, table):
    table.log("start")
    table.log("finish", car="red")
    last = table.log("finish", car="blue")["entry"]
    link = first(club)
    club.do(link, title="Final")
    table.log("undo", entry=last)
    assert (club.places, "counts again when the race is over" in club.get(f"/{link}").text) == ([], True)
    table.log("finish", car="blue")
    assert (first(club), club.state["results"][0]["title"]) == (link, "Final")


@pytest.mark.parametrize("file_first", [True, False])
@pytest.mark.parametrize(("title", "races"), [("Italy", 2), ("France", 1), ("Frankrig", 1), ("FRANCE.", 1)])
def test_a_file_and_a_table_are_one_race_only_under_one_title(club, file_first, title, races):
    table = club.table(track="france").join("red").join("blue")
    steps = [lambda: club.upload(sheet("Anna Bo", title=title)), lambda: race(table, "red", "blue")]
    for step in steps if file_first else reversed(steps):
        step()
        state = club.state
    assert (club.places, len(state["doubts"])) == ([ANNA_WINS] * races, races - 1)


@pytest.mark.parametrize(("answer", "races"), [("same_as", ["USA"]), ("not_same_as", ["USA", "Friday"])])
def test_the_keeper_is_asked_about_a_race_under_another_title(club, table, answer, races):
    race(table, "red", "blue")
    assert club.upload(sheet("Anna Bo", title="Friday")).json == {"added": 1, "known": 0}
    assert ("may be the same race" in club.get().text, "Friday" in club.get("/doubts").text) == (True, True)
    ((of_the_table, of_the_file),) = club.state["doubts"]
    state = club.do(f"results/{of_the_file}", **{answer: of_the_table})
    assert ([result["title"] for result in state["results"]], state["doubts"]) == (races, [])
    assert club.upload(sheet("Anna Bo", title="Friday")).json == {"added": 0, "known": 1}
    club.do(f"tables/{table.code}/remove")
    assert [result["title"] for result in club.state["results"]] == ["Friday"]


@pytest.mark.parametrize("game", ["Rallyman GT", "Rallyman: GT", "rallyman"])
def test_a_file_that_names_the_edition_has_the_tables_rally(club, game):
    rally(
        club.table("rallyman", edition="gt", stages=1, title="Spa").join("red").join("blue"), red=90, blue=99
    )
    assert club.upload(sheet("Anna Bo", title="Spa"), f"game={game}").json == {"added": 0, "known": 1}
    assert club.upload(sheet("Anna Bo", title="Spa"), "game=Rallyman Junior").json["added"] == 1


@pytest.mark.parametrize("first_source", ["table", "file"])
@pytest.mark.parametrize("order", ["Anna Bo", "Bo Anna"])
def test_rallies_of_two_editions_both_count_however_alike(club, first_source, order):
    if first_source == "table":
        table = club.table("rallyman", edition="gt", stages=1, title="Spa")
        rally(table.join("red").join("blue"), red=90, blue=99)
    else:
        club.upload(sheet("Anna Bo", title="Spa"), "game=Rallyman GT")
    assert club.upload(sheet(order, title="Spa"), "game=Rallyman DIRT").json == {"added": 1, "known": 0}
    assert len(club.state["results"]) == 2


@pytest.mark.parametrize("original", ["kept", "deleted"])
def test_of_a_night_and_its_export_the_copy_played_furthest_counts(club, table, owner, original):
    race(table, "red", "blue")
    file, link = table.page("/export.json").data, first(club)
    for _ in range(2):
        race(table, "blue", "red")
    if original == "deleted":
        owner.client.post(f"/owner/tables/{table.code}/delete")
    copy = Phone(club.client, club.client.post("/import", data=file, headers=JSON).json["code"])
    club.do("tables", table=copy.code)
    assert club.places == [ANNA_WINS, BO_WINS, BO_WINS]
    for _ in range(3):
        race(copy, "red", "blue")
    assert (club.places, first(club)) == ([ANNA_WINS] * 4, link)
    club.do(f"tables/{copy.code}/remove")
    assert (club.places, first(club)) == ([ANNA_WINS, BO_WINS, BO_WINS], link)


@pytest.mark.parametrize("file_first", [True, False])
def test_an_imported_race_counts_again_when_its_table_is_taken_out(club, file_first):
    race(table := on_its_own(club), "red", "blue")
    steps = [lambda: club.upload(sheet("Anna Bo")), lambda: club.do("tables", table=table.code)]
    for step in steps if file_first else reversed(steps):
        step()
    assert club.places == [ANNA_WINS]
    club.do(f"tables/{table.code}/remove")
    assert club.places == [ANNA_WINS]


def test_a_race_that_two_sources_have_is_fixed_removed_and_parted_as_one(club, table):
    race(table, "red", "blue")
    club.upload(sheet("Anna Bo"))
    link = first(club)
    club.do(link, places=as_places(BO_WINS))
    assert club.places == [BO_WINS]
    assert club.do(link, removed=True)["results"] == []
    club.do(link, removed=False)
    assert (club.places, "Count it too" in club.get(f"/{link}").text) == ([BO_WINS], True)
    club.do(f"results/{int(link[8:]) + 1}", not_same_as=int(link[8:]))
    assert (club.places, club.state["doubts"]) == ([BO_WINS] * 2, [])


@pytest.mark.parametrize(("undone", "left"), [([1], "Cleo"), ([0], "Bo"), ([1, 0], "Anna"), ([0, 0], "Anna")])
def test_one_result_counts_whichever_of_two_replacing_imports_is_undone(club, undone, left):
    club.enter(ANNA_WINS, title="USA")
    for order in ("Bo Anna", "Cleo Anna"):
        assert club.upload(sheet(order), "game=heat&differing=replace").json["added"] == 1
    for which in undone:
        club.undo_import(which)
    assert [next(iter(places)) for places in club.places] == [left]


@pytest.mark.parametrize(
    ("answer", "places"), [("keep", [BO_WINS]), ("replace", [ANNA_WINS]), ("add", [BO_WINS, ANNA_WINS])]
)
def test_an_order_that_its_reverse_has_replaced_is_asked_about_when_it_comes_again(club, answer, places):
    club.upload(sheet("Anna Bo"))
    club.upload(sheet("Bo Anna"), "game=heat&differing=replace")
    assert club.upload(sheet("Anna Bo")).json["field"] == "differing"
    club.upload(sheet("Anna Bo"), f"game=heat&differing={answer}")
    assert (club.places, club.state["doubts"]) == (places, [])


def test_a_sheet_that_grows_each_week_keeps_its_races_when_an_earlier_import_is_undone(club):
    club.upload(sheet("Anna Bo"))
    club.upload(sheet("Anna Bo") + sheet("Bo Anna", "2026-03-13").partition("\n")[2])
    club.undo_import(1)
    assert (club.places, len(club.get("/export.json").json["results"])) == ([ANNA_WINS, BO_WINS], 2)


@pytest.mark.parametrize("legends", [0, 1])
def test_a_race_with_one_person_scores_nothing_unless_the_keeper_counts_it(club, legends):
    table = club.table().join("red")
    for _ in range(legends):
        table.log("legend", car="black")
    race(table, "red", *["black"] * legends)
    club.season()
    assert (club.places, club.state["results"][0]["counts"], club.standings) == ([{"Anna": 1}], False, [])
    assert "<dt>Wins</dt><dd>0" in club.get("/members/1").text
    assert "Only one person raced" in table.page("/results").text
    club.do(first(club), counts=True)
    assert club.standings == [("Anna", 9, 1)]


def test_a_driver_who_never_drove_a_rally_did_not_start(club):
    table = club.table("rallyman", stages=1).join("red").join("blue").join("green").join("black", "Dan")
    rally(table, red=90, blue=99)
    table.log("turn", car="black", gear=1)
    table.log("end_stage")
    assert club.places == [ANNA_WINS | {"Dan": 3}]
    assert "did not start" in club.get(f"/{first(club)}").text.partition("Clara")[2]


def test_a_driver_who_never_moved_in_a_full_race_did_not_start(club):
    table = club.table(depth="full").join("red").join("blue").join("green")
    table.log("start", order=["red", "blue", "green"])
    for car, speed in (("red", 4), ("blue", 2)):
        table.log("turn", car=car, gear=1, speed=speed)
    table.log("end_race")
    assert club.places == [ANNA_WINS]


def test_a_full_club_says_so_and_takes_the_result_when_there_is_room(club, table, owner, monkeypatch):
    club.enter(BO_WINS, "2026-01-01")
    monkeypatch.setattr("rules.club.stored.MAX_RESULTS", 1)
    race(table, "red", "blue")
    assert (club.places, club.state["waiting_for_room"]) == ([BO_WINS], 1)
    assert all("The club is full" in page.text for page in (club.get(), table.page("/results")))
    assert owner.client.post(f"/owner/tables/{table.code}/delete").status_code == 413
    club.do(first(club), removed=True)
    assert (club.places, club.state["waiting_for_room"]) == ([ANNA_WINS], 0)


def test_a_club_is_read_with_its_latest_result_while_the_disk_is_full(club, table, phone, monkeypatch):
    def full(*_change):
        raise OperationalError("", None, OSError("database or disk is full"))

    race(table, "red", "blue")
    with monkeypatch.context() as disk:
        disk.setattr("models.club.store._write", full)
        reader = Keeper(phone(), club.code)
        assert (reader.get().status_code, reader.places) == (200, [ANNA_WINS])
        assert club.post("members", name="Cleo").status_code == 503
    assert club.places == [ANNA_WINS]


def test_the_form_asks_before_it_saves_places_that_are_no_finishing_order(club):
    path = f"/c/{club.code}/results"
    form = {"date": "2026-03-06", "game": "heat", "_name": ["A", "B", "C"], "_place": ["2", "2", "12"]}
    asked = club.client.post(path, data=form)
    assert (asked.status_code, "The places 2, 2, 12 are not" in asked.text, club.places) == (422, True, [])
    form["_asked_about"] = asked.text.partition('name="_asked_about" value="')[2].partition('"')[0]
    assert club.client.post(path, data=form | {"_place": ["2", "2", "13"]}).status_code == 422
    assert (club.client.post(path, data=form).status_code, club.places) == (303, [{"A": 2, "B": 2, "C": 12}])


def test_an_import_shows_the_result_that_it_would_replace(club):
    club.upload(sheet("Anna Bo"))
    for choice in ("", "replace"):
        path = f"/c/{club.code}/import?game=heat&preview=true&differing={choice}"
        page = club.client.post(path, data=sheet("Bo Anna")).text
        assert "1. Anna  2. Bo" in page.partition('id="differing"')[2].partition("</ol>")[0]
        assert ("1 replaces a result" in page) == bool(choice)
