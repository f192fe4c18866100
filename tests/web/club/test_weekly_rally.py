"""The rally of the week, through the HTTP interface and its pages."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.events import AtEvent, in_order
from tests.phone import JSON, Phone

#: Anna's stages and her total, in seconds and on a stopwatch.
ANNAS = (1777, 1913)
ANNAS_TIMES = r"\b(1777|1913|3690|29:37|31:53|61:30)\b"


@pytest.fixture
def rally(club):
    return AtEvent.rally(club, stages=[{"route": "J0-J4", "corners": [{"inner": 2}]}, {"route": "C1"}])


@pytest.fixture
def home(rally, phone):
    return lambda: rally.on(phone())


def test_two_homes_are_ranked_against_each_other_and_give_one_result(club, rally, home):
    club.season(game="rallyman")
    for name, times in {"Bo": (200, 70), "Anna": (30, 40), "Cleo": (35, 35), "Dan": (20,)}.items():
        home().drive(name, *times)
    assert (rally.state["phase"], club.places) == ("open", [])
    assert rally.do("close")["phase"] == rally.do("close")["phase"] == "finished"
    assert rally.times == [("Anna", 1, 70), ("Cleo", 1, 70), ("Bo", 3, 270), ("Dan", None, None)]
    assert club.places == [{"Anna": 1, "Cleo": 1, "Bo": 3, "Dan": None}]
    assert club.standings[:3] == [("Anna", 9, 1), ("Cleo", 9, 1), ("Bo", 4, 3)]
    assert home().refusal("drive", name="Eva", key=rally.key) == (422, "This rally has closed.")


def test_a_table_offers_the_tyres_and_crowns_nobody(club, phone):
    anna = AtEvent.rally(club, edition="gt", stages=1).on(phone())
    assert "kind=tyres" in anna.drive("Anna").page().text
    table = anna.drive("Anna", 70)
    assert not any("wins!" in table.page(path).text for path in ("", "/screen", "/results"))


def test_a_table_gives_no_stage_win_and_no_best_time_even_among_friends(rally, home, phone):
    """Somebody at another table may have been faster."""
    table = home().drive("Anna")
    friend = phone(table.code).join("blue", "Bo")
    table.log("tally", time=70)
    friend.log("tally", time=90)
    pages = [table.page(path).text for path in ("", "/screen", "/results")]
    assert "Stage 1 is over" in pages[0]
    assert not any(re.search("wins stage|★", page) for page in pages)


def test_driving_gives_a_started_table_and_the_same_one_on_another_day(rally, home, at):
    anna = home()
    at("2026-03-06 19:00:00")
    state = anna.drive("Anna").state
    assert (state["phase"], state["you"]["host"], state["corners"][0]["inner"]) == ("racing", True, 2)
    anna.drive("Anna", 100)
    at("2026-03-09 19:00:00")
    assert (anna.drive("anna", 50).code, anna.times) == (state["code"], [("Anna", 1, 150)])


def everything_that_is_shown(client, club, rally, members):
    paths = [f"/c/{club.code}{path}" for path in ("", "/screen", "/results", "/members", "/tables", "/night")]
    paths += [
        f"/c/{club.code}/{path}"
        for path in ("export.json", "export.csv", *(f"members/{at}" for at in members))
    ]
    paths += [
        f"{rally.path}{path}" for path in ("", "/screen", "/who", "/entrants", "/settings", "/invitation")
    ]
    paths += ["/", "/owner", "/rallyman/new", "/rallyman/solo"]
    replies = [client.get(path, follow_redirects=True) for path in paths]
    replies += [client.get(path, headers=JSON) for path in (rally.path, f"/c/{club.code}")]
    assert all(reply.status_code < 500 for reply in replies)
    return " ".join(reply.text for reply in replies)


def test_a_hidden_time_and_its_table_reach_nobody(club, rally, home, owner, monkeypatch):
    monkeypatch.setattr("views.sharing.pictures.in_a_worker", lambda _job, *words: repr(words))
    anna, bo = home(), home()
    table = anna.drive("Anna", *ANNAS)
    bo.drive("Bo", 100)
    # Any phone can become a member's by giving that name at one of the club's tables.
    impostor = Phone(home().client, club.table().code).join("red", "Anna")
    under_way = home().drive("Cleo", ANNAS[0])
    secrets = f"{ANNAS_TIMES}|{table.code}|{under_way.code}"
    for device in (club, bo, home(), owner, impostor):
        assert not re.search(
            secrets, everything_that_is_shown(device.client, club, rally, club.members.values())
        )
        assert rally.on(device).get("/standings.png").status_code == 403
        assert not re.search(secrets, rally.on(device).post("drive", name="Anna", key=rally.key).text)
    assert not re.search(secrets, anna.get("/card.png").text + anna.get("/screen").text)
    assert {one["name"]: one["status"] for one in rally.state["entrants"]} == {
        "Anna": "driven",
        "Bo": "driving",
        "Cleo": "driving",
    }
    bo.drive("Bo", 100)
    assert all(re.search(ANNAS_TIMES, bo.get(path).text) for path in ("", "/standings.png"))
    assert table.code not in everything_that_is_shown(bo.client, club, rally, ())
    rally.do("close")
    assert table.code in owner.client.get("/owner").text


@pytest.mark.parametrize("damage", ["checksum = 1", "book = substr(book, 1, length(book) - 3)"])
def test_a_damaged_clubs_export_hides_the_times_too(club, rally, home, stored, restarted, damage):
    home().drive("Anna", *ANNAS)
    assert rally.state["entrants"][0]["status"] == "driven"
    stored(f"UPDATE clubs SET {damage}")
    export = restarted(club.phone).client.get(f"/c/{club.code}/export.json")
    assert "damaged" in export.headers["Content-Disposition"]
    assert "Anna" in export.text
    assert not re.search(f"{ANNAS_TIMES}|{rally.key}", export.text)


def test_the_key_gives_a_drive_and_no_membership(club, rally, home):
    anna = home()
    assert [anna.post("drive", name="Anna", **key).status_code for key in ({}, {"key": "x"})] == [403, 403]
    anna.drive("Anna", 1, 1)
    assert anna.client.get(f"/c/{club.code}", headers=JSON).json["you"] == {"keeper": False, "member": None}
    assert anna.client.post("/tables", json={"game": "heat", "club": club.code}).status_code == 403
    assert {anna.post(path).status_code for path in ("close", "delete", "", "entrants")} == {403}
    assert anna.post(f"entrants/{rally.id_of('Anna')}", attempt=2).status_code == 403


def test_an_entrant_cannot_change_the_rally(club, home):
    table = home().drive("Anna")
    assert table.refusal("configure", settings={"crash_time": 0}) == (403, "forbidden")
    assert table.refusal("note", inner=5) == table.refusal("notes", corners=[]) == (403, "forbidden")
    assert Phone(club.client, table.code).state["you"]["host"] is False
    table.log("configure", settings={"shared_scoring": True})
    table.log("end")
    assert (table.post("again").status_code, club.post(f"tables/{table.code}/remove").status_code) == (
        403,
        422,
    )


def test_of_two_phones_that_give_one_name_at_once_only_one_drives(rally, home):
    with ThreadPoolExecutor(3) as pool:
        replies = pool.map(
            lambda one: one.post("drive", name="Anna", key=rally.key), [home() for _ in range(3)]
        )
    assert sorted(reply.status_code for reply in replies) == [200, 403, 403]


def test_the_organiser_can_allow_a_new_phone_once(rally, home):
    old, new = home(), home()
    code = old.drive("Anna", 100).code
    rally.do(f"entrants/{rally.id_of('Anna')}", new_phone=True)
    assert (new.drive("Anna", 50).code, new.times, old.times) == (code, [("Anna", 1, 150)], [])
    assert home().post("drive", name="Anna", key=rally.key).status_code == 403


def test_friends_at_one_board_drive_together_but_only_once_each(rally, home):
    anna, bo = home(), home()
    home().drive("Cleo", 10, 10)
    table = anna.drive("Anna")
    friend = Phone(bo.client, table.code).join("blue", "Bo")
    assert table.refusal("join", car="green", name="Cleo", no_phone=True) == (422, "invalid")
    table.log("join", car="green", name="Kid", no_phone=True)
    for car, time in (("red", 50), ("blue", 40), ("green", 60)):
        table.log("tally", car=car, time=time)
    table.log("start")
    table.log("tally", time=50)
    friend.log("tally", time=40)
    assert (anna.times, bo.drive("Bo").code) == ([], table.code)
    table.log("tally", car="green", time=60)
    friend.log("rename", car="blue", name="Cleo", member=rally.id_of("Cleo"))
    assert anna.times == [("Cleo", 1, 20), ("Bo", 2, 80), ("Anna", 3, 100), ("Kid", 4, 120)]


@pytest.mark.parametrize(("retirement", "annas"), [("penalty", (2, 100 + 300 + 60)), ("out", (None, None))])
def test_a_retired_stage_scores_against_the_slowest_in_the_whole_event(club, phone, retirement, annas):
    rally = AtEvent.rally(club, retirement=retirement)
    for name, times in {"Anna": (100, None), "Bo": (200, 300), "Cleo": (90, 90)}.items():
        rally.on(phone()).drive(name, *times)
    rally.do("close")
    assert ("Anna", *annas) in rally.times
    assert ("A retired stage scores" in rally.get().text) == (retirement == "penalty")


def test_a_correction_is_marked_only_after_seeing_the_others_times(club, rally, home):
    home().drive("Bo", 100, 100)
    table = (anna := home()).drive("Anna", 100, 120)
    entry = table.state["entry"]
    assert rally.state["hidden"]
    table.log("amend", entry=entry, time=110)
    assert [row["corrected"] for row in anna.state["standings"]] == [False, False]
    table.log("amend", entry=entry, time=90)
    assert [one["name"] for one in rally.state["entrants"] if one["corrected"]] == ["Anna"]
    assert "corrected after seeing" in home().get().text


@pytest.fixture
def closed(rally, home):
    """Anna's table in a rally that she has won in 3:10, ahead of Bo in 3:20. Cleo did not finish."""
    home().drive("Bo", 100, 100)
    home().drive("Cleo", 100)
    table = home().drive("Anna", 100, 90)
    assert "has closed" not in table.page().text
    rally.do("close")
    return table


