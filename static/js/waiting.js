// Showing the taps that wait, taking one back, and asking about one that the server refused.
"use strict";

(() => {
  const SHOW_AFTER_MS = 400;
  const chip = document.getElementById("waiting");
  const list = document.getElementById("waiting-list");
  const refusal = document.getElementById("refusal");
  const shown = () => tapQueue.all().filter((tap) => !tap.quiet);
  const refused = () => tapQueue.all().find((tap) => tap.question && !tap.early);
  const row = (tap) => Object.assign(document.createElement("li"), { className: "row", textContent: tap.label });
  const fieldOf = (tap, name) => new URLSearchParams(tap.body).get(name);

  // The taps that wait behind one for the same car, in the same stage or race. One answer can serve them all.
  function behind(tap) {
    const { partName } = document.body.dataset;
    const later = shown().filter(({ number }) => number > tap.number && !(number - tap.number > tap.covers));
    return later.filter((other) => other.car === tap.car && fieldOf(other, partName) === fieldOf(tap, partName));
  }

  // The server's own markup says why, and offers the answers. It is left alone while it is being filled in.
  function ask(dialog, tap) {
    const form = dialog.querySelector("[data-answers]");
    if (form.dataset.answers === `${tap?.id} ${tap?.body}`) return;
    form.dataset.answers = `${tap?.id} ${tap?.body}`;
    form.innerHTML = tap?.question ?? "";
    form.hidden = !tap;
  }

  function showList(taps, early) {
    list.querySelector("[data-taps]").replaceChildren(...taps.map(row));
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
    const isBehind = (car) => !chip.hidden && taps.some((tap) => tap.car === car);
    for (const key of document.querySelectorAll("[data-if-behind]")) key.hidden = !isBehind(key.dataset.ifBehind);
    for (const key of document.querySelectorAll("[data-unless-behind]")) key.hidden = isBehind(key.dataset.unlessBehind);
    // The label lies over the heading, so it says which stage or race the phone is on.
    const part = document.getElementById("act")?.dataset.partTitle;
    chip.querySelector("[data-part]").textContent = part ? `${part} · ` : "";
    chip.querySelector("[data-count]").textContent = taps.length;
    chip.querySelector("[data-newest]").textContent = taps[0]?.trouble || taps.at(-1)?.label || "";
    showList(taps, early);
    showRefusal(refused());
  }

  function showRefusal(tap) {
    ask(refusal, tap);
    if (!tap) return refusal.close();
    const rest = refusal.querySelector("[data-for-the-rest]") ? behind(tap) : [];
    refusal.querySelector("[data-tap]").textContent = tap.label;
    refusal.querySelector("[data-taps]").replaceChildren(...rest.map(row));
    for (const part of refusal.querySelectorAll("[data-with-the-rest]")) part.hidden = !rest.length;
    for (const part of refusal.querySelectorAll("[data-alone]")) part.hidden = rest.length > 0;
    if (!refusal.open) refusal.showModal();
  }

  // A tap that was sent may have been logged though its reply was lost, so the server is told too.
  list.querySelector("[data-take-back]").addEventListener("click", (event) => {
    const tap = shown().at(-1);
    const label = `${event.target.textContent} (${tap.label})`;
    if (tap.tried) {
      tapQueue.add(new URLSearchParams({ tap_id: tap.id }), { url: `${document.body.dataset.table}/withdraw`, label, quiet: true });
    }
    document.dispatchEvent(new CustomEvent("withdrawn", { detail: tap }));
    tapQueue.forget(tap);
    document.dispatchEvent(new Event("answered"));
  });

  function discard(taps) {
    for (const tap of taps) {
      tapQueue.forget(tap);
      document.dispatchEvent(new CustomEvent("discarded", { detail: { ...tap, refusal: taps[0].refusal } }));
    }
    document.dispatchEvent(new Event("answered"));
  }

  refusal.querySelector("[data-discard]").addEventListener("click", () => refused() && discard([refused()]));
  refusal.querySelector("[data-discard-all]").addEventListener("click", () => refused() && discard([refused(), ...behind(refused())]));

  function answer(tap, form, button) {
    const url = button.getAttribute("formaction");
    if (button.matches("[data-apart]")) {
      tapQueue.add(new URLSearchParams(button.value), { url, car: null, label: button.textContent, quiet: true });
      return tapQueue.change(tap, { patient: true, early: Number(document.getElementById("view").dataset.version) });
    }
    for (const other of button.dataset.forTheRest ? behind(tap) : []) {
      const fields = new URLSearchParams(other.body);
      for (const [name, value] of new URLSearchParams(button.dataset.forTheRest)) {
        // An answer that changes the kind of a tap leaves taps of other kinds as they are.
        if (name !== "kind" || fields.get("kind") === fieldOf(tap, "kind")) fields.set(name, value);
      }
      tapQueue.change(other, { body: fields.toString() });
    }
    const fields = new URLSearchParams(tap.body);
    for (const pair of new FormData(form)) fields.set(...pair);
    tapQueue.addButton(fields, button);
    tapQueue.change(tap, { body: fields.toString(), url, question: undefined, refusal: undefined, early: undefined });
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
  for (const name of ["queued", "drawn", "previewed"]) document.addEventListener(name, show);
  show();
})();
