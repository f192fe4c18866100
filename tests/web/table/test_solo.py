"""The solo page: starting at once, what it remembers, and the player's record."""

import json
import re
from html.parser import HTMLParser

import pytest

from models.database.checksum import checksum_of
from tests.phone import JSON
from views.http.request_body import Form


class Filled(HTMLParser):
    """What a browser would send from a page's form, if nothing in it were changed."""

    def __init__(self, html):
        super().__init__()
        self.fields, self.select = Form(), None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        if tag == "select":
            self.select = given["name"]
        elif tag == "option" and self.select and ("selected" in given or self.select not in self.fields):
            self.fields[self.select] = given["value"]
        elif tag == "input" and ("checked" in given or given["type"] not in ("radio", "checkbox")):
            self.fields.add(given["name"], given.get("value", ""))

    def handle_endtag(self, tag):
        if tag == "select":
            self.select = None


def form_of(player, game, **changes):
    fields = Filled(player.client.get(f"/{game}/solo").text).fields
    for name, value in changes.items():
        fields[name] = value
    return fields


def start(player, game, **changes):
    reply = player.client.post(f"/{game}/solo", data=form_of(player, game, **changes))
    assert reply.status_code == 303, reply.text
    player.code = reply.location.removeprefix("/t/")
    (player.colour,) = player.state["you"]["cars"]
    return player


def record(player, game):
    section = player.client.get(f"/{game}/solo").text.partition('id="record"')[2]
    lines = re.findall(r'(?s)<li class="row">(.*?)</li>', section)
    return [" ".join(re.sub("<.*?>", " ", line).split()) for line in lines]


def finish_race(player, place):
    cars = [car for car in player.state["cars"] if car != player.colour]
    cars.insert(place - 1, player.colour)
    return [player.log("finish", car=car, override=True)["entry"] for car in cars][place - 1]


def drive(player, route, time, **changes):
    start(player, "rallyman", **{"stages.0.route": route}, **changes)
    return player.log("tally", time=time)["entry"]


@pytest.fixture
def anna(phone):
    return phone()


@pytest.mark.parametrize(("game", "cars"), [("rallyman", 1), ("heat", 6)])
def test_the_form_as_it_opens_starts_a_game_with_no_qr_code(anna, game, cars):
    assert f'href="/{game}/solo"' in anna.client.get("/").text
    state = start(anna, game).state
    assert (state["phase"], len(state["cars"]), state["cars"]["red"]["name"]) == ("racing", cars, "Red")
    assert "QR code" not in anna.page().text
    assert "QR code" in anna.open(game).page().text


def test_a_start_that_is_undone_shows_no_qr_code_either(anna):
    start(anna, "rallyman").log("undo", entry=2)
    assert anna.state["phase"] == "lobby"
    assert "qr.svg" not in anna.page().text


def test_the_name_track_and_legends_are_remembered(anna, phone):
    start(anna, "heat", _name="Anna", _car="green", track="italy", _legends="3", _difficulty="2")
    state = start(anna, "heat").state
    assert state["race_settings"]["track"]["id"] == "italy"
    assert {car: state["cars"][car]["name"] for car in state["cars"]} == {
        "green": "Anna",
        "red": "Red",
        "blue": "Blue",
        "yellow": "Yellow",
    }
    finish_race(anna, 1)
    assert record(anna, "heat") == ["Italy difficulty 2 1 race, 1 win: 1st of 4 1st best"]
    assert form_of(phone(), "heat")["track"] == "usa"


def test_the_track_that_was_picked_at_the_table_is_remembered_and_a_group_table_is_not(anna):
    finish_race(start(anna, "heat", _legends="1"), 1)
    anna.log("start", settings={"track": "france"})
    anna.open("heat", track="japan").join("red")
    assert form_of(anna, "heat")["track"] == "france"