def test_a_table_changes_nothing_after_the_close_and_says_so(club, rally, closed):
    before = rally.state["standings"], club.places
    assert "This rally has closed." in closed.page().text
    closed.log("amend", entry=closed.state["entry"], time=105)
    assert (rally.state["standings"], club.places) == before


def test_the_organiser_puts_a_time_right_after_the_close(club, rally, home, closed, monkeypatch):
    monkeypatch.setattr("views.sharing.pictures.in_a_worker", lambda _job, *words: repr(words))
    fix = {"member": rally.id_of("Anna"), "minutes": 3, "seconds": 25}
    assert home().post("times", **fix).status_code == 403
    assert "Put a time right" in rally.get().text
    assert rally.client.post(f"{rally.path}/times", data=fix).status_code == 303
    assert rally.times == [("Bo", 1, 200), ("Anna", 2, 205), ("Cleo", None, None)]
    assert club.places == [rally.ranks]
    assert [row["corrected"] for row in rally.state["standings"]] == [False, True, False]
    assert "2. Anna 3:25, corrected by the organiser" in rally.get().text
    assert "figure='3:25', note='corrected'" in rally.get("/standings.png").text
    rally.do("times", member=rally.id_of("Cleo"), seconds=200)
    rally.do(f"entrants/{rally.id_of('Bo')}", removed=True)
    assert club.places == [rally.ranks] == [{"Cleo": 1, "Anna": 2}]


