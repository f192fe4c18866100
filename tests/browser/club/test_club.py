"""A club night, tried as a new user would."""

import io
import re

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.club import Keeper

NAMES = ["Anna", "Bo", "Cleo", "Dan", "Eva", "Finn", "Gry", "Hans", "Søren"]
LAST_YEAR = "Kører;6/3/25;3/4/25;I alt\r\n" + "".join(
    f"{name};{at};{'udgået' if at == 2 else 10 - at};0\r\n" for at, name in enumerate(NAMES, 1)
)


def pick(hand, text, encoding="cp1252"):
    file = {"name": "last year.csv", "mimeType": "text/csv", "buffer": text.encode(encoding)}
    hand.page.set_input_files("[type=file]", file)


def tile(name):
    return f'.tile button:text-is("{name}")'


def button(name):
    return f'button:text-is("{name}")'


@pytest.fixture
def keeping(hand, server):
    """A keeper's phone on the page of the example club, and a `Keeper` for the same club over HTTP."""

    def start(**options):
        phone = hand(**options).visit("/")
        keeper = Keeper(phone.api()).with_the_example()
        return phone.visit(f"/c/{keeper.code}"), keeper

    return start


def test_an_evening_with_a_spreadsheet_and_three_tables_and_its_taps(hand, server):
    keeper = hand().visit("/")
    keeper.press("Clubs")
    keeper.page.fill("#new-club [name=name]", "Friday Racers")
    keeper.check("club-founding")
    keeper.press("Start the club")
    keeper.sees("No season yet")
    keeper.check("club-new")
    club = Keeper(keeper.api(), keeper.page.url[-6:])

    keeper.press("Manage")
    keeper.check("club-manage")
    keeper.press("Import results")
    keeper.tap("[name=game][value=heat]")
    pick(keeper, LAST_YEAR.replace("Cleo;3", "Cleo;tredje"))
    keeper.sees("whether the day or the month comes first in 6/3/25.")
    keeper.tap("[name=dates][value=dmy]")
    keeper.sees("Line 4: “tredje” is not a place.")
    keeper.check("club-import-fault")
    pick(keeper, LAST_YEAR)
    expect(keeper.page.locator("[name=dates]:checked")).to_have_count(0)
    keeper.sees("Which comes first in a date?")
    keeper.tap("[name=dates][value=dmy]")
    keeper.sees("9 new names")
    keeper.sees("Anna has a total of 0 in the sheet")
    keeper.tap("[name=cells][value=places]")
    keeper.sees("Add 2 results")
    assert club.state["results"] == []
    keeper.check("club-import-preview")
    keeper.press("Add 2 results")
    keeper.sees("2 results were added.")
    keeper.check("club-imported")
    keeper.press("Make a season of them")
    keeper.page.fill("[name=to]", "")
    keeper.check("club-season-form")
    keeper.press("Save")
    keeper.sees("After 2 rounds · Apr 3, 2025")

    keeper.visit(f"/c/{club.code}").press("Start a club night")
    for name in NAMES:
        keeper.tap(f'#came label:has-text("{name}") input')
    keeper.page.fill("[name=most]", "3")
    keeper.tap("[name=by_standing][value=true]")
    keeper.sees("Drivers: 9")
    keeper.check("club-ticks")
    keeper.press("Draw the tables")
    keeper.sees("Anna", "#seatings section")
    keeper.check("club-deal")
    keeper.press("Set up and open the tables")
    keeper.press("Open the tables")
    keeper.sees("Everyone scans this")
    keeper.check("club-night")
    link = keeper.scan()
    deal = [line.split(", ") for line in keeper.page.locator("#seatings section > p").all_inner_texts()]
    assert sorted(name for dealt in deal for name in dealt) == NAMES
    screen = hand(width=1280, height=720).visit(f"/c/{club.code}/screen")
    assert screen.scan().endswith(f"/c/{club.code}")
    screen.visit(f"/c/{club.code}").press("Find my table")
    screen.page.fill("[name=code]", link[-6:].lower())
    screen.check("club-night-code")
    screen.press("Join")
    screen.sees("Tap your name")
    assert screen.visit(f"/c/{club.code}/screen").scan() == link

    first = hand().visit(link)
    first.check("club-find-table")
    first.tap(button(deal[0][0]))
    first.sees(f"Not {deal[0][0]}?")
    first.check("club-join-known")
    first.tap("#join-red", scroll=False)
    first.sees(f"Still to come: {deal[0][1]}, {deal[0][2]}")
    assert first.taps == 2
    table = first.api()
    second = hand().visit(f"/t/{table.code}")
    second.check("club-join-unknown")
    second.tap(button(deal[0][1]), scroll=False)
    second.tap("#join-blue", scroll=False)
    second.sees("You're in!")
    first.press("Add a driver who has no phone")
    first.tap(f"#add {button(deal[0][2])}")
    first.tap("#add-green")
    first.press("Start with 3 cars")
    screen.sees("Race 1", ".tables .panel")
    screen.check("club-screen-racing")
    for car in ("green", "red", "blue"):
        table.log("finish", car=car)
    others = [
        href[-6:]
        for href in keeper.page.eval_on_selector_all("#seatings .row a", "all => all.map(a => a.href)")
    ]
    for code, dealt in zip(others[1:], deal[1:], strict=True):
        host = keeper.api()
        host.code = code
        for car, name in zip(("red", "blue", "green"), dealt, strict=True):
            host.log("join", car=car, name=name, no_phone=True)
        host.log("result", order=["red", "blue", "green"])
    expect(screen.page.locator(".gain", has_text="+9")).to_have_count(3)
    screen.check("club-screen")
    assert club.places[2] == {deal[0][2]: 1, deal[0][0]: 2, deal[0][1]: 3}

    second.visit(f"/t/{table.code}/results").check("club-table-results")
    second.press("The season at Friday Racers")
    second.check("club-as-a-member")
    second.press("The whole season")
    second.sees("After 3 rounds")
    second.check("club-season")

    again = club.table("rallyman")
    second.taps = 0
    second.visit(f"/t/{again.code}").tap("#join-blue", scroll=False)
    second.sees("You're in!")
    assert (second.taps, again.state["cars"]["blue"]["name"]) == (1, deal[0][1])