def test_engines_stay_on_the_table_unless_the_device_last_chose_otherwise(anna):
    def follows():
        first_game = anna.client.post("/heat/first-game", headers=JSON).json
        both = (first_game["settings"], start(anna, "heat").state["settings"])
        return {(settings["depth"], settings["engines"]) for settings in both}

    assert follows() == {("corners", False)}
    anna.client.post("/heat/new", data={"track": "usa", "depth": "full"})
    assert follows() == {("full", True)}
    start(anna, "heat", depth="corners")
    assert follows() == {("corners", True)}


def test_a_rallys_edition_routes_and_pace_notes_are_remembered(anna):
    start(anna, "rallyman", edition="dirt", **{"stages.0.route": "Col"}).log("note", inner=3, outer=4)
    settings = start(anna, "rallyman").state["settings"]
    assert (settings["edition"], settings["stages"][0]["route"]) == ("dirt", "Col")
    assert len(settings["stages"][0]["corners"]) == 1


def test_a_double_tap_opens_one_table_and_starts_it_once(anna):
    form = form_of(anna, "heat")
    first, second = (anna.client.post("/heat/solo", data=form, headers=JSON).json for _ in range(2))
    assert (second["code"], second["entry"], second["race"]) == (first["code"], first["entry"], 1)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"_legends": "9"}, "Legends: the most it can be is 8."),
        ({"_legends": ""}, "Legends: this must be a whole number."),
        ({"_difficulty": "6"}, "Difficulty: the most it can be is 5."),
        ({"_car": "pink"}, "Car: this must be one of"),
        ({"_name": "n" * 41}, "Name: keep it to 40 characters."),
        ({"track": "germany"}, "Legends line"),
    ],
)
def test_a_refused_form_keeps_what_was_typed_and_opens_no_table(anna, stored, changes, words):
    form = form_of(anna, "heat", **{"_name": "<Anna>"} | changes)
    reply = anna.client.post("/heat/solo", data=form)
    assert reply.status_code == 422
    assert words in re.search(r'role="alert">(.*?)<', reply.text)[1]
    assert Filled(reply.text).fields["_name"] == form["_name"]
    assert stored("SELECT code FROM tables") == []


def test_places_are_listed_for_each_track_and_difficulty(anna):
    finish_race(start(anna, "heat", _legends="2"), 3)
    anna.log("start")
    finish_race(anna, 1)
    finish_race(start(anna, "heat", _difficulty="1"), 2)
    start(anna, "heat", track="italy").log("retire")
    assert record(anna, "heat") == [
        "Italy difficulty 1 1 race: did not finish – best",
        "USA difficulty 1 1 race: 2nd of 3 2nd best",
        "USA difficulty 0 2 races, 1 win: 1st of 3 · 3rd of 3 1st best",
    ]


def test_a_place_counts_at_once_and_a_race_that_was_given_up_never_does(anna):
    start(anna, "heat").log("end", override=True)
    assert record(anna, "heat") == []
    assert start(anna, "heat").log("finish")["phase"] == "racing"
    assert record(anna, "heat") == ["USA difficulty 0 1 race, 1 win: 1st of 6 1st best"]


def test_a_season_is_offered_goes_on_in_one_tap_and_ends_in_the_record(anna):
    start(anna, "heat", track="season-1961", _legends="1")
    for race, place in enumerate((2, 1), 2):
        finish_race(anna, place)
        assert f"Season 1961 · race {race} of 3" in anna.client.get("/heat/solo").text
        anna.log("start")
    finish_race(anna, 1)
    assert "Go on where" not in anna.client.get("/heat/solo").text
    assert [line.partition(" difficulty")[0] for line in record(anna, "heat")] == [
        "Season 1961",
        "Italy",
        "USA",
        "Great Britain",
    ]
    assert "1 season, 1 win: 1st of 2" in record(anna, "heat")[0]


def test_the_first_grid_is_listed_until_the_first_tap(anna):
    state = start(anna, "heat", _name="Anna", _legends="2").state
    names = ", ".join(state["cars"][car]["name"] for car in state["order"])
    assert f"The grid, from the front: {names}." in anna.page().text
    anna.log("turn", corners=[1], speed=5)
    assert "The grid, from the front" not in anna.page().text