def test_the_event_follows_a_fix_of_the_clubs_result(club, rally, closed):
    club.do(f"results/{rally.state['result']}", places=in_order(["Bo", "Anna", "Dan"]))
    assert club.places == [rally.ranks] == [{"Bo": 1, "Anna": 2, "Dan": 3}]
    assert all(row["corrected"] for row in rally.state["standings"])
    assert "DNF" not in rally.get().text + rally.get("/screen").text
    rally.do("times", member=rally.id_of("Anna"), seconds=195)
    assert rally.times == [("Anna", 1, 195), ("Bo", 2, 200), ("Dan", 3, None)]


def test_a_time_is_not_put_right_before_the_close(rally, home):
    home().drive("Anna", 100, 90)
    assert rally.post("times", member=rally.id_of("Anna"), seconds=1).status_code == 422


def test_the_last_driver_at_a_table_is_not_offered_to_go_home(home):
    table = home().drive("Anna")
    assert "kind=leave" not in table.page("/driver?car=red").text
    table.log("join", car="blue", name="Kid", no_phone=True)
    assert "kind=leave" in table.page("/driver?car=red").text


def test_taking_everything_back_does_not_lose_the_mark(rally, home):
    home().drive("Bo", 100, 100)
    table = (anna := home()).drive("Anna", 100, 120)
    assert len(anna.times) == 2
    for entry in range(table.state["entry"], 0, -1):
        table.log("undo", entry=entry)
    assert anna.times == []
    assert anna.drive("Anna", 90, 90).code == table.code
    assert [row["corrected"] for row in anna.state["standings"]] == [True, False]


