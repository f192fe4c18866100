"""What a chat finds when it looks at a link."""

import io
import re
from html import unescape

import pytest
from PIL import Image

from heavy import picture

SERVER = "https://rally.example.org"


@pytest.fixture
def app(make_app):
    return make_app(PUBLIC_URL=SERVER, OPEN=True)


@pytest.fixture
def preview(app, monkeypatch):
    """A chat has no cookie. The words that were drawn on the picture come with its tags."""
    written, write = [], picture._Canvas.write
    monkeypatch.setattr("views.sharing.pictures.in_a_worker", lambda job, *values: job(*values))
    monkeypatch.setattr(picture._Canvas, "write", lambda *a, **k: written.append(a[2]) or write(*a, **k))

    def look(path):
        written.clear()
        page = app.test_client().get(path).text
        tags = {
            name: unescape(value) for name, value in re.findall(r'"og:([\w:]+)" content="([^"]*)">', page)
        }
        assert tags["image"].startswith(f"{SERVER}/")
        content = app.test_client().get(tags["image"].removeprefix(SERVER)).data
        assert Image.open(io.BytesIO(content)).size == (int(tags["image:width"]), int(tags["image:height"]))
        # WhatsApp drops a larger one.
        assert len(content) < 300_000
        return tags, re.sub("[\u2066-\u2069]", "", " ".join(written))

    return look


@pytest.mark.parametrize("game", ["rallyman", "heat"])
def test_a_table_has_one_from_its_lobby_on(phone, preview, game):
    host = phone().open(game, title='"><b>Friday & co').join("red")
    tags, written = preview(f"/t/{host.code}")
    assert tags["title"] == '"><b>Friday & co'
    assert host.code in written
    host.log("start")
    later, written = preview(f"/t/{host.code}")
    assert "Anna" in written
    assert later["image"] != tags["image"]


def test_a_finished_table_shows_its_first_three(host, preview):
    for car in ("red", "blue", "green", "yellow"):
        host.join(car)
    host.log("configure", settings={"stages": [{}]})
    host.log("start")
    for car, time in (("red", 340), ("blue", 300), ("green", 320), ("yellow", 400)):
        host.log("tally", car=car, time=time)
    tags, written = preview(f"/t/{host.code}/results")
    assert "1 5:00 Bo 2 5:20 +0:20 Clara 3 5:40 +0:40 Anna and 1 more" in " ".join(written.split())
    assert tags["description"] == "The final standings"


def test_a_club_a_season_and_a_result_have_one(club, preview):
    state = club.with_the_example().state
    assert "Friday Racers 3 members" in preview(f"/c/{club.code}")[1]
    tags, written = preview(f"/c/{club.code}/seasons/{state['seasons'][0]['id']}")
    assert (tags["title"], re.findall("Anna|Bo|Cleo", written)) == (
        "2026 · Friday Racers",
        [name for name, *_ in club.standings],
    )
    written = preview(f"/c/{club.code}/results/{state['results'][-1]['id']}")[1]
    assert re.findall("Anna|Bo|DNF", written) == ["Anna", "DNF", "Bo"]
