// The tap queue. A tap is stored on the phone before it is sent, and stays until the server has it.
"use strict";

(() => {
  const DOUBLE_TAP_MS = 500;
  const REPLY_MS = 5000;
  const RETRY_MS = 700;
  const SHOW_AFTER_MS = 400;
  const { table, query } = document.body.dataset;
  const prefix = `tap ${table} `;
  const waiting = document.getElementById("waiting");
  const refusal = document.getElementById("refusal");
  // For a browser that has no storage, or none left.
  const unstored = new Map();
  // The forms that stay open for their answer, so that a mistake can be shown by its field.
  const typedIn = new Map();
  let previous = { at: -Infinity };
  let sending = null;
  let trouble = "";

  // One key a tap, so that tabs never write over each other.
  function queued() {
    const taps = new Map(unstored);
    try {
      for (const key of Object.keys(localStorage)) {
        if (key.startsWith(prefix) && !taps.has(key)) taps.set(key, JSON.parse(localStorage[key]));
      }
    } catch {}
    return [...taps.values()].sort((a, b) => a.number - b.number);
  }

  function keep(tap) {
    try {
      localStorage.setItem(prefix + tap.id, JSON.stringify(tap));
      unstored.delete(prefix + tap.id);
    } catch {
      unstored.set(prefix + tap.id, tap);
    }
  }

  function forget(tap) {
    unstored.delete(prefix + tap.id);
    try {
      localStorage.removeItem(prefix + tap.id);
    } catch {}
  }

  function hideFault(form) {
    for (const note of form.querySelectorAll(".fault")) note.hidden = true;
  }

  function clear(form) {
    form.closest("dialog")?.close();
    hideFault(form);
    if (!form.matches("[data-draft]")) {
      form.reset();
    } else {
      // Its own defaults are the draft that was just sent.
      for (const field of form.querySelectorAll("input")) {
        if (field.type === "number" || field.name === "dice") field.value = "";
        else field.checked = false;
      }
      form.classList.add("changed");
    }
    document.dispatchEvent(new Event("cleared"));
  }

  // A label can name a field in braces, for what was picked since the button was drawn.
  function labelOf(button, fields) {
    const words = button?.dataset.label || button?.getAttribute("aria-label") || button?.innerText || "";
    return words.replace(/\{(\w+)\}/g, (text, name) => fields.get(name) ?? text).replace(/\s+/g, " ").trim();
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
    if (button?.name) fields.append(button.name, button.value);
    const view = form.closest("#view");
    if (view && fields.has("seen")) fields.set("seen", view.dataset.entry);
    if (form.matches(".changed")) for (const shown of ["verdict", "override"]) fields.delete(shown);
    // crypto.randomUUID needs HTTPS.
    const id = [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join("-");
    fields.set("id", id);
    const number = Math.max(Date.now(), ...queued().map((tap) => tap.number + 1));
    const url = (button?.getAttribute("formaction") ?? form.getAttribute("action")).split("?")[0];
    keep({ id, number, url, body: fields.toString(), label: labelOf(button, fields) });

    if (form.matches("[data-typed]") && queued().length === 1) {
      typedIn.set(id, form);
    } else {
      button?.closest("dialog")?.close();
      clear(form);
    }
    navigator.vibrate?.(10);
    setTimeout(show, SHOW_AFTER_MS + 20);
    send();
  });

  // Whatever is confirmed after a new choice is a new tap.
  document.addEventListener("input", () => (previous = {}));

  async function post(tap) {
    sending = new AbortController();
    const timer = setTimeout(() => sending?.abort(), REPLY_MS);
    try {
      const response = await fetch(`${tap.url}?${query}`, {
        method: "POST",
        body: new URLSearchParams(tap.body),
        headers: { "HX-Request": "true", Accept: "text/html" },
        signal: sending.signal,
      });
      const text = await response.text();
      // A Wi-Fi login page answers 200 too, so only our own view counts as a confirmation.
      if (response.ok && text.includes('id="view"')) return { view: text };
      const said = new DOMParser().parseFromString(text, "text/html").querySelector("[data-refusal]");
      const passing = !said || response.status === 429 || response.status >= 500;
      return { passing, ...said?.dataset, message: said?.textContent ?? "" };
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

  async function send() {
    const [tap] = queued();
    if (sending || !tap || tap.refused) return show();
    const answer = await post(tap);
    const form = typedIn.get(tap.id);
    typedIn.delete(tap.id);
    trouble = answer.passing ? answer.message : "";
    if (answer.refusal === "invalid" && form?.isConnected && form.offsetParent) {
      forget(tap);
      showByField(form, answer);
      return send();
    }
    if (form) clear(form);
    if (answer.view) {
      forget(tap);
      document.dispatchEvent(new CustomEvent("view", { detail: answer.view }));
    } else if (answer.passing) {
      setTimeout(send, RETRY_MS);
      return show();
    } else {
      keep({ ...tap, refused: answer });
      document.dispatchEvent(new Event("refused"));
    }
    return send();
  }

  function show() {
    const taps = queued();
    const [first] = taps;
    document.body.classList.toggle("sending", taps.length > 0);
    waiting.hidden = !first || Boolean(first.refused) || Date.now() - first.number < SHOW_AFTER_MS;
    waiting.querySelector("span").textContent = `${taps.map((tap) => tap.label).join(" · ")} ${trouble}`;
    if (!first?.refused) return refusal.close();
    refusal.querySelector("[data-tap]").textContent = first.label;
    refusal.querySelector("[data-why]").textContent = first.refused.message;
    refusal.querySelector("[data-anyway]").hidden = !first.refused.anyway;
    if (!refusal.open) refusal.showModal();
  }

  refusal.addEventListener("click", (event) => {
    const [tap] = queued();
    if (!event.target.matches("button") || !tap?.refused) return;
    if (event.target.matches("[data-anyway]")) {
      const fields = new URLSearchParams(tap.body);
      if (tap.refused.anyway === "override") fields.set("override", "true");
      else fields.set("seen", document.getElementById("view").dataset.entry);
      keep({ ...tap, body: fields.toString(), refused: undefined });
    } else {
      forget(tap);
    }
    send();
    show();
  });
  // A refused tap is never dropped unseen, so only its two buttons close this.
  refusal.addEventListener("close", show);
  addEventListener("storage", show);
  // A request that was sent on a network that is gone will never be answered.
  document.addEventListener("reconnected", () => (sending ? sending.abort() : send()));
  setInterval(send, 2000);
  send();
})();
