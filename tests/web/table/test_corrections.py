import io
import re

import pytest

from tests.phone import JSON
from tests.rules.untidy import CARS, SET_UPS, untidy


def words(response):
    return " ".join(re.sub(r"<[^>]+>", " ", response.text).split())


@pytest.mark.parametrize("set_up", SET_UPS)
@pytest.mark.sweep
def test_a_preview_answers_as_the_action_then_does_and_logs_nothing(set_up, phone):
    game, settings, _ = SET_UPS[set_up]
    host, logged = phone().open(game.id, **settings), 0
    for car in CARS:
        host.join(car)
    host.log("start", order=CARS)
    for table, action in untidy(set_up, nights=1, steps=150):
        before, preview = host.state, host.post("preview", **action)
        foreseen = host.client.post(f"/t/{host.code}/preview", json=action)
        assert host.state == before
        answer = host.post("actions", **action)
        assert (preview.status_code, preview.json) == (answer.status_code, answer.json)
        if answer.status_code == 200:
            table.log(**action)
            logged += 1
            for line in re.findall(r"<p>([^<]+)</p>", foreseen.text):
                assert line in host.page("/log").text, action
    assert logged > 40


@pytest.mark.parametrize("set_up", SET_UPS)
@pytest.mark.sweep
def test_every_page_and_every_entrys_dialog_draws_through_an_untidy_game(set_up, phone):
    game, settings, _ = SET_UPS[set_up]
    host = phone().open(game.id, **settings)
    guest = phone(host.code).join(CARS[0])
    for car in CARS[1:]:
        host.log("join", car=car, name=car, no_phone=True)
    host.log("start", order=CARS)
    for table, action in untidy(set_up, nights=1, steps=120):
        if host.post("actions", **action).status_code == 200:
            entry = table.log(**action)
            for viewer in (host, guest):
                for path in ("", "/log?car=red&in=1", "/results", "/screen", f"/entry?entry={entry}"):
                    assert viewer.page(path).status_code == 200, (path, action)


def test_a_preview_is_refused_for_a_phone_that_may_not_log_it(anna, started):
    assert anna.post("preview", kind="turn", car="blue", gear=3).status_code == 403


def test_an_early_turn_is_not_yet(phone):
    host = phone().open("heat", depth="full").join("red").join("blue")
    host.log("start")
    assert host.refusal("turn", car="red", gear=1, speed=1, round=2) == (409, "not_yet")


def test_a_phone_can_withdraw_only_its_own_tap(anna, bo, started):
    anna.log("turn", gear=3, id="first")
    assert bo.post("withdraw", tap_id="first").json["cars"]["red"]["turns"] == 1
    for tap in ("first", "first", "never-sent"):
        assert anna.post("withdraw", tap_id=tap).json["cars"]["red"]["turns"] == 0


def test_undoing_takes_the_right_that_logging_took(phone):
    host = phone().open("heat", depth="full", legends_deck="table", shared_scoring=True)
    guest = phone(host.code).join("red")
    change = host.log("configure", settings={"laps": 1})["entry"]
    assert guest.refusal("undo", entry=change) == (403, "forbidden")
    host.log("configure", settings={"shared_scoring": False})
    host.log("legend", car="black")
    host.log("start", order=["black", "red"])
    move = guest.log("legend_move", car="black", top_speed=12)["entry"]
    assert f"kind=undo&entry={move}" in guest.page().text
    assert guest.log("undo", entry=move)["next"] == "black"


def test_the_strip_offers_no_undo_for_another_phones_tap_or_an_earlier_stage(host, anna, started):
    anna.log("turn", gear=3)
    anna.log("finish")
    host.log("start", override=True)
    host.log("turn", car="red", gear=2)
    assert ("kind=undo" in anna.page().text, "Turn 1: gear 2" in words(anna.page())) == (False, True)


def test_a_driver_is_told_of_a_correction_by_another_phone(host, anna, bo, started):
    turn = anna.log("turn", gear=3)["entry"]
    host.log("amend", entry=turn, gear=1)
    assert "Anna, stage 1: 0:30 → 0:50" in words(anna.page())
    assert "→" not in words(bo.page())


@pytest.mark.parametrize("game", ["rallyman", "heat"])
def test_a_second_tap_on_open_the_table_opens_no_second_table(phone, game):
    client = phone().client
    token = re.search(r'name="_once" value="([^"]+)"', client.get(f"/{game}/new").text)[1]
    form = {"_once": token, **({"_stages": "3"} if game == "rallyman" else {"track": "usa"})}
    opened = [
        client.post(f"/{game}/new", data=sent).location for sent in (form, form, form | {"title": "Other"})
    ]
    assert opened[0] == opened[1] != opened[2]


def test_a_second_tap_on_import_opens_no_second_table(host):
    action = re.search(r'action="(/import[^#"]*)', host.client.get("/tools").text)[1]
    file = host.page("/export.json").data
    opened = {
        host.client.post(action, data={"file": (io.BytesIO(file), "a.json")}).location for _ in range(2)
    }
    assert len(opened) == 1


def test_the_copy_of_a_table_that_was_played_furthest_counts(phone, owner):
    host = phone().open(stages=1).join("red")
    host.log("start")
    half_played = host.page("/export.json").data
    host.log("tally", time=300)
    host.client.post("/import", data=half_played, headers=JSON)
    assert "Anna 1 1 1" in words(owner.client.get("/owner"))


