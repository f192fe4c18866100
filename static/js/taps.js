// Making a tap and sending it. A tap is stored on the phone first, and stays until the server has it.
"use strict";

(() => {
  const DOUBLE_TAP_MS = 500;
  const REPLY_MS = 5000;
  const RETRY_MS = 700;
  const { query, release } = document.body.dataset;
  const view = () => document.getElementById("view");
  // The forms that stay open for their answer, so that a mistake can be shown by its field.
  const typedIn = new Map();
  let previous = { at: -Infinity };
  let sending = null;

  function choose(form, choices) {
    for (const [name, value] of choices) if (form.elements[name]) form.elements[name].value = value;
    for (const field of form.querySelectorAll("[data-follows]")) field.value = form.elements[field.dataset.follows]?.value ?? "";
  }

  // `next` holds the values that the form starts its next entry with.
  function clear(form, next = []) {
    form.closest("dialog")?.close();
    for (const note of form.querySelectorAll(".fault")) note.hidden = true;
    if (!form.matches("[data-draft]")) {
      form.reset();
    } else {
      // Its own defaults are the draft that was just sent.
      for (const field of form.querySelectorAll("input:not([data-stays] *)")) {
        if (field.matches("[type=number], [data-clears]")) field.value = "";
        else field.checked = false;
      }
      choose(form, next);
      form.classList.add("changed");
      form.dataset.sent = performance.now();
    }
    document.dispatchEvent(new Event("cleared"));
  }

  // A label can name a field in braces, for what was picked since the button was drawn.
  function labelOf(form, button, fields) {
    const words = button?.closest("[data-label]")?.dataset.label || button?.getAttribute("aria-label") || button?.innerText || "";
    const filled = words.replace(/\{(\w+)\}/g, (_, name) => fields.getAll(name).join("+"));
    const what = filled.replace(/\s+/g, " ").trim();
    const driver = fields.get("kind") !== "join" && document.getElementById("act")?.dataset[fields.get("car")];
    return driver ? driver + document.body.dataset.colon + what : what;
  }

  // The server's last word on a form knows nothing of that form's taps that still wait.
  function allowForWaiting(form, fields) {
    const waiting = tapQueue.all().filter((tap) => tap.car && tap.car === fields.get("car"));
    if (waiting.length || form.matches(".changed")) {
      for (const { name } of form.querySelectorAll("[data-previewed]")) fields.delete(name);
    }
    for (const { name, value } of form.querySelectorAll("[data-counts]")) {
      const same = waiting.filter((tap) => tap.form === form.getAttribute("id"));
      const counts = same.map((tap) => Number(new URLSearchParams(tap.body).get(name)) + 1);
      fields.set(name, Math.max(value, ...counts));
    }
  }

  document.addEventListener("submit", (event) => {
    const form = event.target;
    const button = event.submitter;
    if (!form.matches("[data-queue]")) return;
    event.preventDefault();
    const same = `${form.getAttribute("id")} ${button?.value}`;
    const doubled = same === previous.same && event.timeStamp - previous.at < DOUBLE_TAP_MS;
    if ((doubled && !button?.matches("[data-repeat]")) || [...typedIn.values()].includes(form)) return;
    previous = { same, at: event.timeStamp };

    const fields = new URLSearchParams(new FormData(form));
    if (form.closest("#view") && fields.has("seen")) fields.set("seen", view().dataset.entry);
    allowForWaiting(form, fields);
    const counted = [...form.querySelectorAll("[data-counts]")].map(({ name }) => [name, fields.get(name)]);
    tapQueue.addButton(fields, button);
    const url = (button?.getAttribute("formaction") ?? form.getAttribute("action")).split("?")[0];
    // A game's script can add what it has been keeping for this tap.
    const more = { fields, button, words: [labelOf(form, button, fields)] };
    document.dispatchEvent(new CustomEvent("tapping", { detail: more }));
    const label = more.words.join(", ");
    const followed = [...form.querySelectorAll("[data-follows]")].map(({ dataset, value }) => [dataset.follows, value]);
    const tap = tapQueue.add(fields, { url, label, form: form.getAttribute("id"), was: [...counted, ...followed] });
    document.dispatchEvent(new CustomEvent("tapped", { detail: more }));
    // An undo sets the turn form back too, in case no new one can be fetched.
    const draft = document.querySelector("form[data-draft]");
    if (draft && button?.dataset.rewinds) clear(draft, new URLSearchParams(button.dataset.rewinds));

    if (form.matches("[data-typed]") && tapQueue.all().length === 1) {
      typedIn.set(tap.id, form);
    } else {
      if (!button?.closest("[data-stays-open]")) button?.closest("dialog")?.close();
      const next = counted.map(([name, value]) => [name, Number(value) + 1]);
      clear(form, [...next, ...new URLSearchParams(button?.dataset.then)]);
    }
    navigator.vibrate?.(10);
    send();
  });

  document.addEventListener("withdrawn", ({ detail: tap }) => {
    // The same key again is then meant, however soon it comes.
    previous = {};
    const form = document.getElementById(tap.form);
    if (form) choose(form, tap.was ?? []);
  });

  // Whatever is confirmed after a new choice is a new tap.
  document.addEventListener("input", () => (previous = {}));

  async function post(tap) {
    const fields = new URLSearchParams(tap.body);
    const followed = tap.car && tapQueue.all().some((other) => other.car === tap.car && other.number > tap.number);
    if (followed && !fields.has("followed")) fields.set("followed", "true");
    if (tap.car && tap.url.endsWith("/actions")) fields.set("waited", Math.max(0, Date.now() - tap.number));
    sending = new AbortController();
    const timer = setTimeout(() => sending?.abort(), REPLY_MS);
    try {
      const response = await fetch(`${tap.url}?${query}`, {
        method: "POST",
        body: fields,
        headers: { "HX-Request": "true", Accept: "text/html" },
        signal: sending.signal,
      });
      const text = await response.text();
      await press.released();
      // A Wi-Fi login page answers 200 too, so only our own view counts as a confirmation.
      if (response.ok && text.includes('id="view"')) return { view: text };
      const said = new DOMParser().parseFromString(text, "text/html").querySelector("[data-refusal]");
      const passing = !said || response.status === 429 || response.status >= 500;
      return { passing, ...said?.dataset, message: said?.textContent ?? "", question: said && text };
    } catch {
      return { passing: true, message: "" };
    } finally {
      clearTimeout(timer);
      sending = null;
    }
  }

  function showByField(form, { field, message }) {
    // A form in the live view brings its own note, which a push leaves alone.
    const note = form.querySelector(".fault") ?? document.createElement("p");
    Object.assign(note, { className: "fault", textContent: message, hidden: false });
    note.setAttribute("role", "alert");
    const holder = field && form.querySelector(`[name="${CSS.escape(field)}"]`)?.closest("form > *");
    if (!note.id) (holder?.matches("input") === false ? holder : form.lastElementChild).after(note);
    note.scrollIntoView({ block: "nearest" });
  }

  // An early tap is tried again once the table has changed. Until then it holds up only its own car's.
  function nextToSend() {
    const held = new Set();
    for (const tap of tapQueue.all()) {
      if (tap.question && !tap.early) return null;
      if (tap.early >= Number(view().dataset.version) || held.has(tap.car)) held.add(tap.car);
      else return tap;
    }
    return null;
  }

  async function send() {
    const tap = !sending && nextToSend();
    if (!tap) return;
    const version = Number(view().dataset.version);
    const posted = post(tap);
    if (!tap.tried) tapQueue.change(tap, { tried: true });
    const answer = await posted;
    const form = typedIn.get(tap.id);
    typedIn.delete(tap.id);
    if (answer.refusal === "invalid" && form?.isConnected && form.offsetParent) {
      tapQueue.forget(tap);
      showByField(form, answer);
      return send();
    }
    if (form) clear(form);
    if (answer.view) {
      const late = tap.url.endsWith("/actions");
      tapQueue.forget(tap);
      document.dispatchEvent(new CustomEvent("view", { detail: { view: answer.view, late } }));
    } else if (answer.passing) {
      setTimeout(send, RETRY_MS);
      return tapQueue.change(tap, { trouble: answer.message });
    } else {
      const early = (answer.refusal === "not_yet" && !answer.pressing) || (tap.patient && answer.refusal === "forbidden") ? version : undefined;
      tapQueue.change(tap, { question: answer.question, refusal: answer.refusal, covers: answer.covers, askedBy: release, early, trouble: "" });
      document.dispatchEvent(new Event("refused"));
    }
    return send();
  }

  // A request that was sent on a network that is gone will never be answered.
  document.addEventListener("reconnected", () => (sending ? sending.abort() : send()));
  for (const name of ["drawn", "answered"]) document.addEventListener(name, send);
  setInterval(send, 2000);
  // The answers to another release's question may mean something else now, so the server is asked again.
  for (const tap of tapQueue.all()) if (tap.question && tap.askedBy !== release) tapQueue.change(tap, { question: undefined, early: undefined });
  send();
})();
