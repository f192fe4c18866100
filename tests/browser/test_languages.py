"""Every language on the narrowest phone. Names are short here, so what does not fit is the app's own."""

import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.test_screens import ALONE, DIALOGS, OPEN_DIALOG
from tests.club import EXAMPLE, Keeper
from tests.web.nights import heat, later_edition, rally
from views.words.language import LANGUAGES

pytestmark = pytest.mark.parametrize("language", LANGUAGES)

WORDS_THAT_DO_NOT_FIT = """() => {
  const scope = document.querySelector("dialog[open]") ?? document.body, faults = new Set();
  const texts = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT), range = document.createRange();
  // A code is drawn by chance, and the log has the whole of a turn that the strip shortens.
  const code = location.pathname.split("/")[2] ?? "";
  const passedOver = ".unseen, option, textarea, .ahead + .strip > p";
  if (document.documentElement.scrollWidth > 320) faults.add("scrolls sideways");
  const within = (inner, outer) => inner.left > outer.left - 1 && inner.right < outer.right + 1;
  const why = (word, holder) => {
    for (let box = holder; box; box = box.parentElement) {
      const style = getComputedStyle(box), edge = box.getBoundingClientRect();
      if (style.overflowX === "auto" && !box.matches("dialog")) return null;
      const holds = style.overflowX === "hidden" || box.matches("button, .button, .choice, th, td");
      const middle = (word.top + word.bottom) / 2;
      if (holds && !(within(word, edge) && middle > edge.top && middle < edge.bottom)) return "cut off";
      if (style.position === "fixed") break;
    }
    return within(word, { left: 0, right: 320 }) ? null : "off the screen";
  };
  while (texts.nextNode()) {
    const text = texts.currentNode, holder = text.parentElement;
    if (!holder.checkVisibility({ visibilityProperty: true }) || holder.closest(passedOver)) continue;
    // A letter after a digit is of a tile in a typed route, which the heading may shorten.
    for (const word of text.data.matchAll(/(?<!\\d)\\p{L}+/gu)) {
      if (code.includes(word[0])) continue;
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      const pieces = [...range.getClientRects()].filter((piece) => piece.width);
      const split = new Set(pieces.map((piece) => Math.round(piece.top))).size > 1;
      const fault = split && !text.data.includes("\\u00ad") ? "split"
        : pieces.map((piece) => why(piece, holder)).find(Boolean);
      if (fault) faults.add(`${fault}: ${text.data.trim().replace(/\\s+/g, " ")}`);
    }
  }
  for (const list of scope.querySelectorAll("select")) {
    if (!list.checkVisibility() || !list.selectedOptions.length) continue;
    const alone = list.cloneNode();
    alone.append(list.selectedOptions[0].cloneNode(true));
    Object.assign(alone.style, { position: "fixed", width: "auto", maxWidth: "none", minWidth: "0" });
    list.after(alone);
    if (alone.offsetWidth > list.offsetWidth + 1) faults.add(`cut off: ${alone.textContent}`);
    alone.remove();
  }
  const pen = document.createElement("canvas").getContext("2d");
  for (const field of scope.querySelectorAll("input[placeholder]:placeholder-shown")) {
    const style = getComputedStyle(field), hint = getComputedStyle(field, "::placeholder");
    const room = field.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight);
    pen.font = `${hint.fontWeight} ${hint.fontSize} ${hint.fontFamily}`;
    if (field.checkVisibility() && pen.measureText(field.placeholder).width > room + 1) {
      faults.add(`cut off: ${field.placeholder}`);
    }
  }
  return [...faults];
}"""
#: On a short screen, the verdict under Heat's keys is meant to scroll.
KEYS_OFF_THE_SCREEN = """() =>
  [...document.querySelectorAll(":is(.controls, form.turn) :is(button, .button)")]
  .filter((key) => !key.closest("#verdict"))
  .filter((key) => key.checkVisibility() && key.getBoundingClientRect().bottom + scrollY > innerHeight + 1)
  .map((key) => `below the screen: ${key.innerText}`)"""
# The games' titles are written as on their boxes.
FRENCH_COLONS_WITH_NO_SPACE = """() =>
  document.documentElement.lang !== "fr" ? [] : document.body.innerText.split("\\n")
  .filter((line) => /\\S: (?!Pedal|DIRT|GT)/.test(line)).map((line) => `no space before a colon: ${line}`)"""


class Reader:
    """A phone that notes all that does not fit, so that one run lists it. SCREENSHOTS keeps its pictures."""

    def __init__(self, phone, language):
        self.phone, self.page, self.language, self.faults = phone, phone.page, language, {}

    def look(self, name):
        self.phone.settled()
        self.page.evaluate("document.fonts.ready.then(() => {})")
        assert self.page.get_attribute("html", "lang") == self.language
        if folder := os.environ.get("SCREENSHOTS"):
            file = re.sub(r"\W+", "-", f"320-{self.language}-{name}")
            self.page.screenshot(path=Path(folder) / f"{file}.png")
        for check in (WORDS_THAT_DO_NOT_FIT, KEYS_OFF_THE_SCREEN, FRENCH_COLONS_WITH_NO_SPACE):
            for fault in self.page.evaluate(check):
                self.faults.setdefault(fault, name)

    def read(self, path, name):
        assert self.page.goto(path).ok, path
        self.page.locator("details").evaluate_all("all => all.forEach((more) => { more.open = true; })")
        self.look(name)

    def drive(self, table, name, panels=()):
        """The red car's screen, then each of its dialogs and these panels."""
        assert self.page.goto(f"/t/{table.code}?car=red").ok
        self.look(name)
        dialogs = self.page.locator("#view dialog").evaluate_all("all => all.map((one) => one.id)")
        for dialog in dialogs if panels else ():
            self.page.evaluate("(id) => document.getElementById(id).showModal()", dialog)
            self.look(f"{name}-{dialog}")
            self.page.evaluate("(id) => document.getElementById(id).close()", dialog)
        for panel in panels:
            self.page.evaluate(OPEN_DIALOG, f"/t/{table.code}/{panel}")
            expect(self.page.locator("#dialog[open] h2").first).to_be_visible()
            self.look(f"{name}-{panel}")
            self.page.keyboard.press("Escape")
            expect(self.page.locator("#dialog[open]")).to_have_count(0)

    def read_the_end(self, table, name):
        for page in ("", "/log", "/results", "/host"):
            self.read(f"/t/{table.code}{page}", f"{name}-end{page}")


