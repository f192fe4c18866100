"""One player's phone. It waits for the page after each tap, and writes all that it does into the story."""

from dataclasses import dataclass
from pathlib import Path

SCRIPT = Path(__file__).with_suffix(".js")
TAP_AND_WAIT = """async ([control, table]) => {
  await untidy.calm(table);
  return { label: await untidy.tap(...control), ...(await untidy.calm(table)) };
}"""


def prepare(hand):
    """Once for each browser context, which then serves every night. A new one costs as much as a night."""
    hand.context.add_init_script(path=SCRIPT)
    return hand


@dataclass
class Question:
    #: The label of the tap that was not logged.
    tap: str
    words: str
    answers: list[str]


class Phone:
    def __init__(self, name, hand, table):
        self.name, self.hand, self.page, self.table = name, hand, hand.page, table
        self.online, self.is_asked = True, False

    def sit_down(self, seat):
        """As a new phone, which has the seat that `seat` took over the HTTP interface."""
        context, address = self.hand.context, self.hand.server.name
        if self.page.url.startswith(address):
            self.page.evaluate("localStorage.clear(), sessionStorage.clear()")
        # The last night's page would ask for something with no cookie, and be given a new one.
        self.page.goto("about:blank")
        context.set_offline(False)
        context.clear_cookies()
        context.add_cookies(
            [{"name": c.name, "value": c.value, "url": address} for c in seat.client.cookies.jar]
        )
        self.visit()

    def tell(self, what):
        self.table.story.append(f"    {self.name}'s phone: {what}")

    @property
    def _expected(self):
        return {"online": self.online, "newest": self.table.newest}

    def _note(self, screen):
        self.table.newest, self.is_asked = max(self.table.newest, screen["version"]), screen["asks"]

    def wait(self):
        """Until nothing is on its way, and an online phone shows all that the other one does."""
        self._note(self.page.evaluate("(table) => untidy.calm(table)", self._expected))

    def tap(self, selector, words="", row=""):
        """`words` and `row` are regular expressions, for the control's own words and those of its row."""
        screen = self.page.evaluate(TAP_AND_WAIT, [[selector, words, row], self._expected])
        self.tell(f"tap [{screen['label']}] at {selector}")
        self._note(screen)

    def follow(self, selector, words=""):
        """Tap a link to another page."""
        self.wait()
        with self.page.expect_navigation():
            label = self.page.evaluate("(link) => untidy.tap(...link)", [selector, words])
        self.tell(f"follow [{label}]")
        self.wait()

    def read(self, selector, words=""):
        """The words on all that is shown and matches."""
        return self.page.evaluate("(wanted) => untidy.read(...wanted)", [selector, words])

    def question(self):
        tap, words = (" ".join(self.read(f"#refusal {part}")) for part in ("[data-tap]", "form p"))
        self.tell(f'asks about "{tap}": {words}')
        return Question(tap, words, self.read("#refusal form button"))

    def visit(self, path=""):
        """One of the table's pages, where the way to it would only add taps."""
        self.tell(f"opens the table's page {path}")
        self.page.goto(f"/t/{self.table.server.code}{path}")
        self.wait()

    def reload(self):
        self.tell("reload")
        self.page.reload()
        self.wait()

    def set_online(self, online):
        self.wait()
        self.tell("back online" if online else "goes offline")
        self.online = online
        self.hand.context.set_offline(not online)
        self.wait()

    def open_the_log(self):
        self.tap("[aria-label=Menu]")
        self.follow("#dialog a", "^Log$")

    def back_to_the_table(self):
        """Over the dice pad, a notice can leave no room for the way back."""
        if self.read("#dice") and self.read("[data-dismiss]"):
            self.tap("[data-dismiss]")
        self.follow("#view a", "^Back to (the table|my table|my own view)$")

    def take_back_the_waiting_tap(self):
        self.tap("#waiting")
        self.tap("[data-take-back]")
        if self.read("#waiting-list"):
            self.tap("#waiting-list [data-close]")
