"""A club's tables: opening and adding them, and their results."""

import re

import pytest

from tests.club import Keeper, as_places, race
from tests.phone import JSON, Phone


@pytest.fixture
def table(club):
    return club.table().join("red").join("blue")


def test_a_result_comes_by_itself_follows_corrections_and_outlives_its_table(club, table, owner):
    entry = race(table.join("green"), "red", "blue", "green")
    assert (club.places, club.state["results"][0]["title"]) == ([{"Anna": 1, "Bo": 2, "Clara": 3}], "USA")
    table.log("amend", entry=entry, order=["blue", "red"])
    assert club.places == [{"Bo": 1, "Anna": 2, "Clara": None}]
    undo = table.log("undo", entry=entry)["entry"]
    assert club.places == []
    table.log("undo", entry=undo)
    table.log("leave", car="blue")
    race(table, "green", "red")
    owner.client.post(f"/owner/tables/{table.code}/delete")
    assert (table.page().status_code, club.places) == (
        404,
        [{"Bo": 1, "Anna": 2, "Clara": None}, {"Clara": 1, "Anna": 2}],
    )
    assert "See the race at its table" not in club.get(f"/results/{club.state['results'][0]['id']}").text


def test_legends_are_left_out_and_a_retired_car_did_not_finish(club, table):
    table.join("green").log("legend", car="yellow", name="Ace")
    table.log("start")
    table.log("retire", car="green")
    for car in ("yellow", "blue", "red"):
        assert club.places == []
        table.log("finish", car=car)
    assert (club.places, list(club.members)) == (
        [{"Bo": 1, "Anna": 2, "Clara": None}],
        ["Anna", "Bo", "Clara"],
    )


def test_a_rally_is_one_result_with_shared_places_and_route_records(club):
    table = club.table("rallyman", stages=[{"route": "J0-J4"}, {}], retirement="out")
    for car in ("red", "blue", "green", "yellow"):
        table.join(car)
    for times in (
        {"red": 100, "blue": 110, "green": 200, "yellow": 90},
        {"red": 110, "blue": 100, "green": 200},
    ):
        assert club.places == []
        table.log("start")
        for car, time in times.items():
            table.log("tally", car=car, time=time)
    table.log("retire", car="yellow")
    assert club.places == [{"Anna": 1, "Bo": 1, "Clara": 3, "Dan": None}]
    assert "Record: Dan, 1:30" in club.get(f"/members/{club.members['Anna']}").text


def test_a_name_that_is_put_right_at_the_table_moves_its_results_and_leaves_no_member(club, table):
    club.do("members", name="Annika")
    race(table, "red", "blue")
    assert "Anna" in club.members
    table.log("rename", car="red", name="annika")
    assert (club.places, list(club.members)) == ([{"Annika": 1, "Bo": 2}], ["Annika", "Bo"])


def test_a_correction_keeps_a_result_with_its_member_after_the_name_has_passed_to_another(club, table):
    entry = race(table, "red", "blue")
    club.do(f"members/{club.members['Anna']}", name="Anna K")
    club.do("members", name="Anna")
    table.log("amend", entry=entry, order=["blue", "red"])
    assert club.places == [{"Bo": 1, "Anna K": 2}]


def test_namesakes_at_a_table_are_two_members(club):
    race(club.table().join("red", "Anna").join("blue", "ANNA"), "blue", "red")
    assert club.places == [{"ANNA (blue)": 1, "Anna": 2}]


def test_what_the_keeper_fixes_stays_fixed_and_the_rest_follows(club, table):
    entry = race(table, "red", "blue")
    path = f"results/{club.state['results'][0]['id']}"
    club.do(path, date="2020-01-01")
    table.log("amend", entry=entry, order=["blue", "red"])
    assert (club.state["results"][0]["date"], club.places) == ("2020-01-01", [{"Bo": 1, "Anna": 2}])
    club.do(path, places=as_places({"Clara": 1}))
    table.log("amend", entry=entry, order=["red", "blue"])
    assert club.places == [{"Clara": 1}]
    club.do(path, follow=True)
    assert club.places == [{"Anna": 1, "Bo": 2}]
    club.do(path, removed=True)
    undo = table.log("undo", entry=entry)["entry"]
    assert club.places == []
    table.log("undo", entry=undo)
    assert club.places == []


def opened(page):
    return dict(re.findall(r'name="(_was\.\w+)" value="(.*?)"', page.text))


def test_a_form_saves_what_was_changed_in_it_and_asks_before_it_replaces_a_later_change(club, table):
    entry = race(table, "red", "blue")
    path = f"/c/{club.code}/results/{club.state['results'][0]['id']}"
    form = opened(club.client.get(f"{path}/fix")) | {"date": "2026-03-06", "game": "heat", "title": "Final"}
    table.log("amend", entry=entry, order=["blue", "red"])
    club.client.post(path, data=form | {"_name": ["Anna", "Bo"], "_place": ["1", "2"]})
    assert (club.state["results"][0]["title"], club.places) == ("Final", [{"Bo": 1, "Anna": 2}])
    form |= {"_name": ["Anna", "Bo"], "_place": ["1", "1"]}
    asked = club.client.post(path, data=form)
    assert (asked.status_code, club.places) == (409, [{"Bo": 1, "Anna": 2}])
    club.client.post(path, data=form | opened(asked))
    assert club.places == [{"Anna": 1, "Bo": 1}]


