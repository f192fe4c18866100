import re

import pytest

from rules.colours import COLOURS
from tests.games import PRESENTERS
from tests.phone import JSON
from tests.web.nights import MARKUP, NIGHTS, later_edition
from views.table.routes import SHARED_DIALOGS
from views.words.language import LANGUAGES

PAGES = ("", "?car=red", "?car=red&mode=dice", "?car=all", "/log", "/results", "/screen", "/host", "/setup")
INLINE = re.compile(r"<script(?![^>]*\bsrc=)|<style|\sstyle=|\son[a-z]+=\"|(?:src|href)=\"(?:https?:)?//")
#: The kind of entry that each of these dialogs amends.
AMENDS = {"amend": "turn", "recheck": "turn", "place": "finish", "tally": "tally", "result": "result"}
AMENDS["cannot-pay"] = "corner"
NEED_AN_ENTRY = {"entry", "amend", "recheck", "place", "cannot-pay"}
NEED_A_CAR = {"driver", "corner", "dice", "left-over", "missed", "my-car", "tally"}
NEED_A_RACE = {"turn", "ledger", "correct", "match", "risk", "top-speeds"}


def dialog_statuses(dialogs, host):
    """Yields (dialog, query, status), for the red car and for the latest entry."""
    state, entries = host.state, host.page("/export.json").json["entries"]
    refused = NEED_AN_ENTRY | (set() if state["cars"] else NEED_A_CAR)
    refused |= NEED_A_RACE if state["phase"] == "lobby" else set()
    has_spaces = not (state.get("race_settings") or {}).get("track", {}).get("corners_only")
    refused |= set() if state["phase"] == "racing" and has_spaces else {"match"}
    for name in dialogs:
        yield name, "car=red", 422 if name in refused else 200
        if name == "entry" or name in AMENDS:
            fits = entries and AMENDS.get(name) in (None, entries[-1]["kind"])
            yield name, f"entry={state['entry']}", 200 if fits else 422


def assert_safe(response, status=200):
    assert response.status_code == status, response.request.url
    assert "<i id=x>" not in response.text
    assert not INLINE.search(response.text)
    assert "default-src 'self'" in response.headers["Content-Security-Policy"]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", NIGHTS)
@pytest.mark.sweep
def test_every_screen_draws_at_every_step_and_what_was_typed_stays_text(game, language, phone, owner):
    host, guest, reads = phone(), phone(), {"Accept-Language": language}
    dialogs, drawn = ("entry", "host-phone", *SHARED_DIALOGS, *PRESENTERS[game].panels), set()
    for _ in NIGHTS[game](host, MARKUP):
        guest.code = host.code
        for path in PAGES:
            assert_safe(host.page(path, **reads))
        for name, query, status in dialog_statuses(dialogs, host):
            assert_safe(host.page(f"/{name}?{query}", **reads), status)
            drawn |= {(name, query.partition("=")[0])} if status == 200 else set()
        assert_safe(guest.page(**reads))
        assert_safe(guest.page("/host", **reads), 403)
    assert {name for name, _ in drawn} == set(dialogs)
    assert drawn >= {(name, "entry") for name in dialogs if name in AMENDS}
    assert "&lt;i id=x&gt;" in host.page("/log").text
    for page in (host.client.get("/", headers=reads), owner.client.get("/owner", headers=reads)):
        assert_safe(page)


@pytest.mark.parametrize("edition", ["dirt", "gt"])
def test_the_later_editions_screens_draw_in_their_own_words(edition, phone):
    host, dialogs, words = phone(), ("entry", *SHARED_DIALOGS, *PRESENTERS["rallyman"].panels), ""
    for _ in later_edition(host, edition, MARKUP):
        asked = [(path, 200) for path in (*PAGES, "/notes?corner=1")]
        for path, status in asked + [
            (f"/{name}?{query}", s) for name, query, s in dialog_statuses(dialogs, host)
        ]:
            page = host.page(path)
            assert_safe(page, status)
            words += re.sub(r'(?s)<dialog id="corner".*?</dialog>|<[^>]+>', " ", page.text).lower()
    foreign = {
        "dirt": r"\bgas\b|focus|flat out|pit stop",
        "gt": r"\bgas\b|sisu|(?<!to )spare|assistance|attack|seconds token|flat tyre",
    }
    assert re.findall(f".{{0,30}}(?:{foreign[edition]}).{{0,30}}", words) == []


@pytest.mark.parametrize("path", ["/nowhere", "/t/ZZZZZZ", "/tables", "/static/none.js"])
def test_there_is_no_bare_error_page(app, path):
    page, answer = app.test_client().get(path), app.test_client().get(path, headers=JSON)
    assert (page.status_code in (404, 405), "To the home page" in page.text) == (True, True)
    assert answer.json["error"] == "not_found"


def test_a_failure_on_the_server_is_a_sentence(make_app, monkeypatch):
    monkeypatch.setattr("views.site.home.tables_of", lambda *_: 1 / 0)
    page = make_app(TESTING=False).test_client().get("/")
    assert (page.status_code, "Trying again is safe" in page.text) == (500, True)


def test_a_set_up_form_shows_its_fault_by_the_field_and_keeps_the_rest(app):
    form = {"edition": "2009", "_edition": "2009", "_stages": "2", "stages.1.route": "C8", "spare_time": "-4"}
    page = app.test_client().post("/rallyman/new", data=form)
    assert (page.status_code, 'value="C8"' in page.text, 'value="-4"' in page.text) == (422, True, True)
    assert page.text.count("Spare wheel: the least it can be is 0.") == 1