def test_a_route_has_one_best_time_for_each_edition_however_it_is_typed(anna):
    drive(anna, "J0-J4", "3:10")
    drive(anna, "j0 - j4", "3:40")
    drive(anna, "", "1:00")
    drive(anna, "J0-J4", "2:00", edition="dirt")
    assert record(anna, "rallyman") == [
        "J0-J4 DIRT 1 run: 2:00 2:00 best",
        "j0 - j4 2 runs: 3:40 · 3:10 3:10 best",
    ]


def test_the_record_follows_corrections_and_deletions(anna, owner):
    drive(anna, "Col", "4:00")
    entry = drive(anna, "Col", "3:00")
    anna.log("amend", entry=entry, time="3:30", override=True)
    assert record(anna, "rallyman") == ["Col 2 runs: 3:30 · 4:00 3:30 best"]
    owner.client.post(f"/owner/tables/{anna.code}/delete")
    assert record(anna, "rallyman") == ["Col 1 run: 4:00 4:00 best"]
    entry = finish_race(start(anna, "heat", _legends="2"), 3)
    anna.log("amend", entry=entry, place=2, override=True)
    assert record(anna, "heat") == ["USA difficulty 0 1 race: 2nd of 3 2nd best"]


def test_no_other_device_sees_the_record_even_with_the_same_name(anna, phone, owner, stored):
    drive(anna, "Col", "3:00", _name="Anna")
    second_host, key = phone(anna.code), stored("SELECT host_key FROM tables")[0][0]
    second_host.page(f"/host/{key}")
    assert second_host.state["you"]["host"]
    namesake = start(phone(), "rallyman", _name="Anna")
    for other in (second_host, namesake, owner):
        assert record(other, "rallyman") == []
    friend = phone(start(anna, "heat", _legends="1").code)
    finish_race(anna, 1)
    friend.join("white")
    assert (len(record(anna, "heat")), record(friend, "heat")) == (1, [])


def test_a_stage_or_race_with_a_friend_is_not_solo(anna, phone):
    phone(start(anna, "heat", _legends="1").code).join("white")
    finish_race(anna, 1)
    phone(start(anna, "rallyman", **{"stages.0.route": "Col"}).code).join("white")
    anna.log("tally", time="3:00")
    assert record(anna, "heat") == record(anna, "rallyman") == []


def test_an_imported_copy_counts_once(anna):
    drive(anna, "Col", "3:00")
    anna.code = anna.client.post("/import", data=anna.page("/export.json").data, headers=JSON).json["code"]
    anna.post("claim", car="red")
    assert record(anna, "rallyman") == ["Col 1 run: 3:00 3:00 best"]


def test_what_was_driven_alone_in_an_earlier_release_counts(anna, stored):
    anna.open(stages=[{"route": "Col"}]).join("red").log("start")
    anna.log("tally", time="3:00")
    digest = json.loads(stored("SELECT digest FROM tables")[0][0])
    del digest["solo"], digest["solo_results"]
    stored("UPDATE tables SET digest = ?, digest_checksum = ?", json.dumps(digest), checksum_of(digest))
    assert record(anna, "rallyman") == ["Col 1 run: 3:00 3:00 best"]


def test_play_again_leads_to_the_solo_page(anna):
    drive(anna, "Col", "3:00")
    assert 'href="/rallyman/solo">Play again' in anna.page().text


@pytest.mark.parametrize("path", ["/heat/solo", "/rallyman/solo", "/heat/first-game"])
def test_a_passphrase_is_asked_for_on_the_way(make_app, path):
    client = make_app("locked", PASSPHRASE="col").test_client()
    assert f'href="{path}"' in client.get("/").text
    reply = client.post(
        "/unlock", data={"_then": Filled(client.get(path).text).fields["_then"], "passphrase": "col"}
    )
    assert reply.location == path
    assert client.post(path, data=Filled(client.get(path).text).fields).location.startswith("/t/")
