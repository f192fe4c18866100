"""Every screen as WebKit lays it out. With SCREENSHOTS set, this keeps a picture of each."""

import pytest

from tests.browser.test_screens import ALONE, CUT_OFF, DIALOGS, OPEN_DIALOG, nine_car_tables
from tests.club import Keeper
from tests.web.nights import NIGHTS, later_edition

SHOW_DIALOG = "(id) => document.getElementById(id).showModal()"
CLOSE_DIALOG = "() => document.querySelector('dialog[open]').close()"


def named(path):
    return path.partition("?")[0].strip("/").replace("/", "-")


def steps(night, count):
    for _ in range(count):
        next(night)


def test_the_pages_that_need_no_table_fit_a_phone(webkit, server):
    for path in (*ALONE, "/rallyman/plan?road=....3....2...", "/heat/corner?speed=9&limits=6,3&engine=5"):
        webkit.visit(path).check(named(path) or "home")
    host = server.phone().open().join("blue")
    webkit.visit(f"/t/{host.code}").check("join")
    webkit.join("Anna", "red")
    webkit.check("lobby")


@pytest.mark.parametrize("game", NIGHTS)
def test_a_tables_pages_and_dialogs_fit_a_phone(webkit, game):
    host = webkit.api()
    night = NIGHTS[game](host)
    steps(night, 7)
    table = f"/t/{host.code}"
    webkit.visit(f"{table}?car=red").check(f"{game}-driving")
    for dialog in webkit.run("() => [...document.querySelectorAll('#view dialog')].map(({ id }) => id)"):
        webkit.run(SHOW_DIALOG, dialog)
        webkit.check(f"{game}-{dialog}")
        webkit.run(CLOSE_DIALOG)
    for panel in ("menu?car=red", "invite", "rules", "driver?car=red", *DIALOGS[game]):
        webkit.run(OPEN_DIALOG, f"{table}/{panel}")
        webkit.find("#dialog[open] h2")
        webkit.check(f"{game}-dialog-{named(panel)}")
        webkit.run(CLOSE_DIALOG)
    webkit.visit(f"{table}/host").check(f"{game}-host")
    for _ in night:
        pass
    for page in ("", "/log", "/results"):
        webkit.visit(table + page).check(f"{game}-end-{page[1:]}")
        assert webkit.run("() => scrollY") == 0, page


def test_the_later_editions_and_the_clubs_pages_fit_a_phone(webkit):
    host = webkit.api()
    for edition in ("dirt", "gt"):
        steps(later_edition(host, edition), 3)
        webkit.visit(f"/t/{host.code}?car=red").check(f"{edition}-driving")
    keeper = Keeper(host).with_the_example()
    club = keeper.state
    season, result, member = (club[part][0]["id"] for part in ("seasons", "results", "members"))
    pages = (f"seasons/{season}", f"results/{result}", f"members/{member}", "results/new", "seasons/new")
    for page in ("", "members", "results", "import", "night", "keeper", *pages):
        webkit.visit(f"/c/{keeper.code}/{page}".rstrip("/")).check(f"club-{named(page)}")


def test_nine_cars_fit_the_big_screen(webkit, server):
    webkit.resize(1280, 720)
    for name, table in nine_car_tables(server):
        webkit.visit(f"/t/{table.code}/screen").check(f"screen-{name}")
        assert webkit.run(CUT_OFF) == [], name
