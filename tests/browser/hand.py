"""A phone in a player's hand: a Chromium context that is tapped, with the taps counted."""

import io
import math
import os
import time
from contextlib import suppress
from pathlib import Path

import zxingcpp
from axe_playwright_python.base import AXE_SCRIPT
from PIL import Image
from playwright.sync_api import Error, expect

from tests.phone import Phone
from tests.running import until
from views.http.assets import release
from views.http.first_visit import COOKIE as RELEASE_COOKIE

ARGUMENTS = [
    "--host-resolver-rules=MAP table.test 127.0.0.1, MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-background-networking",
]
# The page ignores a second tap on the same spot for this long.
DOUBLE_TAP = 0.55
BUSY = "body.sending:not(:has(#refusal[open])), form.changed, form.htmx-request, html.first-visit"
NOT_GOING_BACK = """() => !history.state?.dialog || Boolean(document.querySelector("dialog[open]"))"""
CANCELLED = ("net::ERR_ABORTED", "interrupted by another navigation")
# Keeps a slow machine from turning a tap into a long press.
NO_LONG_PRESS = """() => {
  const set = setTimeout;
  window.setTimeout = (then, delay, ...more) => set(then, delay >= 1000 ? 60 * delay : delay, ...more);
}"""
LAYOUT_FAULTS = """() => {
  const scope = document.querySelector("dialog[open]") ?? document;
  const page = document.documentElement, faults = [];
  if (page.scrollWidth > page.clientWidth) faults.push("scrolls sideways");
  for (const control of scope.querySelectorAll("button, .button, .choice, select, summary")) {
    const box = control.getBoundingClientRect();
    if (!control.checkVisibility()) continue;
    if (Math.min(box.width, box.height) < 43.5) faults.push(`small: ${control.outerHTML.slice(0, 120)}`);
    const clips = control.matches("select, .who");
    if (!clips && control.scrollWidth > control.clientWidth + 1) faults.push(`cut: ${control.innerText}`);
  }
  // A big screen's sizes follow its window, and a phone may open one too.
  const texts = document.createTreeWalker(scope.body ?? scope, NodeFilter.SHOW_TEXT);
  while (!document.querySelector("link[href*='css/screen.css']") && texts.nextNode()) {
    const words = texts.currentNode.data.trim(), holder = texts.currentNode.parentElement;
    if (!words || !holder.checkVisibility() || holder.closest(".unseen")) continue;
    const { a, b } = holder.getScreenCTM?.() ?? { a: 1, b: 0 };
    const size = parseFloat(getComputedStyle(holder).fontSize) * Math.hypot(a, b);
    if (size < 13.9) faults.push(`text of ${size.toFixed(1)} px: ${words}`);
  }
  return faults;
}"""
# Only the rules about colour can differ between the themes, so the second theme gets only those.
AXE_OPTIONS = {"light": {}, "dark": {"runOnly": ["color-contrast", "link-in-text-block"]}}
AXE_FAULTS = """async (options) => {
  const { violations } = await axe.run({ resultTypes: ["violations"], ...options });
  return violations.map((fault) => [fault.id, fault.nodes[0].html]);
}"""

expect.set_options(timeout=15_000)


