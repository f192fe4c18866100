"""A person is a member's id. A typed name is only a way to find one."""

import re

import pytest

from tests.club import as_places, race
from tests.phone import Phone

FROM_THE_PAGE = {"HX-Request": "true"}


def typed(phone, name, car="red", **more):
    """A join as the table's own form sends it."""
    form = {"kind": "join", "car": car, "name": name, "namesake": "false", "asks": "true", **more}
    return phone.client.post(f"/t/{phone.code}/actions", data=form, headers=FROM_THE_PAGE)


def answers(reply):
    found = re.findall(r'name="tap" value="([^"]*)"[^>]*>([^<]*)<', reply.text)
    return {re.sub("[\u2066-\u2069]", "", label): fields for fields, label in found}


def test_a_join_with_a_member_seats_that_member_whatever_the_name(club, phone):
    club.do("members", names="Anna, Bo")
    anna, table = club.members["Anna"], club.table()
    assert phone(table.code).log("join", car="red", member=anna)["cars"]["red"]["name"] == "Anna"
    phone(table.code).log("join", car="blue", member=club.members["Bo"], name="Speedy")
    for member in (anna, 999, "x"):
        refused = phone(table.code).post("actions", kind="join", car="green", name="X", member=member)
        assert (refused.status_code, refused.json["field"]) == (422, "member")
    race(table, "blue", "red")
    table.log("rename", car="red", name="Bo")
    assert (club.places, list(club.members)) == ([{"Bo": 1, "Anna": 2}], ["Anna", "Bo"])
    assert phone().open().post("actions", kind="join", car="red", member=anna).status_code == 422


def test_a_phone_stays_its_members_when_another_is_given_the_old_name(club, phone):
    bo = phone(club.table().code).join("blue")
    club.do(f"members/{club.members['Bo']}", name="Bo Hansen")
    club.do("members", name="Bo")
    club.open_the_night(["Bo", "Bo Hansen", "Cleo", "Dan"])
    bo.code = bo.client.get(f"/c/{club.code}/table").location[-6:]
    assert 'name="name" value="Bo Hansen"' in bo.page().text
    assert typed(bo, "Bo Hansen", "blue").status_code == 200
    race(Phone(club.client, bo.code).join("red", "Eva"), "blue", "red")
    assert club.places == [{"Bo Hansen": 1, "Eva": 2}]


@pytest.mark.parametrize(("answer", "winner"), [("The member, Anna", "Anna"), ("Someone else", "Anna (red)")])
def test_a_typed_name_that_a_member_has_is_asked_about(club, phone, answer, winner):
    club.do("members", name="Anna")
    table = club.table().join("blue")
    asked = typed(guest := phone(table.code), "anna".title())
    assert (asked.status_code, "is a member, or someone else?" in asked.text) == (409, True)
    assert typed(guest, "Anna", tap=answers(asked)[answer]).status_code == 200
    race(table, "red", "blue")
    assert club.places == [{winner: 1, "Bo": 2}]
    assert guest.client.get(f"/c/{club.code}", headers={"Accept": "application/json"}).json["you"] == {
        "keeper": False,
        "member": club.members[winner],
    }


def test_a_tapped_name_is_not_asked_about_unless_it_was_then_changed_to_anothers(club, phone):
    club.do("members", names="Anna, Bo, Søren")
    code, anna = club.table().code, club.members["Anna"]
    assert [typed(phone(code), name, picked=anna).status_code for name in ("Bo", "Soren", "Anna")] == [
        409,
        409,
        200,
    ]


def test_a_program_is_asked_when_that_member_sits_at_another_of_tonights_tables(club, phone):
    first, second = club.open_the_night(["Anna", "Bo", "Cleo", "Dan"])
    phone(first).join("red")
    refused = phone(second).post("actions", kind="join", car="red", name="Anna")
    assert (refused.status_code, refused.json["field"]) == (409, "member")
    phone(second).log("join", car="red", name="Anna", member=0)
    assert "Anna (red)" in club.members


