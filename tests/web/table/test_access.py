import html

import pytest

from models.table.store import store
from tests.phone import JSON
from views.http import guards


def test_a_phone_acts_only_for_its_own_car(host, anna, bo, phone, started):
    turn = bo.log("turn", gear=2)["entry"]
    for kind, fields in [
        ("turn", {"car": "blue", "gear": 1}),
        ("undo", {"entry": turn}),
        ("amend", {"entry": turn, "gear": 1}),
        ("join", {"car": "green", "name": "Second"}),
        ("end_stage", {}),
        ("configure", {"settings": {"shared_scoring": True}}),
    ]:
        assert anna.refusal(kind, **fields) == (403, "forbidden")
    assert phone(host.code).refusal("turn", car="red", gear=1) == (403, "forbidden")
    assert host.log("undo", entry=turn)["cars"]["blue"]["total"] == 0


def test_shared_scoring_lets_seated_phones_log_for_everyone(host, anna, phone, started):
    host.log("configure", settings={"shared_scoring": True})
    anna.log("turn", car="blue", gear=1)
    assert anna.log("end_stage")["phase"] == "between"
    assert phone(host.code).refusal("start") == (403, "forbidden")
    assert anna.post("lock", locked=True).status_code == anna.page("/host-qr.svg").status_code == 403


def test_a_removed_driver_loses_the_colour(host, anna, phone):
    host.log("undo", entry=1)
    phone(host.code).join("red", "Another")
    host.log("start")
    assert anna.refusal("turn", gear=1) == (403, "forbidden")


def test_a_lost_cookie_gets_its_car_back_once_another_phone_approves(anna, bo, phone, started):
    again = phone(anna.code)
    tag = again.post("claim", car="red").json["you"]["tag"]
    assert again.refusal("turn", car="red", gear=1) == (403, "forbidden")
    assert again.post("answer", tag=tag, approve=True).status_code == 403
    assert "A phone asks for Anna" in html.unescape(bo.page().text)
    bo.post("answer", tag=tag, approve=True)
    again.log("turn", car="red", gear=1)
    assert anna.refusal("turn", gear=1) == (403, "forbidden")


def test_a_driver_cannot_approve_their_own_request_for_another_car(anna, bo):
    tag = bo.post("claim", car="red").json["you"]["tag"]
    assert bo.post("answer", tag=tag, approve=True).status_code == 403
    anna.post("answer", tag=tag, approve=False)
    assert bo.state["you"] == {"host": False, "cars": ["blue"], "wants": None, "tag": tag}


def test_a_locked_table_takes_no_new_driver_but_the_hosts(host, phone):
    host.post("lock", locked=True)
    assert phone(host.code).refusal("join", car="red", name="Late") == (403, "forbidden")
    assert "red" in host.log("join", car="red", name="Late", no_phone=True)["cars"]


def test_the_host_key_makes_a_second_host_and_is_on_no_page(app, host, anna):
    with app.app_context():
        key = store().load(host.code).host_key
    assert not any(
        key in anna.page(path).text for path in ("", "/screen", "/export.json", "/invite", "/events")
    )
    assert anna.page("/host/wrong").status_code == 403
    anna.page(f"/host/{key}")
    assert anna.state["you"]["host"]
    assert host.state["you"]["host"]


def test_only_the_owner_lists_takes_over_and_deletes_other_peoples_tables(host, anna, owner, phone):
    stranger = phone().client
    assert host.code in anna.client.get("/").text
    assert host.code not in stranger.get("/").text
    for response in (
        stranger.get("/owner"),
        stranger.get("/owner/key/x"),
        host.client.post(f"/owner/tables/{host.code}/delete"),
    ):
        assert response.status_code == 403
    assert host.code in owner.client.get("/owner").text
    owner.client.post(f"/owner/tables/{host.code}/host")
    owner.code = host.code
    owner.log("start")
    owner.client.post(f"/owner/tables/{host.code}/delete")
    assert host.page().status_code == 404


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://elsewhere.test"},
        {"Origin": "null"},
        {"Origin": "http://localhost:81"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_a_post_from_another_site_is_refused_and_sets_no_cookie(app, headers):
    response = app.test_client().post("/tables", json={"game": "heat"}, headers=JSON | headers)
    assert (response.status_code, response.json["error"], response.headers.get("Set-Cookie")) == (
        403,
        "forbidden",
        None,
    )


def test_a_post_from_the_page_itself_or_through_the_proxy_is_accepted(make_app):
    client = make_app(PUBLIC_URL="https://rally.test", OPEN=True).test_client()
    for origin in ("http://localhost", "https://rally.test"):
        assert (
            client.post("/tables", json={"game": "heat"}, headers=JSON | {"Origin": origin}).status_code
            == 201
        )


def test_the_cookie_is_long_lived_and_out_of_reach_of_scripts(app):
    cookie = app.test_client().get("/").headers["Set-Cookie"]
    assert all(part in cookie for part in ("HttpOnly", "SameSite=Lax", "Max-Age=34560000"))
    assert "Secure" not in cookie


def test_a_guesser_is_stopped_without_slowing_the_hall_at_its_address(host, anna, phone):
    guesser = phone("AAAAAA")
    statuses = [guesser.page().status_code for _ in range(guards.GUESSES_PER_PHONE + 5)]
    assert (statuses[0], statuses[-1]) == (404, 429)
    guesser.code = host.code
    assert guesser.page().status_code == 429
    assert [phone(host.code).page().status_code for _ in range(30)] == [200] * 30


def test_dropping_the_cookie_does_not_buy_endless_guesses(host, anna, phone, monkeypatch):
    monkeypatch.setattr(guards, "GUESSES_PER_ADDRESS", 20)
    for _ in range(20):
        phone("AAAAAA").page()
    assert (phone(host.code).page().status_code, anna.page().status_code) == (429, 200)


def test_a_huge_body_is_refused(host):
    assert host.refusal("join", car="red", name="x" * 100_000) == (413, "too_large")


def test_a_phone_is_offered_its_name_and_colour_again(anna, phone):
    anna.code = phone().open("heat").code
    page = anna.page().text
    assert 'value="Anna"' in page
    assert "Red<small>last time" in page


def test_a_visit_renews_the_cookies_that_say_who_the_phone_is(owner):
    before = {name: owner.client.get_cookie(name).value for name in ("phone", "owner")}
    renewed = owner.client.get("/").headers.getlist("Set-Cookie")
    for name, value in before.items():
        assert any(one.startswith(f"{name}={value};") and "Max-Age=34560000" in one for one in renewed)
    assert "Set-Cookie" not in owner.client.get("/static/icon.svg").headers
