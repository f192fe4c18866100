"""What a club's pages lead with."""

import html
import io
import re
from urllib.parse import parse_qs, urlsplit

import pytest

from tests.club import Keeper, race, sheet
from tests.phone import Phone


def words(page, selector_start="<main", end="</main>"):
    """The text of a page from one piece of its HTML to the next."""
    part = page.text[page.text.index(selector_start) :].partition(end)[0]
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", part)).split())


def member_of(club, phone, name):
    """A phone that has scanned tonight's code and tapped this name."""
    member = Keeper(phone(), club.code)
    member.client.get(club.night_link)
    member.client.post(f"/c/{club.code}/table", data={"member": club.members[name]})
    return member


def test_a_member_is_told_their_table_and_who_else_is_at_it(club, phone):
    order = ["Ada", "Ben", "Cy", "Di", "Ivan", "Eva", "Søren", "Anna"]
    club.season()
    club.enter({name: at for at, name in enumerate(order, 1)})
    club.do("night", came=list(club.members.values()), game="heat", most=4, by_standing=True)
    night = re.search(r"_night=(\d+)", club.get("/night").text)[1]
    club.client.post("/heat/new", data={"_club": club.code, "_night": night, "track": "italy"})
    anna = member_of(club, phone, "Anna")
    banner = '<section id="play"', "</section>"
    assert (
        words(anna.get(), *banner) == "Tonight: Heat You're at table 2 with Ivan, Eva and Søren Take my seat"
    )
    Phone(anna.client, anna.get("/table").location[-6:]).join("red")
    assert words(anna.get(), *banner).endswith("with Ivan, Eva and Søren Go to my table")
    assert words(Keeper(phone(), club.code).get(), *banner) == "Tonight: Heat It's club night! Find my table"


@pytest.mark.parametrize("is_club_night", [False, True])
def test_an_organiser_has_each_tool_once_and_a_reader_has_none(club, phone, is_club_night):
    if is_club_night:
        club.open_the_night(list("AB"))
    tools = ["/night", "/results/new", "/seasons/new", "/import", "/tables", "/keeper"]
    links = [f'href="/c/{club.code}{tool}"' for tool in tools] + ['href="/heat/new', 'href="/rallyman/new']
    own, readers = club.get().text, Keeper(phone(), club.code).get().text
    assert [(own.count(link), readers.count(link)) for link in links] == [(1, 0)] * len(links)


def test_the_standings_show_what_the_latest_night_added(club):
    # With the best 2, Anna's second place replaces her third: 9 + 4 becomes 9 + 6.
    assert words(club.with_the_example().get(), '<ol class="list leaders"', "</section>") == (
        "1 Anna +2 15 2 Bo 15 3 Cleo 13 The whole season + points won on Mar 20"
    )


def test_a_member_outside_the_first_six_still_sees_their_own_rank(club, phone):
    club.season()
    club.enter({name: at for at, name in enumerate("ABCDEFGH", 1)})
    club.open_the_night(["H"])
    listed = words(member_of(club, phone, "H").get(), '<ol class="list leaders"', "</ol>")
    assert listed == "1 A 9 2 B 6 3 C 4 4 D 3 5 E 2 6 F 1 8 H (you) 0"


@pytest.mark.parametrize(
    ("places", "last_day", "said"),
    [
        ({"Anna": 1, "Bo": 2}, "2026-03-07", "Anna leads 9 points"),
        ({"Anna": 1, "Bo": 2}, "2026-03-06", "Anna is the champion 9 points"),
        ({"Anna": 1, "Bo": 1}, "2026-03-07", "Anna and Bo share first place"),
        (dict.fromkeys("ABCDEF", 1), "2026-03-07", "6 drivers share first place"),
    ],
)
def test_a_season_says_who_leads_or_has_won(club, at, places, last_day, said):
    at("2026-03-07 19:00")
    season = club.season(to=last_day)
    club.enter(places)
    assert all(said in words(club.get(f"/seasons/{season}{page}")) for page in ("", "/season.html"))