def test_a_saved_track_can_be_raced_again_and_outlives_its_deletion(phone):
    host = phone()
    corners = {"corners.0.limit": "5", "corners.0.then": "8", "corners.1.limit": "2", "corners.1.then": "30"}
    form = {"name": "Home", "first": "40", "_corners": "2", **corners}
    assert "this number is 30 at most" in host.client.post("/heat/tracks", data=form).text
    track = host.client.post("/heat/tracks", data=form | {"first": "9"}).location.partition("=")[2]
    assert "Home" in host.client.get("/heat/new").text
    assert track not in phone().client.get("/heat/new").text
    host.code = host.client.post("/heat/new", data={"track": track, "depth": "full"}).location[-6:]
    host.client.post("/heat/tracks/delete", data={"track": track})
    assert [corner["after"] for corner in host.state["settings"]["track"]["corners"]] == [10, 19]
    assert 'value="present" selected' in host.page("/setup").text


def test_the_owner_sees_wins_podiums_and_route_records(phone, owner):
    for route, times in (("J0-J4", (300, 290)), ("j0 - j4", (280, 310))):
        host = phone().open(stages=[{"route": route}]).join("red").join("blue")
        host.log("start")
        owner.client.get("/owner")
        for colour, time in zip(("red", "blue"), times, strict=True):
            host.log("tally", car=colour, time=time)
    host.client.post("/import", data=host.page("/export.json").data)
    page = re.sub(r"<[^>]+>|\s+", " ", owner.client.get("/owner").text).split()
    assert " ".join(page).count("Anna 2 1 2 Bo 2 1 2") == 1
    assert "j0 - j4 Anna 4:40 Tables" in " ".join(page)


def test_the_owners_records_know_a_name_and_a_route_however_they_were_typed(phone, owner):
    for name, route, time in (("O'Neil", "Col d'Èze", 300), ("O\u2019Neil", "Col d\u2019Èze", 280)):
        host = phone().open(stages=[{"route": route}])
        host.log("join", car="red", name=name)
        host.log("start")
        host.log("tally", car="red", time=time)
    page = " ".join(re.sub(r"<[^>]+>", " ", owner.client.get("/owner").text).split())
    assert "Neil 2 2 2" in page
    assert "Neil 4:40" in page
    assert "Neil 5:00" not in page


def test_a_phone_gets_its_own_language_and_can_switch(anna, bo):
    assert "Startrækkefølge" in anna.page(**{"Accept-Language": "da-DK,en;q=0.8"}).text
    assert "Start order" in bo.page(**{"Accept-Language": "de"}).text
    bo.client.post("/language", data={"language": "da"})
    assert "Startrækkefølge" in bo.page(**{"Accept-Language": "en"}).text


@pytest.mark.parametrize(
    ("accepted", "language"),
    [
        ("fr-CA,fr;q=0.9,en;q=0.8", "fr"),
        ("FR_be", "fr"),
        ("br,fr;q=0.8,en;q=0.5", "fr"),
        ("fr;q=0.4,da;q=0.9", "da"),
        ("fr;q=0", "en"),
        ("frr,dag", "en"),
    ],
)
def test_a_phone_gets_the_first_known_language_whatever_its_region(app, accepted, language):
    assert (
        f'<html lang="{language}"' in app.test_client().get("/", headers={"Accept-Language": accepted}).text
    )


def test_the_home_screen_manifest_and_its_icons_are_served(app):
    client = app.test_client()
    icons = client.get("/static/app.webmanifest").json["icons"]
    assert [client.get(icon["src"]).mimetype for icon in icons] == ["image/png"] * 2


@pytest.mark.parametrize("game", NIGHTS)
def test_an_update_stays_under_15_kb_for_a_full_table(game, phone):
    rally = {"edition": "dirt", "stages": [{"corners": "3/4/2 " * 60}] * 3}
    settings = rally if game == "rallyman" else {"depth": "full", "draw_road": True, "track": "spain"}
    host = phone().open(game, **settings)
    for colour in COLOURS[: 6 if game == "rallyman" else 9]:
        host.join(colour)
    for colour in host.log("start")["order"]:
        host.log(
            "turn", car=colour, gear=3, **({"corners": "1-3-inner"} if game == "rallyman" else {"speed": 13})
        )
    for view in ("", "?car=red", "?page=log", "?page=screen", "?page=results", "?page=host"):
        # French has the longest words.
        assert len(host.page(f"/events{view}", **{"Accept-Language": "fr"}).data) <= 15_000, view


@pytest.mark.parametrize("cars", [0, 1])
@pytest.mark.parametrize("game", NIGHTS)
def test_a_night_that_ends_in_the_lobby_still_draws(game, cars, phone):
    host = phone().open(game)
    for colour in COLOURS[:cars]:
        host.join(colour)
    host.log("end")
    for path in (*PAGES, "/menu", "/export.csv"):
        assert host.page(path).status_code == 200


def test_a_phone_that_logs_for_several_cars_is_offered_the_undo_of_its_last_tap(phone):
    host = phone().open("heat", depth="full").join("red").join("blue")
    host.log("start", order=["red", "blue"])
    entry = host.log("turn", car="red", gear=1, speed=2)["entry"]
    form = host.page("/turn?car=blue").text
    assert (f"kind=undo&entry={entry}" in form, "<b>Anna</b> gear 1" in form) == (True, True)


def test_the_confirm_button_counts_all_the_heat_that_leaves_the_engine(phone):
    host = phone().open("heat", depth="full").join("red")
    host.log("start")
    host.log("correct", car="red", space=8)
    assert "Pay 4 heat and move" in host.page("/turn?car=red&gear=3&speed=8&boost=1").text