def test_a_rename_to_a_members_name_asks_and_its_undo_moves_the_result_back(club):
    club.do("members", names="Anna, Annika")
    table = club.table().join("red").join("blue")
    race(table, "red", "blue")
    rename = {"kind": "rename", "car": "red", "name": "Annika", "asks": True}
    assert table.post("actions", **rename).status_code == 409
    table.log(**rename, member=0)
    assert club.places == [{"Anna": 1, "Bo": 2}]
    entry = table.log(**rename, member=club.members["Annika"])["entry"]
    assert club.places == [{"Annika": 1, "Bo": 2}]
    table.log("undo", entry=entry)
    assert club.places == [{"Anna": 1, "Bo": 2}]


def test_someone_new_can_mend_their_name_that_evening_and_not_later(club, at):
    at("2026-03-06 19:00")
    table = club.table().join("red", "Ana").join("blue")
    race(table, "red", "blue")
    table.log("rename", car="red", name="Anna")
    assert list(club.members) == ["Anna", "Bo"]
    table.log("end")
    again = Phone(table.client, table.post("again").json["code"])
    race(again, "red", "blue")
    table.log("rename", car="red", name="Eve")
    assert club.places == [{"Anna": 1, "Bo": 2}] * 2


def test_play_again_keeps_each_cars_member_after_the_names_have_changed_hands(club):
    table = club.table().join("red").join("blue")
    race(table, "red", "blue")
    club.do(f"members/{club.members['Bo']}", name="Bo Hansen")
    club.do("members", name="Bo")
    table.log("end")
    race(Phone(table.client, table.post("again").json["code"]), "blue", "red")
    assert club.places[1] == {"Bo Hansen": 1, "Anna": 2}


def test_the_keeper_puts_right_who_was_who(club):
    club.do("members", name="Cleo")
    table = club.table().join("red").join("blue")
    race(table, "red", "blue")
    club.do("tables", table=table.code, names={"red": "Cleo", "blue": "Bo"})
    assert (club.places, list(club.members)) == ([{"Cleo": 1, "Bo": 2}], ["Bo", "Cleo"])


@pytest.mark.parametrize("source", ["hand", "file", "table"])
def test_a_mistyped_name_is_no_member_once_its_only_result_is_fixed(club, source):
    club.do("members", names="Anna, Zoe")
    if source == "hand":
        club.enter({"Annna": 1, "Bo": 2})
    elif source == "file":
        club.upload("Name;6.3.2026\nAnnna;1\nBo;2")
    else:
        race(club.table().join("red", "Annna").join("blue"), "red", "blue")
    path = f"results/{club.state['results'][0]['id']}"
    for name in ("Ammma", "Anna"):
        club.do(path, places=as_places({name: 1, "Bo": 2}))
    assert list(club.members) == ["Anna", "Bo", "Zoe"]


def test_a_name_that_is_ticked_and_typed_is_asked_about_and_nobody_is_lost(club):
    club.do("members", names="Anna, Bo")
    form = {"came": list(club.members.values()), "new": "Cleo, Anna", "game": "heat", "asks": "true"}
    asked = club.client.post(f"/c/{club.code}/night", data=form)
    assert (asked.status_code, 'name="who.2" value="0"' in asked.text) == (422, True)
    answered = form | {"_asked_about": "Cleo, Anna", "who.2": "0"}
    assert club.client.post(f"/c/{club.code}/night", data=answered | {"new": "Cleo, Bo"}).status_code == 422
    assert club.client.post(f"/c/{club.code}/night", data=answered).status_code == 303
    assert list(club.members) == ["Anna", "Anna (2)", "Bo", "Cleo"]
    assert club.post("night", came=[club.members["Bo"]], new=["bo"], game="heat").json["field"] == "who"
    assert club.post("night", new=["Eva", "eva"], game="heat").json["field"] == "new"
