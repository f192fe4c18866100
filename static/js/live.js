// Following the table: one event stream, watched for silence and opened again whenever it is in doubt.
"use strict";

(() => {
  const SILENCE_MS = 5000;
  const CONNECT_MS = 2500;
  const TICK_MS = 250;
  const RETRY_MS = 800;
  const POLL_MS = 1500;
  // A browser has six connections to a host. Tabs past this many poll, so that taps still get through.
  const STREAMING_TABS = 3;
  const { table, query } = document.body.dataset;
  const view = () => document.getElementById("view");
  const tabs = window.BroadcastChannel && new BroadcastChannel("streams");
  const thisTab = Math.random();
  const newerTabs = new Set();
  let stream = null;
  let deadline = 0;
  let ticked = Date.now();
  let polled = 0;
  let doubted = false;

  function setLink(state) {
    if (state === "live" && doubted) document.dispatchEvent(new Event("reconnected"));
    doubted = state === "lost" || (doubted && state !== "live");
    document.body.dataset.link = state;
    // With no server to say that its round has begun, an early turn can be confirmed, and then waits.
    if (state === "lost") for (const button of document.querySelectorAll("[data-early]")) button.disabled = false;
  }

  // A reply and a push can pass each other, so an older view is dropped. A new stream's first is the truth.
  async function draw(html, trusted, late) {
    const before = { ...view().dataset };
    const version = Number(html.match(/data-version="(\d+)"/)?.[1]);
    if (!version) return;
    if (trusted || version > before.version) await htmx.swap({ text: html, target: view(), swap: "outerMorph" });
    const { moved, draft, part } = view().dataset;
    // Taps that waited belong to this table, and what they did to it is shown here. A link then leads on.
    if (moved && !before.moved && !late && !document.body.matches(".unlogged")) location.assign(moved);
    if (part !== before.part) document.dispatchEvent(new Event("started"));
    document.dispatchEvent(new Event("drawn"));
    // An empty form depends on little, and the view says when that has changed. A filled one depends on all,
    // unless it is `data-keyed`.
    const filledIn = document.querySelector("#view form[data-draft]:is(.changed, :valid:not([data-keyed]))");
    if (trusted || filledIn || draft !== before.draft) redraft();
  }

  function redraft() {
    document.body.dispatchEvent(new Event("redraft"));
  }

  function hangUp() {
    stream?.close();
    stream = null;
  }

  function connect() {
    hangUp();
    if (document.hidden) return;
    newerTabs.clear();
    tabs?.postMessage(thisTab);
    let first = true;
    deadline = Date.now() + CONNECT_MS;
    stream = new EventSource(`${table}/events?${query}`);
    const heard = () => {
      deadline = Date.now() + SILENCE_MS;
      setLink("live");
    };
    stream.addEventListener("beat", heard);
    stream.onmessage = (event) => {
      heard();
      draw(event.data, first);
      first = false;
    };
    stream.onerror = () => {
      hangUp();
      deadline = Date.now() + RETRY_MS;
      // A stream does not say why it failed. This finds out, and keeps up where only streams are refused.
      poll();
    };
  }

  async function poll() {
    polled = Date.now();
    try {
      const response = await fetch(`${location.pathname}?${query}&version=${view().dataset.version}`, {
        headers: { "HX-Request": "true" },
        signal: AbortSignal.timeout?.(CONNECT_MS),
      });
      // The table is gone or damaged, and its page says which.
      if ([404, 409].includes(response.status)) return location.reload();
      setLink(response.ok ? "live" : "lost");
      if (response.status === 200) draw(await response.text());
    } catch {
      setLink("lost");
    }
  }

  const polling = () => newerTabs.size >= STREAMING_TABS;

  function wake() {
    setLink(document.body.dataset.link === "live" ? "connecting" : document.body.dataset.link);
    connect();
  }

  setInterval(() => {
    const slept = Date.now() - ticked > SILENCE_MS;
    ticked = Date.now();
    if (document.hidden) return;
    if (polling()) {
      if (ticked - polled >= POLL_MS) poll();
    } else if (slept || ticked >= deadline) {
      if (slept || stream) setLink("lost");
      connect();
    }
  }, TICK_MS);

  tabs?.addEventListener("message", (event) => {
    newerTabs.add(event.data);
    if (polling()) hangUp();
  });
  document.addEventListener("view", (event) => draw(event.detail.view, false, event.detail.late));
  document.addEventListener("refused", redraft);
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  navigator.connection?.addEventListener("typechange", wake);
  addEventListener("offline", () => {
    hangUp();
    setLink("lost");
  });
  addEventListener("pagehide", hangUp);
  addEventListener("pageshow", (event) => event.persisted && wake());
  // A TV shows nothing to tap, but a phone that opened the big screen needs its way back.
  const wayBack = document.getElementById("way-back");
  if (wayBack && matchMedia("(max-width: 50rem), (max-height: 32rem)").matches) wayBack.replaceWith(wayBack.content);
  setLink("connecting");
  connect();
})();