def test_a_season_marks_the_points_that_the_club_gave_itself(club):
    season = club.season()
    club.enter({"Anna": 1, "Bo": 2})
    assert "*" not in words(club.get(f"/seasons/{season}"))
    places = [{"name": "Anna", "place": 1, "points": 10}, {"name": "Bo", "place": 2}]
    club.do("results", date="2026-03-13", game="heat", places=places)
    club.enter({"Anna": 2, "Bo": 1}, "2026-03-20", factor=0.5)
    for page in (club.get(f"/seasons/{season}{page}") for page in ("", "/season.html")):
        # Anna has 9 + 10 + 3, and Bo 6 + 6 + 4.5.
        assert words(page, "<tbody", "</tbody>") == "1 Anna 1 1 10* 2 3* 22 2 Bo 2 2 1 4.5* 16.5"
        assert "* The points that the club gave" in words(page)


def test_a_result_has_a_podium_while_it_counts(club):
    result = club.enter({"Anna": 1, "Bo": 2, "Cleo": 2, "Dan": 4, "Eva": None})["results"][0]["id"]
    assert words(club.get(f"/results/{result}"), '<ol class="podium"', "</ol>") == "Anna 1 Bo 2 Cleo 2"
    club.do(f"results/{result}", removed=True)
    assert 'class="podium"' not in club.get(f"/results/{result}").text


def test_a_seasons_file_holds_its_font_and_needs_nothing_from_the_server(club):
    page = club.get(f"/seasons/{club.season()}/season.html").text
    assert [url[:26] for url in re.findall(r'url\("(.+?)"\)', page)] == ["data:font/woff2;base64,d09"]


def test_only_the_first_open_question_about_a_file_is_large(club):
    def asked(**answers):
        file = io.BytesIO(b"Driver,5/6/26,12/6/26,Total\nIda,9,6,15\nMax,4,9,13\n"), "sheet.csv"
        form = {"game": "heat", "preview": "true", "file": file, **answers}
        page = club.client.post(f"/c/{club.code}/import", data=form).text
        return re.findall(r'id="ask-(\w+)" class="instruction"', page), "Add 2 results" in page

    assert asked() == (["cells"], False)
    assert asked(cells="points") == (["dates"], False)
    assert asked(cells="points", dates="dmy") == ([], True)


def test_a_file_that_adds_nothing_says_so_above_the_button(club):
    club.upload(sheet("Anna Bo"))
    page = club.client.post(f"/c/{club.code}/import?game=heat&preview=true", data=sheet("Anna Bo"))
    assert words(page, '<div class="stack footer"', "<button").startswith("This file has no new results.")


def test_the_set_up_is_remembered_when_the_tables_are_drawn_again_that_evening(club, at):
    def setup_link():
        club.do("night", new=["Anna", "Bo"], game="rallyman")
        return html.unescape(re.search(r'href="(/rallyman/new.*?)"', club.get("/night").text)[1])

    def fields(link):
        return {name: values[0] for name, values in parse_qs(urlsplit(link).query).items()}

    at("2026-03-06 19:00")
    chosen = {"_stages": "5", "stages.0.route": "C0-L3", "stages.1.route": "J4-V6", "title": "Cup"}
    assert club.client.post("/rallyman/new", data=fields(setup_link()) | chosen).status_code == 303
    form = club.client.get(setup_link()).text
    for name, value in chosen.items():
        assert re.search(rf'name="{name}"[^>]*value="{value}"', form), name
    at("2026-03-13 19:00")
    assert set(fields(setup_link())) == {"_club", "_night"}


def test_the_big_screens_qr_code_shrinks_to_a_line_once_every_table_has_begun(club, phone):
    (code,) = club.open_the_night(["Anna", "Bo"])
    table = Phone(club.client, code).join("red").join("blue")
    assert 'class="qr"' in club.get("/screen").text
    race(table, "red", "blue")
    own, readers = club.get("/screen"), Keeper(phone(), club.code).get("/screen")
    assert 'class="qr"' not in own.text
    night = club.night_link[3:]
    assert [night in words(page).replace(" ", "") for page in (own, readers)] == [True, False]
    assert club.code in words(readers).replace(" ", "")


def test_the_big_screen_turns_the_pages_of_many_tables(club, monkeypatch):
    club.do("night", new=[f"N{at}" for at in range(16)], game="heat", most=2)
    seen = []
    for second in (0, 10):
        monkeypatch.setattr("views.club.big_screen.time", lambda second=second: second)
        seen.append("".join(re.findall(r"Table (\d)", club.get("/screen").text)))
    assert seen == ["1234", "5678"]
