"""Where WebKit lays a page out differently from Chromium."""

HIDDEN_BELOW = """() => Math.max(0, ...[...document.querySelectorAll("dialog[open] :is(button, a)")]
  .map((key) => key.getBoundingClientRect().bottom - innerHeight))"""


def driving(phone):
    host = phone.api().open().join("red")
    host.log("start")
    phone.visit(f"/t/{host.code}").link_is("live")


def test_the_corner_dialogs_last_button_is_on_the_screen(webkit):
    driving(webkit)
    webkit.tap("[aria-label=Menu]")
    webkit.press("Check a corner")
    webkit.sees("The shortcut gave a flat", "#dialog")
    assert webkit.run(HIDDEN_BELOW) == 0
    webkit.check("corner-dialog")