def test_a_result_is_tapped_in_put_right_removed_and_put_back(keeping):
    phone, club = keeping()
    phone.press("Enter a result")
    for step in (
        tile("Anna"),
        tile("Cleo"),
        tile("Bo"),
        tile("Anna"),
        "[value=level]",
        tile("Anna"),
        "[value=out]",
    ):
        phone.tap(step)
    phone.page.fill("#newcomer input", "Dan")
    phone.page.keyboard.press("Enter")
    phone.sees("1 Cleo · 2 Anna · 2 Bo · DNF Dan", "#order")
    phone.press("Another game")
    phone.page.fill("[name=_game]", "Rallyman: GT")
    phone.check("club-result-form")
    phone.context.set_offline(True)
    phone.press("Save")
    phone.sees("nothing was saved")
    phone.context.set_offline(False)
    phone.press("Save")
    phone.sees("This race is not part of a season.")
    assert (club.places[3], club.state["results"][3]["game"]) == (
        {"Cleo": 1, "Anna": 2, "Bo": 2, "Dan": None},
        "Rallyman: GT",
    )
    phone.check("club-result")
    phone.press("Fix")
    for step in (tile("Dan"), tile("Dan"), button("Save")):
        phone.tap(step)
    phone.tap(button("Remove"))
    phone.sees("so it does not count")
    assert len(club.places) == 3
    phone.press("Put back")
    expect(phone.page.locator(button("Remove"))).to_be_visible()
    assert club.places[3] == {"Cleo": 1, "Anna": 2, "Bo": 2, "Dan": 4}


def test_two_spellings_are_merged_and_parted_and_the_role_is_handed_over(keeping, hand):
    phone, club = keeping()
    club.enter({"Søren": 1}, "2026-03-07")
    club.enter({"Soren": 1}, "2026-03-08")
    phone.reload()
    phone.press("Answer")
    phone.check("club-members")
    phone.press("Yes, keep Søren")
    phone.sees("Soren now counts as Søren.")
    assert club.standings[0] == ("Søren", 18, 1)
    phone.check("club-member")
    phone.press("Undo")
    phone.sees("Soren", "h1")
    assert ("Søren", 9, 4) in club.standings
    phone.visit(f"/c/{club.code}/keeper").check("club-keeper")
    other = hand().visit(phone.scan())
    other.sees("Enter a result")
    phone.reload()
    phone.press("Stop being an organiser")
    phone.press("Manage")
    phone.sees("Only an organiser can change the club.")


