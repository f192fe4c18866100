"""A figure that a new view changes is marked for a moment."""

from playwright.sync_api import expect

#: A stream that says only what the test tells it to.
QUIET_STREAM = """window.EventSource = class extends EventTarget {
  constructor() { super(); window.stream = this; }
  close() {}
}"""
#: Pushes the page's own view again, with two figures in it.
DRAW = """async (time) => {
  const copy = document.querySelector("#view").cloneNode(true);
  copy.dataset.version++;
  copy.querySelector("#figures")?.remove();
  const figures = `<b id="time" data-figure>${time}</b><b id="gear" data-figure>3</b>`;
  copy.insertAdjacentHTML("beforeend", `<p id="figures">${figures}</p>`);
  stream.onmessage({ data: copy.outerHTML });
  const isDrawn = () => document.querySelector("#time")?.textContent === time;
  do await new Promise(requestAnimationFrame); while (!isDrawn());
  return [...document.querySelectorAll(".is-changed")].map(({ id }) => id);
}"""


def test_only_a_changed_figure_is_marked_and_the_mark_goes_even_with_no_animation(hand, server):
    anna = hand(reduced_motion="reduce")
    anna.page.add_init_script(QUIET_STREAM)
    anna.visit(f"/t/{server.phone().open().code}")
    anna.until(lambda: anna.page.evaluate("'stream' in window"), "the page follows the table")
    assert anna.page.evaluate(DRAW, "0:50") == []
    assert anna.page.evaluate(DRAW, "1:30") == ["time"]
    expect(anna.page.locator(".is-changed")).to_have_count(0)
