// Showing the taps that wait, taking one back, and asking about one that the server refused.
"use strict";

(() => {
  const SHOW_AFTER_MS = 400;
  const chip = document.getElementById("waiting");
  const list = document.getElementById("waiting-list");
  const refusal = document.getElementById("refusal");
  const shown = () => tapQueue.all().filter((tap) => !tap.quiet);
  const refused = () => tapQueue.all().find((tap) => tap.question && !tap.early);

  // The server's own markup says why, and offers the answers. It is left alone while it is being filled in.
  function ask(dialog, tap) {
    const form = dialog.querySelector("[data-answers]");
    if (form.dataset.answers === `${tap?.id} ${tap?.body}`) return;
    form.dataset.answers = `${tap?.id} ${tap?.body}`;
    form.innerHTML = tap?.question ?? "";
    form.hidden = !tap;
  }

  function showList(taps, early) {
    const items = taps.map((tap) => Object.assign(document.createElement("li"), { className: "row", textContent: tap.label }));
    list.querySelector("[data-taps]").replaceChildren(...items);
    const trouble = taps.find((tap) => tap.trouble)?.trouble;
    Object.assign(list.querySelector("[data-trouble]"), { textContent: trouble, hidden: !trouble });
    ask(list, early);
    if (!taps.length) list.close();
  }

  function show() {
    const taps = shown();
    const early = taps.find((tap) => tap.early);
    const wait = taps.length ? taps[0].number + SHOW_AFTER_MS - Date.now() : 0;
    if (wait > 0) setTimeout(show, wait + 20);
    document.body.classList.toggle("sending", tapQueue.all().length > 0);
    document.body.classList.toggle("unlogged", taps.some((tap) => tap.url.endsWith("/actions")));
    document.body.classList.toggle("early", Boolean(early && !early.patient));
    chip.hidden = !taps.length || wait > 0 || Boolean(refused());
    document.body.classList.toggle("behind", !chip.hidden);
    // With taps waiting, the view is behind the table, so keys that it would hold back are offered.
    const behind = (car) => !chip.hidden && taps.some((tap) => tap.car === car);
    for (const key of document.querySelectorAll("[data-if-behind]")) key.hidden = !behind(key.dataset.ifBehind);
    for (const key of document.querySelectorAll("[data-unless-behind]")) key.hidden = behind(key.dataset.unlessBehind);
    chip.querySelector("[data-count]").textContent = taps.length;
    chip.querySelector("[data-newest]").textContent = taps[0]?.trouble || taps.at(-1)?.label || "";
    showList(taps, early);
    const tap = refused();
    ask(refusal, tap);
    if (!tap) return refusal.close();
    refusal.querySelector("[data-tap]").textContent = tap.label;
    if (!refusal.open) refusal.showModal();
  }

  function drop(tap) {
    tapQueue.forget(tap);
    document.dispatchEvent(new Event("answered"));
  }

  // A tap that was sent may have been logged though its reply was lost, so the server is told too.
  list.querySelector("[data-take-back]").addEventListener("click", (event) => {
    const tap = shown().at(-1);
    const label = `${event.target.textContent} (${tap.label})`;
    if (tap.tried) {
      tapQueue.add(new URLSearchParams({ tap_id: tap.id }), { url: `${document.body.dataset.table}/withdraw`, label, quiet: true });
    }
    document.dispatchEvent(new CustomEvent("withdrawn", { detail: tap }));
    drop(tap);
  });

  refusal.querySelector("[data-discard]").addEventListener("click", () => refused() && drop(refused()));

  function answer(tap, form, button) {
    const url = button.getAttribute("formaction");
    if (button.matches("[data-apart]")) {
      tapQueue.add(new URLSearchParams(button.value), { url, car: null, label: button.textContent, quiet: true });
      return tapQueue.change(tap, { patient: true, early: Number(document.getElementById("view").dataset.version) });
    }
    const behind = tapQueue.all().filter((other) => other.car === tap.car && other.number > tap.number);
    for (const each of button.matches("[data-for-all]") ? [tap, ...behind] : [tap]) {
      const fields = new URLSearchParams(each.body);
      for (const pair of new FormData(form)) fields.set(...pair);
      tapQueue.addButton(fields, button);
      tapQueue.change(each, { body: fields.toString(), ...(each === tap && { url, question: undefined, early: undefined }) });
    }
  }

  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (!form.matches("[data-answers]")) return;
    event.preventDefault();
    const tap = tapQueue.all().find(({ id }) => form.dataset.answers.startsWith(`${id} `));
    if (!tap) return;
    answer(tap, form, event.submitter);
    document.dispatchEvent(new Event("answered"));
  });

  // A refused tap is never dropped unseen, so only its own buttons close this.
  refusal.addEventListener("close", show);
  for (const name of ["queued", "drawn"]) document.addEventListener(name, show);
  show();
})();
