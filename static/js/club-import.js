// The import page. The file is chosen once, and sent again with each change to how it is read.
"use strict";

(() => {
  const form = document.getElementById("upload");
  const understood = () => document.getElementById("understood");
  // A copy, since a phone can take its file away again.
  let file = null;
  let requests = 0;

  // The new answer takes the old one's place, with the grids scrolled and the key in focus as they were.
  function show(fresh) {
    const all = (selector) => [...understood().querySelectorAll(selector)];
    const scrolled = all(".cells").map((grid) => [grid.scrollLeft, grid.scrollTop]);
    const opened = all("details[open]").map((details) => details.parentElement.id);
    const { name } = document.activeElement;
    const nth = all("[name]").filter((field) => field.name === name).indexOf(document.activeElement);
    understood().replaceWith(fresh);
    if (!scrolled.length) fresh.firstElementChild.scrollIntoView();
    for (const details of all("details")) details.open ||= opened.includes(details.parentElement.id);
    all(".cells").forEach((grid, at) => grid.scrollTo(...(scrolled[at] ?? [0, 0])));
    all("[name]").filter((field) => field.name === name)[nth]?.focus({ preventScroll: true });
  }

  async function send(saves) {
    if (!file) return;
    const request = ++requests;
    const body = new FormData(form);
    body.set("file", file);
    body.set("preview", !saves);
    understood().setAttribute("aria-busy", "true");
    const reply = await fetch(form.action, { method: "POST", body, headers: { "HX-Request": "true" } }).catch(() => null);
    if (reply?.redirected) return location.assign(reply.url);
    const text = (await reply?.text().catch(() => "")) ?? "";
    await press.released();
    if (request !== requests) return;
    const fresh = new DOMParser().parseFromString(text, "text/html").getElementById("understood");
    understood().removeAttribute("aria-busy");
    if (fresh) return show(fresh);
    // What it would add is of other choices, so only the choices stay.
    for (const part of understood().querySelectorAll("#to-add, #leaders, .fault")) part.remove();
    Object.assign(understood().querySelector(".footer button"), { type: "submit", name: "preview", textContent: understood().dataset.again });
    form.dispatchEvent(new Event("unreached", { bubbles: true }));
  }

  form.addEventListener("change", async ({ target }) => {
    if (target.type === "file") {
      if (!target.files.length) return;
      file = new File([await target.files[0].arrayBuffer()], target.files[0].name);
      target.required = false;
      // The answers were about the last file.
      for (const part of understood().querySelectorAll(":scope > :not(.footer)")) part.remove();
    }
    // What was checked was another reading.
    if (form.elements.accept && !["accept", "differing"].includes(target.name)) form.elements.accept.checked = false;
    // A date changes with each figure that is typed into it.
    if (target.type !== "date" || !(target.value && target.value < "1970")) send(false);
  });

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send(event.submitter?.matches(".primary:not([name=preview])") ?? false);
  });

  // Enter in a field would tap the key that saves.
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("input:not([type=file])")) return;
    event.preventDefault();
    event.target.blur();
  });

  form.addEventListener("click", ({ target }) => {
    // Without this, a file that has been mended and is picked again would not count as a change.
    if (target.type === "file") target.value = "";
    if (target.matches("[data-to-the-doubt]:not([name])")) understood().querySelector(".doubt")?.scrollIntoView({ block: "center" });
  });
})();
