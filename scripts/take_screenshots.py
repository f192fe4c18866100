"""What `scripts/screenshots` runs."""

import tempfile
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from tests import programs
from tests.browser.hand import ARGUMENTS, Hand
from tests.running import ROOT, Server

IMAGES = ROOT / "docs" / "images"


def at_a_corner(phone: Hand) -> Hand:
    host = phone.visit("/").api().open("heat", track="france").join("red")
    for colour in ("blue", "green", "yellow"):
        host.log("legend", car=colour, name=colour.title())
    for kind in ("start", *["legends_round"] * 4):
        host.log(kind)
    host.log("turn", corners=[2], speed=4)
    phone.visit(f"/t/{host.code}").tap("#corner-3")
    return phone


def take(browser: Browser, server: Server) -> None:
    phone = Hand(browser, server, device_scale_factor=1.5)
    screen = Hand(browser, server, width=1280, height=720)

    def keep(hand: Hand, name: str) -> None:
        hand.link_is("live")
        hand.settled()
        hand.page.screenshot(path=IMAGES / f"{name}.png")

    keep(phone.visit("/demo/rallyman"), "rallyman")
    table = phone.page.url
    phone.tap("#ahead button")
    keep(phone, "rallyman-corner")
    phone.page.emulate_media(color_scheme="light")
    keep(phone.visit(f"{table}/results"), "results")
    phone.page.emulate_media(color_scheme="dark")
    phone.visit("/demo/heat").settled()
    phone.tap(".price.pay input")
    keep(phone, "heat")
    keep(screen.visit(f"{phone.page.url}/screen"), "big-screen")
    keep(at_a_corner(phone), "heat-corners")
    club = phone.visit("/demo/club").page.url
    keep(screen.visit(f"{club}/screen"), "club")


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    chromium = programs.chromium()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=ARGUMENTS)
        with Server(Path(folder) / "data", "--demo", "--public-url", "http://192.168.1.20:8000") as server:
            take(browser, server)


main()
