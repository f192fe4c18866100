"""A tournament, through the HTTP interface and its pages."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from server import demo
from tests.club import Keeper, as_places, race
from tests.events import EIGHT, AtEvent, in_order
from tests.phone import JSON, Phone
from views.club.events.big_screen import pages_by_rank
from views.club.events.setup import KINDS
from views.sharing.pictures import Line


@pytest.fixture
def cup(club):
    return AtEvent.tournament(club)


@pytest.fixture
def qualified(club):
    """One round at one table, which Ada to Ed finish in that order, before a final of three."""
    cup = AtEvent.tournament(club, EIGHT[:5], rounds=1, table_size=5)
    cup.do("rounds")
    cup.finish_round()
    return cup


@pytest.fixture
def drawn(club, phone):
    """Ada, Ben and Cy on their phones, at the one table of a round that has been drawn."""
    cup = AtEvent.tournament(club, None, tracks=["Great Britain"], grid=0)
    drivers = [cup.on(phone()).check_in(name) for name in EIGHT[:3]]
    cup.do("rounds")
    return cup, *drivers


def test_the_final_decides_the_title_and_the_season_counts_the_tournament_once(club, qualified):
    club.season()
    assert qualified.do("rounds")["rounds"][1]["tables"][0]["names"] == ["Ada", "Ben", "Cy"]
    assert (qualified.state["phase"], club.standings) == ("running", [])
    state = qualified.result(2, 1, ["Cy", "Ada", "Ben"])
    assert state["phase"] == "finished"
    assert [tuple(row.values()) for row in state["standings"]] == [
        ("Cy", 1, 4),
        ("Ada", 2, 9),
        ("Ben", 3, 6),
        ("Di", 4, 3),
        ("Ed", 5, 2),
    ]
    assert club.standings == [("Cy", 9, 1), ("Ada", 6, 2), ("Ben", 4, 3), ("Di", 3, 4), ("Ed", 2, 5)]
    assert [result["counts"] for result in club.state["results"]] == [False, False, True]


def test_ratings_come_from_the_races_alone(club, qualified, phone):
    qualified.do("rounds")
    qualified.result(2, 1, ["Cy", "Ada", "Ben"])
    plain = Keeper(phone())
    for places in club.places[:2]:
        plain.enter(places)
    assert [one["ratings"] for one in club.state["members"]] == [
        one["ratings"] for one in plain.state["members"]
    ]


def test_someone_with_no_club_gets_one_and_a_double_tap_makes_one_event(phone):
    client = phone().client
    body = {"kind": "tournament", "name": "Open", "game": "Heat", "expected": 18, "id": "once"}
    first, again = (client.post("/events", json=body, headers=JSON) for _ in range(2))
    assert (first.status_code, first.location, first.json["game"]) == (201, again.location, "heat")
    assert "3 rounds at tables of 4 or 5, then a final of 6" in client.get(first.location).text
    club = Keeper(Phone(client), first.json["club"])
    assert (club.state["name"], club.do("events", **body)["id"]) == ("Open", first.json["id"])


def test_a_server_with_a_passphrase_asks_for_it_before_an_event_makes_a_club(make_app):
    client = make_app(PASSPHRASE="pit lane").test_client()
    assert (
        client.post("/events", json={"kind": "tournament", "name": "Open", "game": "heat"}).status_code == 403
    )


@pytest.mark.parametrize(
    ("plan", "field"),
    [
        ({"cuts": [6, 18]}, "cuts"),
        ({"cuts": [18]}, "cuts"),
        ({"table_size": 1}, "table_size"),
        ({"kind": "cup"}, "kind"),
    ],
)
def test_an_impossible_format_is_refused(club, plan, field):
    reply = club.post("events", **{"kind": "tournament", "name": "Cup", "game": "heat", **plan})
    assert (reply.status_code, reply.json["field"], club.state["events"]) == (422, field, [])


def test_past_the_limit_nobody_is_added(club, cup):
    refusal = cup.refusal("entrants", names=[f"Driver {at}" for at in range(193)])
    assert (refusal, len(club.members)) == ((413, "An event takes 200 people at most."), 8)


def test_the_clubs_link_only_watches_and_the_key_only_checks_in(club, cup, phone):
    watcher, driver = cup.on(phone()), cup.on(phone()).check_in("Ada")
    cup.do("rounds")
    pages = [watcher.get(path).text for path in ("", "/screen", "/who", "/invitation", "/qr.svg")]
    assert cup.key not in " ".join([*pages, str(watcher.state), club.get("/export.json").text])
    assert [watcher.post("check-in", name="Spy", **key).status_code for key in ({}, {"key": "x"})] == [
        403,
        403,
    ]
    other = 1 + ("Ada" in cup.tables[0])
    posts = {"": {}, "entrants": {"names": ["Spy"]}, "rounds": {}, "close": {}, "delete": {}}
    posts |= {
        f"rounds/1/{what}": {}
        for what in ("start", "stop", "tables/1/clear", "take-back", "move", f"tables/{other}/race")
    }
    posts[f"entrants/{cup.id_of('Ben')}"] = {"left": True}
    posts[f"entrants/{cup.id_of('Ada')}"] = {"removed": True}
    posts[f"rounds/1/tables/{other}"] = {"places": in_order(cup.tables[other - 1])}
    for device in (watcher, driver):
        assert {device.post(path, **body).status_code for path, body in posts.items()} == {403}


def test_the_key_of_a_tournament_that_is_over_makes_nobody_a_member(qualified, phone):
    qualified.do("close")
    assert qualified.on(phone()).refusal("check-in", name="Ada", key=qualified.key) == (
        422,
        "This event is over.",
    )


def test_a_typed_name_that_a_member_has_is_asked_about(cup, phone):
    guest = cup.on(phone())
    assert guest.post("check-in", name="ada", asks=True, key=cup.key).json["field"] == "member"
    for _twice in range(2):
        state = guest.do("check-in", name="Ada", member=0, id="once", key=cup.key)
    assert [one["name"] for one in state["entrants"]] == [*EIGHT, "Ada (2)"]


def test_a_round_is_not_drawn_twice_or_before_the_last_is_over(cup):
    assert cup.do("rounds", round=1)["rounds"] == cup.do("rounds", round=1)["rounds"]
    assert cup.refusal("rounds") == (422, "Table 1 has no result for round 1 yet. Enter it first.")


def test_a_result_counts_once_a_second_driver_agrees(club, drawn):
    cup, ada, ben, cy = drawn

    def status(driver, *order):
        return driver.result(1, 1, order)["rounds"][0]["tables"][0]["status"]

    assert [status(ada, "Ada", "Ben", "Cy") for _twice in range(2)] == ["reported", "reported"]
    assert "entered this result. Is it right?" in ben.get().text
    assert (status(ben, "Ben", "Ada", "Cy"), club.places) == ("disputed", [])
    assert "the drivers disagree" in cup.get().text
    assert [status(driver, "Ben", "Ada", "Cy") for driver in (cy, cy, ada)] == ["finished"] * 3
    assert ada.post("rounds/1/tables/1", places=in_order(["Ada", "Ben", "Cy"])).status_code == 403
    assert club.places == [{"Ben": 1, "Ada": 2, "Cy": 3}]


def test_one_phone_cannot_confirm_its_own_result_under_another_name(club, drawn):
    _cup, ada, _ben, _cy = drawn
    ada.result(1, 1, EIGHT[:3])
    ada.check_in("Ben").result(1, 1, EIGHT[:3])
    assert club.places == []


def test_a_result_must_have_the_tables_own_people(drawn):
    cup, *_drivers = drawn
    for order, words in (
        (["Ada", "Ben"], "Cy has no place yet"),
        ([*EIGHT[:3], "Zed"], "Zed is not at this table"),
    ):
        assert words in re.sub(
            "[\u2066-\u2069]", "", cup.refusal("rounds/1/tables/1", places=in_order(order))[1]
        )
    state = cup.do("rounds/1/tables/1", places=as_places({"Ada": 2, "Ben": 5, "Cy": None}))
    assert state["rounds"][0]["tables"][0]["places"] == as_places({"Ada": 1, "Ben": 2, "Cy": None})


def test_phones_that_tap_at_once_lose_nothing(club, drawn):
    cup, *drivers = drawn
    with ThreadPoolExecutor(3) as pool:
        codes = set(pool.map(lambda driver: driver.do("rounds/1/tables/1/race")["code"], drivers))
        list(pool.map(lambda driver: driver.result(1, 1, EIGHT[:3]), drivers))
    assert (len(codes), len(club.places), cup.state["rounds"][0]["tables"][0]["status"]) == (1, 1, "finished")


def app_table(driver):
    state = driver.do("rounds/1/tables/1/race")
    return Phone(driver.client, state["code"]), {car["name"]: colour for colour, car in state["cars"].items()}


def test_a_race_in_the_app_gives_the_table_its_result_without_the_legends(club, drawn):
    cup, ada, ben, _cy = drawn
    (table, cars), (bens, _) = app_table(ada), app_table(ben)
    state = table.state
    assert [state["cars"][car]["name"] for car in state["order"]] == cup.tables[0]
    assert (state["settings"]["track"]["name"], bens.state["you"]["cars"]) == ("Great Britain", [cars["Ben"]])
    table.log("legend", car="black")
    entry = race(table, cars["Cy"], "black", cars["Ada"], cars["Ben"])
    assert (cup.ranks, club.state["results"][0]["counts"]) == ({"Cy": 1, "Ada": 2, "Ben": 3}, False)
    assert cup.path in table.page().text
    table.log("amend", entry=entry, order=[cars["Ada"], cars["Cy"], cars["Ben"]])
    assert cup.ranks == {"Ada": 1, "Cy": 2, "Ben": 3}
    cup.result(1, 1, ["Ben", "Cy", "Ada"])
    assert club.places == [cup.ranks] == [{"Ben": 1, "Cy": 2, "Ada": 3}]


def test_a_tournaments_table_has_one_race_and_shows_no_points_of_its_own(club, drawn):
    _cup, ada, *_others = drawn
    table, cars = app_table(ada)
    table.log("undo", entry=table.log("start")["entry"])
    race(table, *cars.values())
    assert table.refusal("start") == table.refusal("result", order=list(cars.values())) == (422, "invalid")
    assert len(club.places) == 1
    for path in ("", "/results", "/screen"):
        assert not re.search("<small>9 points|<th>Points", table.page(path).text)
    assert "Legends do not count" in table.page().text
    assert "Round 1 of 2 · Table 1" in club.get("/results").text


def test_a_members_races_leave_out_the_final_order(club, qualified):
    qualified.do("rounds")
    qualified.finish_round()
    assert "<dt>Races</dt><dd>2</dd>" in club.get(f"/members/{qualified.id_of('Ada')}").text
    assert "The points are from qualifying." in qualified.get().text


def words(page):
    return " ".join(re.sub("<.*?>", " ", page.text, flags=re.DOTALL).split())


def test_a_grid_is_never_shown_as_if_it_were_the_result(drawn):
    cup, ada, ben, _cy = drawn
    grid, entered = cup.tables[0], cup.tables[0][::-1]

    def shown(status, order):
        lines = " ".join(f"{place} {name}" for place, name in enumerate(order, 1))
        return f"Table 1 {status} {lines}" in words(cup.get("/screen"))

    cup.do("rounds/1/start")
    assert shown("still racing, start order", grid)
    ada.result(1, 1, entered)
    assert shown("result not confirmed", entered)
    assert all(said in words(cup.get()) for said in ("Results to confirm", "Confirm each result below"))
    ben.result(1, 1, grid[1:] + grid[:1])
    assert shown("the drivers disagree, start order", grid)


def test_a_finalists_figure_is_the_place_that_decides(qualified):
    qualified.do("rounds")
    qualified.result(2, 1, ["Cy", "Ada", "Ben"])
    page = words(qualified.get())
    assert "1 Cy 3rd · 4 points Final: 1st 2 Ada 1st · 9 points Final: 2nd" in page
    assert "4 Di 4th 3 points" in page
    assert "1. Cy 4 points, 3rd · Final: 1st" in page, "the lines that are shared as text and as a picture"


def test_the_big_screen_keeps_a_tie_on_one_page():
    lines = [Line(rank, "") for rank in (*range(4, 13), 13, 13, *[15] * 12)]
    assert [len(page) for page in pages_by_rank(lines)] == [9, 2, 10, 2]


def test_a_draw_can_be_taken_back_until_a_race_has_started_in_the_app(drawn):
    cup, ada, *_others = drawn
    left_behind, _cars = app_table(ada)
    cup.do("rounds/1/take-back")
    assert "The tables have been drawn again." in left_behind.page().text
    cup.do("rounds")
    table, _cars = app_table(ada)
    table.log("start")
    assert (table.code != left_behind.code, cup.post("rounds/1/take-back").status_code) == (True, 422)


@pytest.mark.parametrize("how", ["start", "result", "put back"])
def test_no_race_begins_at_a_table_that_is_left_from_an_earlier_draw(club, drawn, how):
    """A phone that waits in the lobby is not told when the draw is taken back."""
    cup, ada, *_others = drawn
    table, cars = app_table(ada)
    undone = table.log("undo", entry=table.log("start")["entry"])["entry"]
    cup.do("rounds/1/take-back")
    kind, fields = {
        "start": ("start", {}),
        "result": ("result", {"order": list(cars.values())}),
        "put back": ("undo", {"entry": undone}),
    }[how]
    refused = table.send(kind, **fields)
    assert (refused.status_code, "drawn again" in refused.text) == (422, True)
    assert (table.state["phase"], club.places) == ("lobby", [])


def test_a_result_that_was_entered_by_mistake_can_be_taken_back(club, qualified):
    assert qualified.do("rounds/1/tables/1/clear")["rounds"][0]["begun"] is False
    assert (club.places, len(club.members)) == ([], 5)


def test_legends_fill_the_grid_behind_the_people(club, phone):
    cup = AtEvent.tournament(club, EIGHT[:4])
    cup.do("rounds")
    state = cup.do("rounds/1/tables/1/race")
    assert [state["cars"][car]["legend"] for car in state["order"]] == [False] * 4 + [True] * 2
    assert [state["cars"][car]["name"] for car in state["order"][4:]] == ["Black", "Silver"]


def test_a_legend_does_not_take_a_persons_name(club):
    cup = AtEvent.tournament(club, ["Ada", "Ben", "Black", "Silver"])
    cup.do("rounds")
    assert len({car["name"] for car in cup.do("rounds/1/tables/1/race")["cars"].values()}) == 6


def test_a_tournament_keeps_the_race_of_a_deleted_table(drawn, owner):
    cup, ada, *_others = drawn
    table, cars = app_table(ada)
    race(table, cars["Cy"], cars["Ada"], cars["Ben"])
    owner.client.post(f"/owner/tables/{table.code}/delete")
    assert (table.page().status_code, cup.ranks) == (404, {"Cy": 1, "Ada": 2, "Ben": 3})


def test_every_track_on_offer_opens_a_table(app):
    presenter = app.extensions["presenters"]["heat"]
    for title in presenter.titles:
        settings = presenter.rules.set_up(presenter.settings_for_track(title), presenter.rules.rulebook)
        assert settings.track.name == title


def test_the_organiser_settles_a_tie_at_the_cut(club):
    cup = AtEvent.tournament(club, rounds=1)
    cup.do("rounds")
    cup.finish_round()
    winners, seconds = ([sorted(table)[at] for table in cup.tables] for at in (0, 1))
    assert cup.state["cut"] == {"through": sorted(winners), "tied": sorted(seconds), "room": 1}
    for advance in ([], seconds, winners[:1]):
        assert cup.post("rounds", advance=advance).json["field"] == "advance"
    assert cup.do("rounds", advance=seconds[1:])["rounds"][1]["tables"][0]["names"][2] == seconds[1]
    by_lots = set()
    for _again in range(4):
        cup.do("rounds/2/take-back")
        by_lots.add(*cup.do("rounds", lots=True)["rounds"][1]["chosen"])
    assert len(by_lots) == 1


def test_a_correction_redraws_a_final_only_until_it_has_begun(club, qualified):
    draw = qualified.do("rounds")["rounds"][1]["draw"]
    qualified.result(1, 1, ["Di", "Ada", "Ben", "Cy", "Ed"])
    assert qualified.tables == [["Di", "Ada", "Ben"]]
    assert qualified.post("rounds/2/start", draw=draw).status_code == 409
    qualified.do("rounds/2/start")
    # The result's own page in the club is another way to the same correction.
    club.do(f"results/{club.state['results'][0]['id']}", places=in_order(["Di", "Ada", "Ed", "Ben", "Cy"]))
    assert qualified.tables == [["Di", "Ada", "Ben"]]
    assert qualified.state["would_differ"] == [{"round": 2, "missing": ["Ed"], "extra": ["Ben"]}]
    assert "it had begun, so its draw stays" in qualified.get().text
    assert qualified.refusal("rounds/2/take-back") == (422, "That round has begun, so its draw stays.")


def test_a_correction_after_the_end_reaches_the_season(club, qualified):
    club.season()
    qualified.do("rounds")
    qualified.finish_round()
    club.do(f"results/{club.state['results'][1]['id']}", places=in_order(["Ben", "Cy", "Ada"]))
    assert club.standings[0] == ("Ben", 9, 1)
    club.do(f"results/{club.state['results'][1]['id']}", removed=True)
    assert (qualified.state["phase"], club.standings) == ("running", [])


@pytest.mark.parametrize("path", ["events/{event}/entrants/{member}", "members/{member}"])
def test_the_next_in_order_stands_in_for_a_finalist_who_leaves(club, qualified, path):
    state = qualified.do("rounds")
    flag = "left" if "events" in path else "removed"
    club.do(path.format(event=state["id"], member=qualified.id_of("Ben")), **{flag: True})
    assert qualified.tables == [["Ada", "Cy", "Di"]]
    qualified.finish_round()
    assert (qualified.ranks["Ben"], qualified.state["would_differ"]) == (4, [])


def test_a_latecomer_joins_the_next_round_or_is_moved_to_a_table(cup):
    cup.do("rounds")
    cup.do("entrants", names=["Ida", "Jo"])
    cup.do("rounds/1/move", member=cup.id_of("Ida"), table=2)
    assert (cup.tables[1][-1], list(map(len, cup.tables))) == ("Ida", [4, 5])
    cup.finish_round()
    cup.do("rounds")
    assert cup.state["standings"][-1] == {"name": "Jo", "rank": 10, "points": 0}
    assert sum("Jo" in table for table in cup.tables) == 1
    cup.finish_round()
    assert cup.refusal("entrants", names=["Kim"]) == (422, "Qualifying is over, so nobody new can join.")


def test_a_merge_follows_an_entrant_and_cannot_join_two(club, qualified):
    club.do("members", name="Adelaide")
    club.do("merge", keep=club.members["Adelaide"], drop=club.members["Ada"])
    qualified.do("rounds")
    qualified.result(2, 1, ["Adelaide", "Ben", "Cy"])
    assert qualified.ranks["Adelaide"] == 1
    other = AtEvent.tournament(club, ["Soren", "Søren"])
    ids = {"keep": club.members["Søren"], "drop": club.members["Soren"]}
    assert club.post("merge", **ids).status_code == 422
    other.do(f"entrants/{ids['drop']}", removed=True)
    assert "Soren" not in club.members


def test_the_format_can_change_except_for_rounds_that_are_drawn(qualified):
    assert qualified.do("", cuts=[4, 2], minutes=30)["format"]["cuts"] == [4, 2]
    qualified.do("rounds")
    for change in ({"rounds": 2}, {"cuts": [3, 2]}, {"cuts": [4]}, {"game": "rallyman"}):
        assert qualified.post("", **change).json["field"] == next(iter(change))


def test_the_clock_runs_from_the_start(club, at):
    at("2026-03-06 19:00:00")
    cup = AtEvent.tournament(club, minutes=45)
    cup.do("rounds")
    assert "data-seconds-left" not in cup.get().text
    cup.do("rounds/1/start")
    at("2026-03-06 19:03:53")
    cup.do("rounds/1/start")
    assert all(">41:07<" in cup.get(path).text for path in ("", "/screen"))


def test_an_exported_club_imports_with_its_tournament_and_can_go_on(club, drawn, phone):
    cup, ada, ben, _cy = drawn
    table, cars = app_table(ada)
    race(table, *cars.values())
    cup.do("rounds")
    ben.result(2, 1, EIGHT[:3])
    export, other = club.get("/export.json"), phone()
    assert not re.search(f"{table.code}|{cup.key}|[0-9a-f]{{64}}", export.text)
    code = other.client.post("/import", data=export.data, headers=JSON).json["code"]
    copy = AtEvent(other, cup.path.replace(club.code, code))
    assert {name for name, value in cup.state.items() if copy.state[name] != value} == {
        "club",
        "url",
        "key",
        "link",
    }
    copy.finish_round()
    copy.do("rounds")
    copy.finish_round()
    assert copy.state["phase"] == "finished"


@pytest.mark.parametrize(("name", "value"), [("entrants", [999]), ("result", 1), ("entrants", [])])
def test_an_export_whose_event_contradicts_itself_is_refused(club, qualified, name, value):
    export = club.get("/export.json").json
    export["events"][0][name] = value
    assert club.client.post("/import", json=export, headers=JSON).status_code == 422


def test_ending_early_can_be_undone_and_deleting_keeps_the_races(club, qualified):
    assert (qualified.do("close")["phase"], len(club.places)) == ("finished", 2)
    assert (qualified.do("close", closed=False)["phase"], len(club.places)) == ("running", 1)
    qualified.do("close")
    assert [result["counts"] for result in qualified.do("delete")["results"]] == [True]
    assert qualified.get().status_code == 404


def test_the_demo_has_a_tournament_before_its_final_and_an_open_rally(app):
    demo.install(app)
    client = app.test_client()
    cup, rally = (AtEvent(Phone(client), client.get(f"/demo/events/{kind}").location) for kind in KINDS)
    assert (rally.state["phase"], len(rally.state["entrants"]), rally.times) == ("open", 4, [])
    assert cup.do("rounds")["rounds"][3]["tables"][0]["status"] == "racing"
    assert list(map(len, cup.tables)) == [6]


def test_every_page_shows_typed_names_as_text_at_every_step(club, phone):
    cup = AtEvent.tournament(club, [f"<i>{at}" for at in range(22)], name="<i>Cup", rounds=1, cuts=[8, 2])
    driver = cup.on(phone()).check_in("<i>0")
    pages = ("", "/screen", "/who", "/invitation")
    for step in (lambda: None, *[lambda: cup.do("rounds", lots=True), cup.finish_round] * 3):
        step()
        replies = [cup.get(path) for path in (*pages, "/entrants", "/settings")]
        replies += [club.get(), *(driver.get(path) for path in pages)]
        assert [(reply.status_code, "<i>" in reply.text) for reply in replies] == [(200, False)] * len(
            replies
        )
    assert cup.get("/standings.png").mimetype == "image/png"
    assert [club.get(f"/results/{one['id']}").status_code for one in club.state["results"][-2:]] == [200, 200]
