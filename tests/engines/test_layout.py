"""Where WebKit lays a page out differently from Chromium."""

LINES = """(selector) => {
  const text = document.querySelector(selector);
  return Math.round(text.offsetHeight / parseFloat(getComputedStyle(text).lineHeight));
}"""
HIDDEN_BELOW = """() => Math.max(0, ...[...document.querySelectorAll("dialog[open] :is(button, a)")]
  .map((key) => key.getBoundingClientRect().bottom - innerHeight))"""


def driving(phone):
    host = phone.api().open().join("red")
    host.log("start")
    phone.visit(f"/t/{host.code}").link_is("live")


def test_the_corner_sheets_last_button_is_on_the_screen(webkit):
    driving(webkit)
    webkit.press("Corner")
    webkit.sees("The shortcut gave a flat", "#dialog")
    assert webkit.run(HIDDEN_BELOW) == 0
    webkit.check("corner-sheet")


def test_the_dashboards_sum_keeps_to_two_lines_at_any_size_of_text(webkit):
    driving(webkit)
    for size in range(14, 23):
        webkit.run("(size) => { document.documentElement.style.fontSize = `${size}px`; }", size)
        assert webkit.run(LINES, ".low > .sum") == 2, size
