import io

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from rules.colours import COLOURS
from tests.web.nights import NIGHTS, played

ALONE = (
    "/",
    "/tools",
    "/clubs",
    "/rallyman/new",
    "/heat/new",
    "/heat/tracks",
    "/rallyman/corner",
    "/rallyman/odds?dice=3,4,G",
)
DIALOGS = {
    "rallyman": ("corner?car=red", "tally?car=red", "missed?car=red", "my-car?car=red", "entry?entry=7"),
    "heat": (
        "ledger?car=red",
        "correct?car=red",
        "match",
        "conditions",
        "legend",
        "risk?car=red",
        "result",
        "cars",
        "entry?entry=6",
    ),
}
OPEN_DIALOG = """(url) => {
  const link = Object.assign(document.createElement("a"), { href: url });
  link.dataset.dialog = "";
  document.body.append(link);
  link.click();
  link.remove();
}"""
CUT_OFF = """() => [
  ...document.querySelectorAll("html, .panel, .wide, .stage:not(.finish), .finish > *")
].filter((box) =>
  box.getBoundingClientRect().bottom > innerHeight + 1 ||
  box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1
).map((box) => box.className)"""


@pytest.mark.parametrize("locale", ["en", "da"])
@pytest.mark.own_server
def test_the_pages_that_need_no_table_pass_axe_and_fit_a_phone(hand, server, locale):
    phone = hand(locale=locale)
    played("rallyman", server.phone())
    for path in (
        *ALONE,
        "/heat/corner?speed=9&limits=6,3&engine=5&gear=3",
        "/heat/rules",
        "/t/NOPE",
        server.owner_path,
    ):
        phone.visit(path).page.evaluate(
            "document.querySelectorAll('details').forEach((more) => { more.open = true; })"
        )
        phone.check(f"{locale}-{'-'.join(path.split('?')[0].split('/')[1:3])}")


@pytest.mark.parametrize("locale", ["en", "da"])
@pytest.mark.parametrize("game", NIGHTS)
def test_a_tables_pages_and_dialogs_pass_axe_and_fit_a_phone(hand, game, locale):
    phone = hand(locale=locale).visit("/")
    host = phone.api()
    night = NIGHTS[game](host)
    for _ in range(7):
        next(night)
    table = f"/t/{host.code}"
    phone.visit(f"{table}?car=red").check(f"{locale}-{game}-driving")
    for dialog in phone.page.locator("#view dialog").evaluate_all("all => all.map((dialog) => dialog.id)"):
        phone.page.evaluate("(id) => document.getElementById(id).showModal()", dialog)
        phone.check(f"{locale}-{game}-{dialog}")
        phone.page.keyboard.press("Escape")
    for panel in ("menu?car=red", "invite", "rules", "driver?car=red", "entry?entry=1", *DIALOGS[game]):
        phone.page.evaluate(OPEN_DIALOG, f"{table}/{panel}")
        expect(phone.page.locator("#dialog[open] h2")).to_be_visible()
        phone.check(f"{locale}-{game}-{panel.partition('?')[0]}-{panel[-1]}")
        phone.page.keyboard.press("Escape")
    phone.visit(f"{table}/host").check(f"{locale}-{game}-host")
    for _ in night:
        pass
    for page in ("", "/log", "/results"):
        phone.visit(table + page).check(f"{locale}-{game}-end-{page[1:]}")
    assert phone.find(".wide").evaluate("sheet => sheet.scrollWidth <= sheet.clientWidth")


def test_a_heat_corner_is_checked_with_a_thumb(hand):
    phone = hand().visit("/")
    phone.press("Tools")
    phone.tap('[href="/heat/corner"]')
    phone.tap('[name="limits.0"][value="2"]', scroll=False)
    phone.tap('[name=speed][value="5"]', scroll=False)
    phone.sees("Pay 3 heat", ".verdict")
    phone.sees("Engine 6 → 3.", ".verdict")


def nine_cars(host, game, **settings):
    host.open(game, title="A long title for a long night at the club", **settings)
    for colour in COLOURS:
        host.log("join", car=colour, name=f"{colour.title()} Mortensen-Lauridsen", override=True)
    host.log("start")
    return host


def nine_car_tables(server):
    for stages in (3, 12):
        rally = nine_cars(server.phone(), "rallyman", stages=stages)
        for _ in range(stages - 1):
            for at, colour in enumerate(COLOURS):
                rally.log(
                    "tally", car=colour, cards={"1": at, "3": 12}, crashes=at % 2, spares=at % 2, tokens=9
                )
            rally.log("start")
        yield f"rally-{stages}", rally
    for depth in ("corners", "full"):
        race = nine_cars(server.phone(), "heat", depth=depth, track="spain")
        for _ in range(27):
            move = (
                {"car": race.state["next"], "gear": 2}
                if depth == "full"
                else {"car": "red", "gear": 2, "corners": [1, 2]}
            )
            race.log("turn", speed=7, **move)
        yield f"heat-{depth}", race
    race.log("end_race")
    yield "heat-over", race
    rally.log("end")
    yield "rally-over", rally
    race.log("end")
    yield "heat-night-over", race
    season = server.phone().open("heat", season="1965", draw_road=True).join("red", "Anna Mortensen")
    for colour in COLOURS[1:6]:
        season.log("legend", car=colour)
    for _ in range(2):
        season.log("result", order=["red", "blue"])
    yield "heat-season-between", season
    for colour in COLOURS[6:]:
        season.log("legend", car=colour)
    season.log("start")
    season.log("legends_round")
    season.log("turn", corners=[1, 2], speed=8, gear=3)
    yield "heat-season", season


def test_nine_cars_fit_the_big_screen_from_720p_to_4k_and_print_on_one_page(hand, server):
    screen = hand(width=1280, height=720)
    for name, table in nine_car_tables(server):
        screen.visit(f"/t/{table.code}/screen")
        for width, height in ((3840, 2160), (1024, 768), (1280, 720)):
            screen.page.set_viewport_size({"width": width, "height": height})
            assert screen.page.evaluate(CUT_OFF) == [], (name, width)
        assert screen.page.locator("#view :is(button, form, a)").count() == 0
        screen.check(f"screen-{name}")
        screen.visit(f"/t/{table.code}/results")
        for paper in ("A4", "Letter"):
            assert len(PdfReader(io.BytesIO(screen.page.pdf(format=paper))).pages) == 1, (name, paper)


def test_the_big_screen_follows_live(hand, server):
    host = server.phone().open().join("red")
    screen = hand(width=1280, height=720).visit(f"/t/{host.code}/screen")
    screen.check("screen-lobby")
    assert screen.scan().endswith(host.code)
    host.log("start")
    host.log("turn", crash=True, damage=1)
    screen.sees("Anna crash, +1:00, 1 damage", ".events")


def test_results_are_copied_as_text_on_plain_http(hand, server):
    host = played("rallyman", server.phone())
    phone = hand().visit(f"/t/{host.code}/results")
    phone.link_is("live")
    phone.press("Export")
    phone.press("Copy results")
    phone.sees("Copied")
    date = phone.page.inner_text(".heading p")
    phone.page.goto("data:text/html,<textarea autofocus></textarea>")
    phone.page.locator("textarea").press("ControlOrMeta+V")
    assert phone.page.input_value("textarea").splitlines()[:2] == [
        f"Friday · {date}",
        "1. Anna 15:12 (3:16 + 6:16 + 5:40)",
    ]