@pytest.mark.parametrize("locale", ["en-GB", "da-DK"])
def test_every_page_fits_a_narrow_phone_with_long_names(keeping, locale):
    phone, club = keeping(width=320, height=568, locale=locale)
    long = "Wolfeschlegelsteinhausenbergerdorff Sr."
    for day in range(1, 21):
        state = club.enter({long: 1, "Anna": 2}, f"2026-03-{6 + day // 2:02}", title="W" * 60)
    club.enter({long: 1, "Anna": 2}, "2026-03-06", title="W" * 60)
    table = phone.api().open("heat").join("red", long)
    club.do("night", came=list(club.members.values()), game="heat", most=2)
    season, result = state["seasons"][0]["id"], state["results"][1]["id"]
    for path in (
        *("", "/members", f"/members/{club.members[long]}", "/results", f"/results/{result}", "/import"),
        *(
            f"/results/{result}/fix",
            f"/seasons/{season}",
            f"/seasons/{season}/change",
            "/night",
            "/night?again",
        ),
        *("/doubts", "/results/new?table=1"),
        *("/table", "/tables", f"/tables?table={table.code}", "/keeper"),
    ):
        phone.visit(f"/c/{club.code}{path}").check(f"club-320-{locale}{re.sub(r'[^a-z]+', '-', path)}")


def test_a_seasons_file_opens_with_no_server_and_its_page_prints_on_one_sheet(keeping, server, tmp_path):
    phone, _club = keeping()
    phone.press("The whole season")
    phone.sees("The title race")
    assert len(PdfReader(io.BytesIO(phone.page.pdf(format="A4"))).pages) == 1
    phone.press("Export")
    with phone.page.expect_download() as download:
        phone.press("Web page")
    download.value.save_as(tmp_path / "season.html")
    asked = []
    phone.page.on("request", lambda request: asked.append(request.url.partition(":")[0]))
    phone.visit((tmp_path / "season.html").as_uri()).sees("After 3 rounds")
    assert phone.page.locator("s").all_inner_texts() == ["3", "DNF"]
    assert set(asked) <= {"file", "data"}
    phone.check("club-season-file")


def test_a_picture_goes_to_the_share_sheet_or_else_opens(keeping):
    phone, _club = keeping()
    phone.press("The whole season")
    phone.sees("The title race")
    phone.page.evaluate(
        "navigator.canShare = () => 1, navigator.share = async (it) => (window.shared = it.files[0]), 0"
    )
    phone.press("Share")
    phone.until(lambda: phone.page.evaluate("window.shared?.size") or 0, "a file is shared")
    assert phone.page.evaluate("shared.type") == "image/png"
    phone.reload()
    phone.press("Share")
    phone.page.wait_for_url("**/season.png")


def test_a_half_tapped_result_outlasts_a_reload_and_back_after_saving_gives_an_empty_form(keeping):
    phone, club = keeping()
    phone.press("Enter a result")
    phone.tap(tile("Cleo"))
    phone.page.fill("#newcomer input", "Aage")
    phone.tap(button("Add"))
    phone.page.fill("[name=date]", "2026-03-13")
    phone.reload()
    phone.sees("1 Cleo · 2 Aage", "#order")
    phone.tap(button("Save"))
    phone.sees("another result that day")
    assert (club.state["results"][2]["date"], club.places[2]) == ("2026-03-13", {"Cleo": 1, "Aage": 2})
    phone.page.go_back()
    phone.sees("Aage", "#tiles")
    assert (
        phone.page.eval_on_selector_all("#tiles [name=_place]", "all => all.map(one => one.value)")
        == [""] * 4
    )


def test_an_export_goes_to_a_phones_share_sheet_or_else_downloads(keeping):
    phone, _club = keeping()
    phone.press("The whole season")
    phone.press("Export")
    with phone.page.expect_download():
        phone.press("Excel")
    phone.page.add_init_script(
        "navigator.canShare = () => 1; navigator.share = async (it) => (window.shared = it.files[0]);"
    )
    phone.reload()
    phone.press("Export")
    phone.press("Excel")
    phone.until(lambda: phone.page.evaluate("window.shared?.size") or 0, "a file is shared")
    assert re.fullmatch(r"codriver-club-[\d-]+\.xlsx", phone.page.evaluate("shared.name"))
