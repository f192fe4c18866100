// The import page. The file is chosen once, and sent again with each change to how it is read.
import { all, fieldOf, find, get, inputs } from "../dom.js";
import { pressEnded } from "../presses.js";
import { elementIn, sayOffline } from "./server.js";

/** @type {HTMLFormElement} */
const form = get("#upload");
/** The part of the page that shows how the server has read the file. */
const reading = () => get("#understood");
/**
 * A copy, since a phone can take its file away again.
 * @type {File | null}
 */
let file = null;
let requests = 0;

/**
 * The new reading takes the old one's place, scrolled, unfolded and focused as that was.
 * @param {HTMLElement} fresh
 */
function show(fresh) {
  const old = reading();
  const scrolled = all(".cells", old).map((grid) => ({ left: grid.scrollLeft, top: grid.scrollTop }));
  const opened = all("details[open]", old).map((details) => details.parentElement?.id);
  const focused = document.activeElement;
  /** @param {HTMLElement} within */
  const namesakes = (within) =>
    inputs("[name]", within).filter(({ name }) => name === focused?.getAttribute("name"));
  const focusedAt = namesakes(old).findIndex((field) => field === focused);
  old.replaceWith(fresh);
  if (!scrolled.length) fresh.firstElementChild?.scrollIntoView();
  for (const details of all("details", fresh)) {
    if (opened.includes(details.parentElement?.id)) details.setAttribute("open", "");
  }
  all(".cells", fresh).forEach((grid, at) => grid.scrollTo(scrolled[at] ?? { left: 0, top: 0 }));
  namesakes(fresh)[focusedAt]?.focus({ preventScroll: true });
}

// What the page says it would add came from other choices, so only the choices stay.
function offerToTryAgain() {
  for (const part of all("#to-add, #leaders, .fault", reading())) part.remove();
  const button = get(".footer button", reading());
  Object.assign(button, { type: "submit", name: "preview", textContent: reading().dataset.again });
  sayOffline(form);
}

/** @param {{ saves: boolean }} options */
async function send({ saves }) {
  if (!file) return;
  const request = ++requests;
  const body = new FormData(form);
  body.set("file", file);
  body.set("preview", String(!saves));
  reading().setAttribute("aria-busy", "true");
  const options = { method: "POST", body, headers: { "HX-Request": "true" } };
  const response = await fetch(form.action, options).catch(() => null);
  if (response?.redirected) return location.assign(response.url);
  const html = (await response?.text().catch(() => "")) ?? "";
  await pressEnded();
  if (request !== requests) return;
  reading().removeAttribute("aria-busy");
  const fresh = elementIn(html, "understood");
  if (fresh) show(fresh);
  else offerToTryAgain();
}

form.addEventListener("change", async ({ target }) => {
  if (target.type === "file") {
    const chosen = target.files?.[0];
    if (!chosen) return;
    file = new File([await chosen.arrayBuffer()], chosen.name);
    target.required = false;
    // The answers were about the last file.
    for (const part of all(":scope > :not(.footer)", reading())) part.remove();
  }
  // What was accepted was another reading.
  const accept = fieldOf(form, "accept");
  if (accept && !["accept", "differing"].includes(target.name)) accept.checked = false;
  // A date changes with each figure of its year that is typed.
  const isHalfTyped = target.type === "date" && target.value && target.value < "1970";
  if (!isHalfTyped) send({ saves: false });
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  send({ saves: event.submitter?.matches(".primary:not([name=preview])") ?? false });
});

// Enter in a field would press the button that saves.
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("input:not([type=file])")) return;
  event.preventDefault();
  event.target.blur();
});

form.addEventListener("click", ({ target }) => {
  // Without this, a file that has been mended and is picked again would not count as a change.
  if (target instanceof HTMLInputElement && target.type === "file") target.value = "";
  if (target.matches("[data-to-the-doubt]:not([name])"))
    find(".doubt", reading())?.scrollIntoView({ block: "center" });
});
