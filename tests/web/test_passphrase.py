"""A public server's passphrase: strangers open nothing, and guests never meet it."""

import io

import pytest

from tests.club import Keeper
from tests.phone import JSON, Phone
from views.http import guards

PASSPHRASE = "l'épingle du col"


@pytest.fixture
def app(make_app):
    return make_app(PASSPHRASE=PASSPHRASE)


def unlock(phone, passphrase=PASSPHRASE, **options):
    return phone.client.post("/unlock", json={"passphrase": passphrase}, headers=JSON, **options).status_code


def opens(phone):
    return phone.client.post("/tables", json={"game": "heat"}, headers=JSON).status_code == 201


@pytest.fixture
def host(phone):
    unlock(found := phone())
    return found.open()


def test_every_way_to_open_a_table_or_a_club_needs_it(app, phone, host, owner):
    club = Keeper(host)
    table_file, club_file = host.page("/export.json").data, club.get("/export.json").data
    ways = [
        lambda: ("/tables", {"json": {"game": "heat"}}),
        lambda: ("/clubs", {"json": {"name": "Ours"}}),
        lambda: ("/clubs", {"data": {"name": "Ours"}}),
        lambda: ("/import", {"data": table_file}),
        lambda: ("/import", {"data": club_file}),
        lambda: ("/import", {"data": {"file": (io.BytesIO(table_file), "night.json")}}),
        lambda: ("/rallyman/new", {"data": {"edition": "2009", "_edition": "2009", "_stages": "1"}}),
        lambda: ("/rallyman/solo", {"data": {"edition": "2009", "_edition": "2009", "_stages": "1"}}),
        lambda: ("/heat/solo", {"data": {"track": "usa", "_legends": "2"}}),
        lambda: ("/heat/first-game", {}),
    ]
    stranger, listed = phone(), owner.client.get("/owner").text

    def answers(**headers):
        return {
            stranger.client.post(path, **sent, headers=headers).status_code
            for path, sent in (way() for way in ways)
        }

    assert answers(**JSON) == answers() == {403}
    assert owner.client.get("/owner").text == listed
    assert unlock(stranger) == 200
    assert answers() == {303}


def test_a_guest_joins_drives_and_plays_again_without_it(phone, host):
    anna = phone(host.code).join("red")
    host.log("configure", settings={"shared_scoring": True})
    anna.log("start")
    assert anna.log("turn", gear=3)["cars"]["red"]["total"] == 30
    anna.log("end")
    assert (anna.post("again").status_code, opens(anna)) == (201, False)


def test_a_member_cannot_open_a_table_by_way_of_the_club(phone, host):
    club = Keeper(host)
    anna = phone(club.table().code).join("red")
    body = {"game": "heat", "club": club.code}
    assert anna.client.post("/tables", json=body, headers=JSON).status_code == 403
    unlock(anna)
    assert anna.client.post("/tables", json=body, headers=JSON).status_code == 201


def test_the_owner_never_needs_it(owner):
    assert opens(owner)


@pytest.mark.parametrize(
    ("typed", "status"),
    [
        (" l\u2019e\u0301pingle  du col ", 200),
        ("L'épingle du col", 403),
        ("l'épingle", 403),
        ("", 403),
        (7, 422),
        (None, 422),
    ],
)
def test_only_a_keyboards_own_habits_are_forgiven(phone, typed, status):
    anna = phone()
    assert (unlock(anna, typed), opens(anna)) == (status, status == 200)


def test_it_is_remembered_for_one_device_until_it_changes(make_app, host, phone):
    def on(app, *cookies):
        moved = Phone(app.test_client())
        for name in cookies:
            moved.client.set_cookie(name, host.client.get_cookie(name).value)
        return moved

    restarted = make_app(PASSPHRASE=PASSPHRASE)
    assert opens(on(restarted, "phone", "unlocked"))
    assert not opens(on(restarted, "unlocked"))
    changed = on(make_app(PASSPHRASE="another"), "phone", "unlocked")
    assert not opens(changed)
    changed.code = host.code
    assert changed.state["you"]["host"]


@pytest.mark.parametrize(("value", "locked"), [("secret", True), ("", False), ("  ", False)])
def test_it_comes_from_the_environment(make_app, monkeypatch, value, locked):
    monkeypatch.setenv("CODRIVER_PASSPHRASE", value)
    anna = Phone(make_app().test_client())
    assert opens(anna) is not locked
    assert (unlock(anna, "secret"), opens(anna)) == (200, True)


def test_past_the_limit_a_right_guess_is_refused_too_but_nobody_is_kept_from_joining(
    phone, host, monkeypatch
):
    guesser = phone(host.code)
    guesser.client.get("/")
    assert [unlock(guesser, f"guess {at}") for at in range(16)] == [403] * 15 + [429]
    assert (unlock(guesser), unlock(phone())) == (429, 200)
    assert guesser.join("red").car["name"] == "Anna"
    later = guards.time.monotonic() + 61
    monkeypatch.setattr(guards.time, "monotonic", lambda: later)
    assert unlock(guesser) == 200


def test_a_new_cookie_for_each_guess_is_slowed_by_its_address(phone):
    def guess(at, passphrase="wrong", **options):
        guesser = phone()
        guesser.client.set_cookie("phone", f"{at:032}")
        return unlock(guesser, passphrase, **options)

    assert [guess(at) for at in range(61)] == [403] * 60 + [429]
    assert guess(99, PASSPHRASE) == 429
    assert guess(99, PASSPHRASE, environ_base={"REMOTE_ADDR": "203.0.113.9"}) == 200


@pytest.mark.parametrize(
    ("then", "lands"),
    [
        ("/heat/new?_club=ABC234&_night=1", "/heat/new?_club=ABC234&_night=1"),
        ("/?club#new-club", "/?club#new-club"),
        *((away, "/") for away in ("//x.example", "/\\x.example", "https://x.example", "/a\r\nX: y", "")),
    ],
)
def test_its_form_leads_on_only_within_the_site(phone, then, lands):
    reply = phone().client.post("/unlock", data={"passphrase": PASSPHRASE, "_then": then})
    assert (reply.status_code, reply.location) == (303, lands)


def test_spaces_alone_are_a_wrong_passphrase(phone):
    page = phone().client.post("/unlock", data={"passphrase": "  ", "_then": "/"}).text
    assert "That is not the passphrase" in page


def test_a_set_up_that_is_refused_keeps_what_was_typed(phone):
    page = phone().client.post("/rallyman/new", data={"title": "Col de Turini"}).text
    assert 'value="Col de Turini"' in page
    assert 'href="/unlock"' in page
