"""A figure that a new view changes is marked for a moment."""

from playwright.sync_api import expect

#: Draws the page's own view again, with two figures in it.
DRAW = """async (time) => {
  const { draw, view } = await import(document.querySelector("script[src*='/view.js']").src);
  const copy = view().cloneNode(true);
  copy.querySelector("#figures")?.remove();
  const figures = `<b id="time" data-figure>${time}</b><b id="gear" data-figure>3</b>`;
  copy.insertAdjacentHTML("beforeend", `<p id="figures">${figures}</p>`);
  await draw(copy.outerHTML, { isTrusted: true });
  return [...document.querySelectorAll(".is-changed")].map(({ id }) => id);
}"""


def test_only_a_changed_figure_is_marked_and_the_mark_goes_even_with_no_animation(hand, server):
    anna = hand(reduced_motion="reduce").visit(f"/t/{server.phone().open().code}")
    anna.link_is("live")
    assert anna.page.evaluate(DRAW, "0:50") == []
    assert anna.page.evaluate(DRAW, "1:30") == ["time"]
    expect(anna.page.locator(".is-changed")).to_have_count(0)