@pytest.fixture
def reader(hand, language):
    return Reader(hand(width=320, height=568, locale=language).visit("/"), language)


def play(night, steps=None):
    for at, _ in enumerate(night, 1):
        if at == steps:
            return


def test_the_pages_that_need_no_table_fit(reader):
    for path in (
        *ALONE,
        *("/rallyman/new?edition=dirt", "/rallyman/new?edition=gt", "/rallyman/plan?road=....[2|333]....."),
        *("/heat/corner?speed=9&limits=6,3&engine=5&gear=3", "/heat/rules", "/rallyman/rules"),
    ):
        reader.read(path, path)
    assert reader.faults == {}


@pytest.mark.parametrize("edition", ["2009", "dirt", "gt"])
def test_a_rally_fits(reader, edition):
    host = reader.phone.api()
    night = rally(host) if edition == "2009" else later_edition(host, edition)
    play(night, 1)
    reader.read(f"/t/{host.code}", f"{edition}-lobby")
    play(night, 4 if edition == "2009" else 2)
    reader.drive(host, f"{edition}-start")
    play(night, 3 if edition == "2009" else 2)
    turn = 7 if edition == "2009" else 4
    panels = (
        "menu?car=red",
        "rules",
        "driver?car=red",
        "tally?car=red",
        "missed?car=red",
        "my-car?car=red",
        "notes",
        "corner?car=red",
    )
    reader.drive(host, edition, (*panels, f"entry?entry={turn}"))
    reader.phone.tap("#which-gear a")
    reader.phone.tap('[data-die="1"]')
    reader.look(f"{edition}-dice")
    play(night)
    reader.read_the_end(host, edition)
    assert reader.faults == {}


def test_a_noted_corner_fits_by_card_and_among_the_dice(reader):
    host = reader.phone.api().open("rallyman", stages=[{"corners": "2/3/2 3/4/2"}], odds=True).join("red")
    host.log("start")
    for name, mode, keys in (
        ("noted-corner", "", ["#corner-1"]),
        ("noted-shortcut", "", ["#corner-1", '[data-step-of=grid] [data-way=shortcut] [data-gear="2"]']),
        ("noted-dice", "?mode=dice", ['[data-die="1"]', '[data-die="2"]', "#corner-2"]),
    ):
        reader.phone.visit(f"/t/{host.code}{mode}")
        for key in keys:
            reader.phone.tap(key)
            reader.phone.settled()
        expect(reader.page.locator("#corner")).to_be_visible()
        reader.look(name)
    assert reader.faults == {}


def test_a_full_race_of_heat_fits(reader):
    host = reader.phone.api()
    night = heat(host)
    play(night, 2)
    reader.drive(host, "heat-lobby")
    play(night, 2)
    reader.drive(host, "heat-start")
    for key in ('[name=gear][value="2"]', '[name=speed][value="7"]'):
        reader.phone.tap(key)
    reader.look("heat-preview")
    play(night, 3)
    reader.drive(host, "heat", ("menu?car=red", "rules", "invite", *DIALOGS["heat"]))
    play(night)
    reader.read_the_end(host, "heat")
    assert reader.faults == {}


def test_a_season_of_heat_with_corners_only_fits(reader):
    host = reader.phone.api().open("heat", season="1965", odds=True).join("red").join("blue")
    host.log("legend", car="green", name="Max")
    host.log("start")
    reader.drive(host, "corners-start")
    host.log("legends_round")
    host.log("turn", car="red", corners=[1], speed=8, gear=3)
    reader.drive(host, "corners", ("conditions", "ledger?car=red"))
    reader.phone.tap("#corner-2")
    reader.look("corners-prices")
    host.log("end_race")
    reader.drive(host, "corners-between")
    assert reader.faults == {}


def test_a_club_fits(reader):
    club = Keeper(reader.phone.api()).with_the_example()
    club.table().join("red")
    club.enter(EXAMPLE[0][1])
    state = club.state
    club.do("night", came=list(club.members.values()), game="heat", most=2)
    season, result = f"/seasons/{state['seasons'][0]['id']}", f"/results/{state['results'][0]['id']}"
    for path in (
        *("", "/members", "/members/1", "/results", "/results/new", result, f"{result}/fix", "/import"),
        *(season, f"{season}/change", "/night", "/night?again", "/table", "/tables", "/keeper", "/doubts"),
    ):
        reader.read(f"/c/{club.code}{path}", f"club{path}")
    assert reader.faults == {}
