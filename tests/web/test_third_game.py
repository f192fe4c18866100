import re

import pytest

from app import GAMES
from tests.games import PRESENTERS
from tests.phone import JSON
from tests.running import ROOT
from views.table.routes import SHARED_DIALOGS
from views.words.refusals import Wording, init_app

PAGES = ("", "/log", "/log?car=red&in=1", "/results", "/screen", "/host", "/setup", "/export.csv")


@pytest.fixture
def app(make_app):
    return make_app(GAMES=[*GAMES, "tests.sprint"])


def test_a_third_game_plays_through_the_shared_pages(phone, owner):
    host = phone()
    assert 'href="/sprint/new"' in host.client.get("/").text
    assert {host.client.get(f"/sprint/{page}").status_code for page in ("new", "rules")} == {200}
    host.code = host.client.post("/sprint/new", data={"title": "Quick one"}).location[-6:]
    anna, bo = phone(host.code).join("red"), phone(host.code).join("blue")
    dialogs = [f"/{name}?car=red" for name in SHARED_DIALOGS]
    for who, kind, fields in [
        (host, "line_up", {}),
        (host, "start", {}),
        (anna, "roll", {"car": "red", "pips": 6}),
        (bo, "roll", {"car": "blue", "pips": 2}),
        (bo, "undo", {"entry": 6}),
        (anna, "roll", {"car": "red", "pips": 6, "override": True}),
    ]:
        entry = who.log(kind, **fields)["entry"]
        for path in (*PAGES, *dialogs, f"/entry?entry={entry}"):
            assert host.page(path).status_code == 200, path
        assert anna.page().status_code == phone(host.code).page().status_code == 200
    log = host.page("/log").text
    assert "Bo, sprint 1: space 2 → 0." in log
    assert "Nobody rolls two sixes in a row." in log
    assert host.page("/export.csv").text.splitlines()[1:] == ["Anna,12", "Bo,0"]
    copy = host.client.post("/import", data=host.page("/export.json").data, headers=JSON).json
    assert (copy["phase"], copy["cars"]) == ("finished", host.state["cars"])
    assert "Sprint Driver Starts Wins Podiums Anna 1 1 1" in " ".join(
        re.sub("<.*?>", " ", owner.client.get("/owner").text).split()
    )
    assert host.post("again").json["settings"]["title"] == "Quick one"


def test_a_third_games_refusals_are_in_its_own_words(phone):
    anna = phone().open("sprint").join("red")
    anna.log("start")
    assert anna.send("roll", car="red", pips=7).json["message"] == "Pips: the most it can be is 6."


def test_a_game_cannot_reword_another_games_reason(app):
    with pytest.raises(ValueError, match="night_over"):
        init_app(app, [Wording({"night_over": "Go to bed."})])


def test_no_shared_file_names_a_game():
    """One line registers them, and a migration says whose the tracks were before they had a game."""
    own = re.compile("|".join(PRESENTERS), re.IGNORECASE)
    folders = ("rules", "heavy", "models", "views", "server", "templates", "static/js", "static/css")
    files = [ROOT / "app.py", *(path for folder in folders for path in (ROOT / folder).rglob("*.*"))]
    naming = [
        (path.name, line)
        for path in files
        if path.suffix not in (".pyc", ".woff2") and not own.search(str(path.relative_to(ROOT)))
        for line in path.read_text("utf-8").splitlines()
        if own.search(line)
    ]
    assert [name for name, _ in naming] == ["app.py", "0003_rulebooks_shares_and_lost_cars.py"], naming