class Hand:
    def __init__(self, browser, server, width=360, height=640, first_visit=False, **options):
        """Without `first_visit` the phone has opened a table before, so it gets the font at once."""
        self.server, self.taps, self.errors, self.last = server, 0, [], (0, (0, 0))
        usual = {"is_mobile": width < 600, "has_touch": True, "color_scheme": "dark", "locale": "en-GB"}
        self.context = browser.new_context(
            viewport={"width": width, "height": height}, base_url=server.name, **usual | options
        )
        self.context.set_default_timeout(15_000)
        if not first_visit:
            self.context.add_cookies([{"name": RELEASE_COOKIE, "value": release(), "url": server.name}])
        self.page = self.new_tab()

    def new_tab(self):
        page = self.context.new_page()
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda line: "Content Security" in line.text and self.errors.append(line.text))
        return page

    def visit(self, url):
        self._navigate(lambda: self.page.goto(url))
        return self

    def reload(self):
        self._navigate(self.page.reload)

    def _navigate(self, go):
        """Closing a dialog calls history.back(), which cancels a navigation that is under way.

        A dialog may close at any moment, as when its tap is confirmed, so a cancelled one is made again.
        """
        self._wait_for_history()
        try:
            go()
        except Error as error:
            if not any(words in error.message for words in CANCELLED):
                raise
            self._wait_for_history()
            go()

    def _wait_for_history(self):
        # Playwright raises if the page is already being left, and then there is nothing to wait for.
        with suppress(Error):
            self.until(lambda: self.page.evaluate(NOT_GOING_BACK), "the dialog leaves the history")

    def find(self, selector):
        return self.page.locator(selector).locator("visible=true").first

    def tap(self, selector, scroll=True):
        """With `scroll=False` the control must already be on the screen."""
        control = self.find(selector)
        if not scroll:
            expect(control).to_be_in_viewport(ratio=0.99)
        # A redraw can replace the control between finding and measuring it.
        box = until(control.bounding_box)
        spot = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        # A control that is not wholly on the screen is scrolled first, so the tap may land anywhere.
        if box["y"] < 0 or box["y"] + box["height"] > self.page.viewport_size["height"]:
            spot = None
        if not (spot and self.last[1]) or math.dist(spot, self.last[1]) < 60:
            time.sleep(max(0, self.last[0] + DOUBLE_TAP - time.monotonic()))
        control.tap()
        self.taps, self.last = self.taps + 1, (time.monotonic(), spot)

    def press(self, words, **options):
        self.tap(f':is(button, a, summary):has-text("{words}")', **options)

    def join(self, url, name, colour):
        self.visit(url).page.fill("#join-name", name)
        self.tap(f"#join-{colour}")
        expect(self.page.locator("#join")).to_have_count(0)
        return self

    def sees(self, words, selector="body"):
        expect(self.page.locator(selector).first).to_contain_text(words, use_inner_text=True)

    def settled(self):
        """Every tap is confirmed and every preview is drawn."""
        expect(self.page.locator(BUSY)).to_have_count(0)

    def until(self, condition, what):
        """Polls while the page goes on drawing."""
        deadline = time.monotonic() + 15
        while not condition():
            assert time.monotonic() < deadline, what
            self.page.wait_for_timeout(50)

    def link_is(self, state):
        expect(self.page.locator("body")).to_have_attribute("data-link", state)

    def scan(self):
        """The address in the QR code on the screen, as a camera would read it."""
        self.find(".qr").wait_for()
        self.page.evaluate("Promise.all([...document.images].map((image) => image.decode()))")
        sheet = self.page.locator("dialog[open]")
        picture = (sheet if sheet.count() else self.page).screenshot()
        (found,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(picture)))
        return found.text

    def api(self):
        """The same phone, over the HTTP interface."""
        phone = Phone.at(self.server.url, self.page.url.partition("/t/")[2][:6])
        phone.client.cookies.update({cookie["name"]: cookie["value"] for cookie in self.context.cookies()})
        return phone

    def check(self, name, settled=True):
        """Run axe-core in both themes, then the layout checks. SCREENSHOTS names a folder for pictures."""
        if settled:
            self.settled()
        self.page.evaluate("document.fonts.ready.then(() => {})")
        if not self.page.evaluate("Boolean(window.axe)"):
            self.page.evaluate(AXE_SCRIPT)
        for theme, options in AXE_OPTIONS.items():
            self.page.emulate_media(color_scheme=theme)
            assert self.page.evaluate(AXE_FAULTS, options) == [], f"{name}, {theme}"
            if folder := os.environ.get("SCREENSHOTS"):
                self.page.screenshot(path=Path(folder) / f"{name}-{theme}.png")
        assert self.page.evaluate(LAYOUT_FAULTS) == [], name