def test_a_new_attempt_replaces_the_old_one_and_says_so(rally, home):
    first = (anna := home()).drive("Anna", 100, 100)
    rally.do(f"entrants/{rally.id_of('Anna')}", attempt=2)
    assert "no longer counts" in first.page().text
    anna.get(f"/join/{rally.key}")
    assert "has given you a new attempt" in anna.get().text
    first.log("amend", entry=first.state["entry"], time=1)
    assert anna.drive("Anna", 150).code != first.code
    rally.do(f"entrants/{rally.id_of('Anna')}", attempt=2)
    anna.drive("Anna", 150)
    assert (anna.times, "attempt 2" in anna.get().text) == ([("Anna", 1, 300)], True)


def test_the_deadline_holds_even_if_nobody_looks_until_later(club, phone, at):
    at("2026-03-06 19:00:00")
    club.do("zone", zone="Europe/Copenhagen")
    rally = AtEvent.rally(club, closes="2026-03-08")
    early, late = (rally.on(phone()).drive(name, 100) for name in ("Anna", "Bo"))
    for table, moment in ((early, "2026-03-09 03:59:00"), (late, "2026-03-09 04:01:00")):
        at(moment)
        table.log("start")
        table.log("tally", time=50)
    assert "This rally has closed." in late.page().text
    assert [(one["date"], one["title"]) for one in club.state["results"]] == [("2026-03-08", "Week 1")]
    assert rally.times == [("Anna", 1, 150), ("Bo", None, None)]
    assert club.post("events", kind="rally", name="Old", closes="2026-03-08").json["field"] == "closes"


def test_an_export_has_the_times_that_its_phone_may_see(club, rally, home, phone):
    def imported(device):
        export, other = device.client.get(f"/c/{club.code}/export.json"), phone()
        code = other.client.post("/import", data=export.data, headers=JSON).json["code"]
        copy = AtEvent(other, rally.path.replace(club.code, code))
        copy.key = copy.state["key"]
        return copy

    (anna := home()).drive("Anna", 10, 20)
    home().drive("Bo", 5)
    without, whole = imported(club), imported(anna)
    assert [one["status"] for one in without.state["entrants"]] == ["waiting", "waiting"]
    whole.drive("Bo", 20, 20)
    assert whole.times == [("Anna", 1, 30), ("Bo", 2, 40)]
    rally.do("close")
    assert imported(club).state["standings"] == rally.state["standings"]


def test_a_deleted_rally_leaves_its_drivers_their_tables(club, rally, home):
    table = home().drive("Anna", 10, 20)
    rally.do("close")
    assert (rally.do("delete")["results"], table.state["club"], table.car["total"]) == ([], None, 30)


@pytest.mark.parametrize(
    ("url", "warns"),
    [
        (None, True),
        ("http://192.168.1.5:8000", True),
        ("http://pi.local", True),
        ("https://rally.example.org", False),
    ],
)
def test_it_says_when_homes_cannot_reach_the_server(make_app, url, warns):
    app = make_app(PUBLIC_URL=url, OPEN=True)
    app.extensions["addresses"] = list
    assert ("hosting guide" in app.test_client().get("/events/new?kind=rally").text) == warns