def test_a_board_that_is_edited_from_a_table_goes_back_there_with_its_new_limits(phone):
    host = phone()
    board = {"name": "Ours", "first": "9", "_corners": "1", "corners.0.limit": "4", "corners.0.then": "39"}
    track = host.client.post("/heat/tracks", data=board).location.partition("=")[2]
    host.code = host.client.post("/heat/new", data={"track": track, "_track": track, "laps": "3"}).location[
        -6:
    ]
    link = re.search(r'href="([^"]*edit=[^"]*)"', host.client.get(f"/heat/tracks?table={host.code}").text)[1]
    editor = host.client.get(link.replace("&amp;", "&")).text
    hidden = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', editor))
    saved = host.client.post("/heat/tracks", data=board | hidden | {"corners.0.limit": "3"})
    settings = host.state["settings"]
    assert saved.location.startswith(f"/t/{host.code}/setup")
    assert (settings["track"]["corners"][0]["limit"], settings["laps"]) == (3, 3)


def test_a_change_of_set_up_during_a_race_says_when_it_applies(phone):
    host = phone().open("heat").join("red")
    host.log("start")
    host.client.post(f"/t/{host.code}/setup", data={"track": "usa", "_track": "usa", "laps": "3"})
    assert "The new set-up applies from race 2." in words(host.page())


def test_without_javascript_a_refused_tap_still_offers_its_answers(phone):
    host = phone().open("heat").join("red")
    host.log("start")
    page = host.client.post(
        f"/t/{host.code}/actions", data={"kind": "turn", "car": "red", "corners": 2, "speed": 12}
    )
    assert ('value="gear=3"' in page.text, 'name="speed" value="12"' in page.text) == (True, True)


def test_a_set_up_page_does_not_undo_another_devices_change_unasked(host, owner):
    owner.code = host.code
    owner.client.post(f"/owner/tables/{host.code}/host")
    form = {"_stages": "3", "title": "Friday", "_seen": "0"}
    owner.log("configure", settings={"stages": 4})
    page = host.client.post(f"/t/{host.code}/setup", data=form)
    assert (page.status_code, 'value="Friday"' in page.text, len(host.state["settings"]["stages"])) == (
        409,
        True,
        4,
    )


def test_starting_a_race_with_rescore_ticked_rescores(phone):
    host = phone().open("heat").join("red")
    form = {
        "track": "usa",
        "points": "10",
        "_rescore": "true",
        "_start": host.log("result", order=["red"])["entry"],
    }
    host.client.post(f"/t/{host.code}/setup", data=form)
    assert (host.state["race"], host.car["points"]) == (2, 10)


def test_a_driver_who_forgot_finish_is_offered_it(phone, host, anna, started):
    anna.log("turn", gear=3)
    host.log("start", override=True)
    assert "kind=finish&car=red&stage=1" in anna.page().text
    heat = phone().open("heat").join("red")
    for kind in ("start", "end_race", "start"):
        heat.log(kind)
    for page in ("", "/log?car=red&in=1"):
        assert "kind=finish&car=red&race=1" in heat.page(page).text


def test_the_phone_that_scores_for_all_can_undo_the_finish_that_ended_the_stage(host):
    host.log("join", car="red", name="Anna", no_phone=True)
    host.log("join", car="blue", name="Bo", no_phone=True)
    host.log("start")
    host.log("finish", car="red")
    finish = host.log("finish", car="blue")["entry"]
    assert f"kind=undo&entry={finish}" in host.page().text


def test_a_corner_tapped_offline_after_finish_can_go_to_the_next_race(phone):
    host = phone().open("heat").join("red")
    for kind in ("start", "finish", "start"):
        host.log(kind)
    tap = {"kind": "turn", "car": "red", "race": 1, "corners": 2, "speed": 5}
    asked = host.client.post(f"/t/{host.code}/actions", data=tap, headers={"HX-Request": "true"})
    answer = re.search(r'value="([^"]*)"[^>]*>It belongs to race 2', asked.text)[1]
    host.client.post(f"/t/{host.code}/actions", data=tap | {"tap": answer})
    assert host.car["engine"] == 4


def test_the_strips_last_turn_is_that_of_the_stage_that_it_names(host, anna, started):
    last = anna.log("turn", gear=4)["entry"]
    host.log("start", override=True)
    anna.log("turn", gear=2)
    anna.log("finish", stage=1)
    assert re.findall(r'entry=(\d+)" data-dialog>Fix last turn', anna.page().text) == [str(last)]


def test_the_strip_tells_a_heat_turn_briefly_down_to_its_landing(phone):
    host = phone().open("heat", depth="full").join("red")
    host.log("start")
    host.log("correct", car="red", space=30)
    host.log("turn", gear=1, speed=5)
    assert "pays 2 heat, moves 5 spaces, to the space marked 14. Undo" in words(host.page("/turn?car=red"))


@pytest.mark.parametrize(("waited", "status"), [(0, 409), (60_000, 200)])
def test_a_corner_that_was_tapped_after_the_next_race_started_is_asked_about(phone, waited, status):
    host = phone().open("heat").join("red")
    seen = host.log("start")["entry"]
    host.log("end_race")
    host.log("start")
    tap = {"kind": "turn", "car": "red", "race": 1, "seen": seen, "corners": 2, "speed": 5, "waited": waited}
    reply = host.client.post(f"/t/{host.code}/actions", data=tap, headers={"HX-Request": "true"})
    assert (reply.status_code, "It belongs to race 2" in reply.text) == (status, status == 409)
