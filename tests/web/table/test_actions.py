import pytest


def test_four_phones_score_a_whole_rally(host, phone):
    drivers = [phone(host.code).join(colour) for colour in ("red", "blue", "green", "yellow")]
    for _ in range(3):
        host.log("start")
        for gear, driver in enumerate(drivers, 1):
            driver.log("turn", gear=gear, attack=True, rolled=gear)
            driver.log("finish")
    state = drivers[0].state
    assert state["phase"] == "finished"
    assert [(car["total"], car["rank"]) for car in state["cars"].values()] == [
        (147, 4),
        (114, 3),
        (81, 2),
        (48, 1),
    ]


def test_a_crash_costs_a_minute_instead_of_the_card(anna, started):
    anna.log("turn", gear=5, crash=True)
    assert anna.car["total"] == 60


def test_an_id_sent_again_logs_nothing_whatever_has_happened_since(host, anna, started):
    anna.log("turn", id="tap-1", gear=3, seen=started["entry"])
    latest = host.log("retire", car="red")["entry"]
    assert anna.log("turn", id="tap-1", gear=3, seen=started["entry"])["entry"] == latest


def test_two_taps_on_next_stage_advance_one_stage(host, started):
    seen = host.log("end_stage")["entry"]
    host.log("start", seen=seen)
    assert host.refusal("start", seen=seen) == (409, "stale")
    assert host.refusal("start") == (409, "against_rules")
    assert host.state["stage"] == 2


def test_a_form_from_an_earlier_stage_is_refused_with_a_way_to_the_fresh_view(host, anna, started):
    host.log("start", override=True)
    form = {"kind": "turn", "car": "red", "gear": "3", "seen": started["entry"]}
    page = anna.client.post(f"/t/{anna.code}/actions", data=form)
    assert (page.status_code, "A new stage or race has started" in page.text) == (409, True)
    assert f'href="/t/{anna.code}"' in page.text
    assert anna.car["turns"] == 0


def test_without_javascript_a_form_posts_and_a_double_tap_counts_once(anna, started):
    form = {"tap": "kind=turn&car=red&gear=4", "rolled": "5", "spent": "", "seen": started["entry"]}
    replies = [anna.client.post(f"/t/{anna.code}/actions", data=form) for _ in range(2)]
    assert [reply.status_code for reply in replies] == [303, 303]
    assert anna.car["total"] == 15


def test_without_javascript_bad_input_is_offered_again(anna, started):
    page = anna.client.post(f"/t/{anna.code}/actions", data={"kind": "tally", "car": "red", "time": "6.5"})
    assert (page.status_code, "could mean 6:05 or 6:50" in page.text, 'value="6.5"' in page.text) == (
        422,
        True,
        True,
    )


def test_what_is_logged_anyway_shows_on_other_phones_with_its_author(anna, bo, started):
    assert anna.refusal("turn", dice="2") == (409, "against_rules")
    anna.log("turn", dice="2", override=True)
    assert "The car has stopped, so start with gear 1." in bo.page().text
    assert "tapped by Anna" in bo.page("/log").text


@pytest.mark.parametrize(
    "action",
    [
        {"kind": "turn", "car": "red", "gear": 9},
        {"kind": "turn", "car": "green", "gear": 1},
        {"kind": "turn", "car": "red", "gear": 1, "colour": "red"},
        {"kind": "join", "car": "red", "name": "Twin"},
        {"kind": "join", "car": "green", "name": " \u200b "},
        {"kind": "join", "car": "green", "name": "x" * 41},
        {"kind": "undo", "entry": 99},
        {"kind": "fly"},
    ],
)
def test_what_cannot_be_is_invalid_and_changes_nothing(host, started, action):
    assert host.refusal(**action) == (422, "invalid")
    assert host.state == started


def test_a_turn_before_the_start_is_invalid(anna):
    assert anna.refusal("turn", gear=1) == (422, "invalid")


def test_a_code_is_found_in_any_case_and_spacing(host, phone):
    typed = f" {host.code[:3].lower()} {host.code[3:]} "
    assert phone().client.get("/join", query_string={"code": typed}).location == f"/t/{host.code}"
    wrong = phone().client.get("/join?code=NOPE")
    assert (wrong.status_code, 'value="NOPE"' in wrong.text, "No table has that code" in wrong.text) == (
        404,
        True,
        True,
    )


def test_play_again_keeps_the_seats_and_opens_one_table(host, anna, bo, started):
    anna.log("rename", car="red", name="Annie")
    bo.log("leave")
    assert host.post("again").status_code == 422
    host.log("end")
    first, second = host.post("again").json, host.post("again").json
    assert first["code"] == second["code"] == anna.state["next_table"]
    anna.code = host.code = first["code"]
    host.log("start")
    assert {colour: car["name"] for colour, car in anna.log("turn", gear=2)["cars"].items()} == {
        "red": "Annie"
    }


def test_a_full_log_is_refused_clearly(anna, started, monkeypatch):
    monkeypatch.setattr("rules.game_log.MAX_ENTRIES", started["entry"] + 1)
    anna.log("turn", gear=1)
    assert anna.refusal("turn", gear=1) == (413, "too_large")


def test_a_full_server_refuses_another_table(make_app):
    client = make_app(MAX_TABLES=2).test_client()
    assert [client.post("/tables", json={"game": "heat"}).status_code for _ in range(3)] == [303, 303, 413]