def test_two_keepers_changes_to_a_season_are_both_kept(club):
    path = f"/seasons/{club.season(best=2)}"
    was = opened(club.get(f"{path}/change"))
    for change in ({"best": "5"}, {"name": "Spring"}):
        club.client.post(
            f"/c/{club.code}{path}", data=was | {name[5:]: value for name, value in was.items()} | change
        )
    assert [(season["name"], season["best"]) for season in club.state["seasons"]] == [("Spring", 5)]


def test_a_result_has_the_day_that_it_was_played_on_where_it_was_played(club, at):
    club.do("zone", zone="Pacific/Auckland")
    at("2026-03-05 20:00")
    table = club.table().join("red").join("blue")
    first = race(table, "red", "blue")
    for moment in ("2026-03-06 11:30", "2026-03-13 06:00"):
        at(moment)
        race(table, "red", "blue")
    table.log("amend", entry=first, order=["blue", "red"])
    club.client.set_cookie("zone", "America/Los_Angeles")
    assert [result["date"] for result in club.state["results"]] == ["2026-03-06", "2026-03-06", "2026-03-13"]
    assert "2026-03-05%2020%3A00%3A00" in table.page("/bgstats?race=1").location


def test_a_phone_that_has_driven_is_a_member_and_is_known_by_its_present_name(club, phone):
    table, body = club.table(), {"game": "heat", "club": club.code}
    anna = phone(table.code).join("red")
    club.do(f"members/{club.members['Anna']}", name="Anna K")
    opened = anna.client.post("/tables", json=body, headers=JSON)
    assert (opened.status_code, opened.json["club"]) == (201, club.code)
    anna.code = club.table().code
    anna.client.delete_cookie("name")
    assert 'name="name" value="Anna K"' in anna.page().text
    assert 'name="name" value=""' in phone(anna.code).page("/events").text
    assert 'name="name" value="Anna K"' in anna.page("/events").text
    club.do(f"members/{club.members['Anna K']}", removed=True)
    assert anna.client.post("/tables", json=body, headers=JSON).status_code == 403


def test_play_again_stays_in_the_club(club, table):
    race(table, "red", "blue")
    table.log("end")
    race(Phone(table.client, table.post("again").json["code"]), "blue", "red")
    assert club.places == [{"Anna": 1, "Bo": 2}, {"Bo": 1, "Anna": 2}]


def test_an_existing_table_is_added_with_its_names_matched_once_and_taken_out_again(club, phone):
    club.do("members", name="Søren")
    table = Phone(club.client).open("heat").join("red", "Soren").join("blue")
    race(table, "red", "blue")
    assert "perhaps Søren" in club.get(f"/tables?table={table.code}").text
    assert club.post("tables", table=table.code, names={"red": "Søren", "blue": "søren"}).status_code == 422
    club.do("tables", table=table.code, names={"red": "Søren"})
    copy = club.client.post("/import", data=table.page("/export.json").data, headers=JSON).json["code"]
    club.do("tables", table=copy)
    assert club.places == [{"Søren": 1, "Bo": 2}]
    other = Keeper(Phone(club.client))
    assert other.post("tables", table=copy).status_code == 422
    assert club.post("tables", table=phone().open().code).status_code == 403
    club.do(f"tables/{copy}/remove")
    assert club.places == [{"Søren": 1, "Bo": 2}]
    club.do(f"tables/{table.code}/remove")
    assert (club.places, list(club.members)) == ([], ["Søren"])


def test_a_driver_who_comes_back_in_another_car_is_one_member_and_a_merge_of_two_holds(club, table):
    race(table, "red", "blue")
    for gone, car, name in (("red", "green", "Anna"), ("green", "black", "Ana")):
        table.log("leave", car=gone)
        race(table.join(car, name), car, "blue")
    club.do("merge", keep=club.members["Anna"], drop=club.members["Ana"])
    table.log("end")
    assert (club.places, list(club.members)) == ([{"Anna": 1, "Bo": 2}] * 3, ["Anna", "Bo"])


def test_a_race_counts_once_whether_its_table_or_its_spreadsheet_comes_first(club, at):
    at("2026-03-06 12:00")
    table = Phone(club.client).open("heat").join("red").join("blue")
    race(table, "red", "blue")
    club.upload("Name;6.3.2026\nAnna;1\nBo;2")
    club.do("tables", table=table.code)
    assert [result["title"] for result in club.state["results"]] == ["USA"]


def test_a_season_named_for_an_edition_takes_its_tables_and_its_races_by_hand(club):
    for edition in ("gt", "dirt"):
        table = club.table("rallyman", edition=edition, stages=1).join("red").join("blue")
        table.log("start")
        table.log("tally", car="red", time=100)
        table.log("tally", car="blue", time=110)
    club.enter({"Anna": 2}, game="Rallyman: GT")
    club.season(game="rallyman gt")
    assert club.standings == [("Anna", 15, 1), ("Bo", 6, 2)]
