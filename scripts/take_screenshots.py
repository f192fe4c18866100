"""What `scripts/screenshots` runs. It plays a first night of each game, and visits the demo."""

import tempfile
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from scripts.draw_icons import draw_icons, save_small
from tests import programs
from tests.browser.hand import ARGUMENTS, Hand
from tests.running import ROOT, Server

IMAGES = ROOT / "docs" / "images"


def keep(hand: Hand, name: str) -> None:
    if "/t/" in hand.page.url:
        hand.link_is("live")
    hand.settled()
    save_small(hand.page.screenshot(animations="disabled"), IMAGES / f"{name}.png")


def first_rally(phone: Hand, screen: Hand) -> None:
    keep(phone.visit("/"), "home")
    phone.press("Start a rally")
    phone.press("Open the table")
    keep(phone, "lobby")
    phone.join(phone.page.url, "Anna", "red")
    anna = phone.api()
    bo, clara = (phone.server.phone(anna.code).join(car) for car in ("blue", "green"))
    anna.log("start", order=["green", "red", "blue"])
    for driver, car, gears in ((clara, "green", "334353"), (anna, "red", "3443"), (bo, "blue", "243")):
        for gear in gears:
            driver.log("turn", car=car, gear=int(gear))
    keep(phone.visit(f"/t/{anna.code}"), "rallyman")
    clara.log("finish")
    keep(phone.visit(f"/t/{anna.code}"), "rallyman-time-to-beat")
    keep(screen.visit(f"/t/{anna.code}/screen"), "rallyman-big-screen")
    anna.log("turn", car="red", gear=5, rolled=5)
    anna.log("finish", car="red")
    bo.log("turn", crash=True)
    bo.log("finish")
    for times in ((171, 188, 165), (203, 179, 190)):
        anna.log("start")
        for car, time in zip(("red", "blue", "green"), times, strict=True):
            anna.log("tally", car=car, time=time)
    keep(screen.visit(f"/t/{anna.code}/screen"), "podium")
    phone.page.emulate_media(color_scheme="light")
    keep(phone.visit(f"/t/{anna.code}/results"), "results")
    phone.page.emulate_media(color_scheme="dark")


def first_race(phone: Hand) -> None:
    anna = phone.visit("/").api().open("heat", engines=False).join("red")
    phone.server.phone(anna.code).join("blue")
    anna.log("start")
    phone.visit(f"/t/{anna.code}").tap("#corner-2")
    keep(phone, "heat-corners")
    phone.tap("#speed-7")
    keep(phone, "heat-pay")
    for button in (".too-much", '#dialog [name=engine][value="2"]', '#dialog [value*="gear=3"]'):
        phone.tap(button)
    keep(phone, "heat-spin")
    anna.log("fill_grid", names={colour: colour.title() for colour in ("green", "yellow", "black", "silver")})
    phone.tap("#next-round")
    phone.sees("round 1", ".heading")
    keep(phone, "heat-legends")


def the_demo(phone: Hand, screen: Hand) -> None:
    phone.visit("/demo/rallyman").tap("#ahead button")
    keep(phone, "rallyman-corner")
    phone.visit("/demo/heat").settled()
    phone.tap(".price.pay input")
    keep(phone, "heat")
    keep(screen.visit(f"{phone.page.url}/screen"), "big-screen")
    club = phone.visit("/demo/club").page.url
    keep(screen.visit(f"{club}/screen"), "club")


def take(browser: Browser, server: Server) -> None:
    phone = Hand(browser, server, device_scale_factor=1.5)
    screen = Hand(browser, server, width=1280, height=720)
    first_rally(phone, screen)
    first_race(phone)
    the_demo(phone, screen)


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    chromium = programs.chromium()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=ARGUMENTS)
        draw_icons(browser)
        with Server(Path(folder) / "data", "--demo", "--public-url", "http://192.168.1.20:8000") as server:
            take(browser, server)


main()
