// The taps that the server has yet to confirm, oldest first. They outlive a reload, and every tab shares them.
"use strict";

const tapQueue = (() => {
  const prefix = `tap ${document.body.dataset.table} `;
  // For a browser that has no storage, or none left.
  const unstored = new Map();
  const announce = () => document.dispatchEvent(new Event("queued"));

  // One key a tap, so that tabs never write over each other.
  function all() {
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
    announce();
  }

  function forget(tap) {
    unstored.delete(prefix + tap.id);
    try {
      localStorage.removeItem(prefix + tap.id);
    } catch {}
    announce();
  }

  function add(fields, details) {
    // crypto.randomUUID needs HTTPS.
    const id = [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join("-");
    fields.set("id", id);
    const number = Math.max(Date.now(), ...all().map((tap) => tap.number + 1));
    const tap = { id, number, body: fields.toString(), car: fields.get("car"), ...details };
    keep(tap);
    return tap;
  }

  // A tap that may have been taken back since it was read is not brought back to life.
  function change(tap, changes) {
    const present = all().find((other) => other.id === tap.id);
    if (present) keep({ ...present, ...changes });
  }

  // A button named `tap` carries several fields, which take the place of the form's own.
  function addButton(fields, button) {
    if (button?.name === "tap") for (const pair of new URLSearchParams(button.value)) fields.set(...pair);
    else if (button?.name) fields.append(button.name, button.value);
  }

  addEventListener("storage", announce);
  return { all, add, change, forget, addButton };
})();
