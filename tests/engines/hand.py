"""A phone in a player's hand, as in the Chromium tests, but through Selenium."""

import math
import os
import time
from contextlib import suppress
from pathlib import Path

from PIL import ImageGrab
from selenium.common import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    JavascriptException,
    StaleElementReferenceException,
)

from tests.browser.hand import BUSY, DOUBLE_TAP, LAYOUT_FAULTS
from tests.phone import Phone
from tests.running import until

PATIENCE = 40
# A redraw can replace or move a control between finding and tapping it.
REDRAWN = (StaleElementReferenceException, ElementClickInterceptedException, ElementNotInteractableException)
FIND = """(selector, words) => [...document.querySelectorAll(selector)].find((one) =>
  one.checkVisibility({ visibilityProperty: true }) && !one.disabled && one.innerText.includes(words))"""
WORDS = """(selector) => [...document.querySelectorAll(selector)]
  .filter((one) => one.checkVisibility()).map((one) => one.innerText).join(" ")"""
WEBKITS_FAULTS = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const faults = [], bottom = (one) => one.getBoundingClientRect().bottom;
  for (const set of all("fieldset:has(legend)")) {
    const slack = bottom(set) - Math.max(...[...set.children].map(bottom));
    if (set.checkVisibility() && slack > 8) faults.push(`${slack} px under ${set.innerText.slice(0, 20)}`);
  }
  // An iPhone zooms in on such a field.
  for (const field of all("select, textarea, input:not([type=radio], [type=checkbox], [type=hidden])")) {
    if (parseFloat(getComputedStyle(field).fontSize) < 16) faults.push(`small type: ${field.outerHTML}`);
  }
  return faults;
}"""
# WebKit's driver has no log to read, so each page notes its own errors.
NOTE_ERRORS = """() => {
  const note = (what) => { sessionStorage.errors = `${sessionStorage.errors ?? ""}${what}\\n`; };
  onerror = (message) => note(message);
  onunhandledrejection = (event) => note(event.reason);
  onsecuritypolicyviolation = (event) => note(`${event.violatedDirective} ${event.blockedURI}`);
  return document.readyState === "complete";
}"""


class Hand:
    def __init__(self, driver, server, display=None):
        self.driver, self.server, self.display, self.last = driver, server, display, (0, (0, 0))

    def run(self, function, *arguments):
        return self.driver.execute_script(f"return ({function})(...arguments)", *arguments)

    def until(self, condition, what):
        """A script that meets a page on its way out is simply run again."""
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            with suppress(JavascriptException, *REDRAWN):
                if self.run(NOTE_ERRORS) and (result := condition()):
                    return result
            time.sleep(0.05)
        raise AssertionError(f"Waited in vain for {what}. The page says: {self.words()}")

    def resize(self, width, height):
        def size():
            return self.run("() => [innerWidth, innerHeight]")

        if self.driver.caps.get("webSocketUrl"):
            viewport = {"width": width, "height": height}
            self.driver.browsing_context.set_viewport(self.driver.current_window_handle, viewport)
        else:
            self.driver.set_window_size(width, height + self.run("() => outerHeight - innerHeight"))
        until(lambda: size() == [width, height])
        return self

    def visit(self, path):
        self.driver.get(self.server.name + path)
        self.run(NOTE_ERRORS)
        return self

    def find(self, selector, words=""):
        return self.until(lambda: self.run(FIND, selector, words), f"{selector} {words}")

    def tap(self, selector, words=""):
        def click():
            if not (control := self.run(FIND, selector, words)):
                return False
            spot = self.run(
                """(control) => {
                  control.scrollIntoView({ block: "center" });
                  const box = control.getBoundingClientRect();
                  return [box.x + box.width / 2, box.y + box.height / 2];
                }""",
                control,
            )
            if math.dist(spot, self.last[1]) < 60:
                time.sleep(max(0, self.last[0] + DOUBLE_TAP - time.monotonic()))
            control.click()
            self.last = (time.monotonic(), spot)
            return True

        self.until(click, f"{selector} {words}")

    def press(self, words):
        self.tap(":is(dialog[open], body:not(:has(dialog[open]))) :is(button, a, summary)", words)

    def taps(self, *selectors):
        for selector in selectors:
            self.tap(selector)
            self.settled()

    def fill(self, selector, text):
        self.find(selector).send_keys(text)

    def join(self, name, colour):
        self.fill("#join-name", name)
        self.tap(f"#join-{colour}")
        self.gone("#join")

    def words(self, selector="body"):
        return " ".join(self.run(WORDS, selector).split())

    def sees(self, words, selector="body"):
        self.until(lambda: words in self.words(selector), f"“{words}” in {selector}")

    def gone(self, selector):
        self.until(lambda: self.run("(all) => !document.querySelector(all)", selector), f"no {selector}")

    def settled(self):
        """Every tap is confirmed and every preview is drawn."""
        self.gone(BUSY)

    def link_is(self, state):
        self.find(f"body[data-link={state}]")

    def api(self):
        """The same phone, over the HTTP interface."""
        phone = Phone.at(self.server.url, self.driver.current_url.partition("/t/")[2][:6])
        phone.client.cookies.update({cookie["name"]: cookie["value"] for cookie in self.driver.get_cookies()})
        return phone

    def errors(self):
        return self.run("() => sessionStorage.errors ?? ''").splitlines()

    def photograph(self, folder, name):
        if not self.display:
            self.driver.save_screenshot(folder / f"firefox-{name}.png")
            return
        # WebKit's driver can wait for good for a page at rest to be drawn again, so the screen is read.
        self.run("async () => { for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame); }")
        page = self.run("() => [0, outerHeight - innerHeight, innerWidth, outerHeight]")
        ImageGrab.grab(page, xdisplay=self.display).save(folder / f"webkit-{name}.png")

    def check(self, name):
        """The layout checks. SCREENSHOTS names a folder for pictures."""
        self.settled()
        self.until(lambda: self.run("() => document.fonts.status === 'loaded'"), "the font")
        if folder := os.environ.get("SCREENSHOTS"):
            self.photograph(Path(folder), name)
        assert self.run(LAYOUT_FAULTS) + self.run(WEBKITS_FAULTS) == [], name
