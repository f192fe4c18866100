// Following the table: one event stream, watched for silence and opened again whenever it is in doubt.
"use strict";

(() => {
  const SILENCE_MS = 5000;
  const CONNECT_MS = 2500;
  const TICK_MS = 250;
  const RETRY_MS = 800;
  const POLL_MS = 1500;
  // While polls get through and the stream does not, it is tried only this often.
  const HELD_BACK_MS = 10000;
  // A browser has six connections to a host. Tabs past this many poll, so that taps still get through.
  const STREAMING_TABS = 3;
  // A reload that finds no signal gives the kept page back, so that page tries more than once.
  const KEPT_RELOADS = 3;
  const { table, query, release, keptAt } = document.body.dataset;
  const view = () => document.getElementById("view");
  const tabs = window.BroadcastChannel && new BroadcastChannel("streams");
  const thisTab = Math.random();
  const newerTabs = new Set();
  let stream = null;
  let deadline = 0;
  let ticked = Date.now();
  let polled = 0;
  let doubted = false;
  let renewing = false;
  let heardAt = 0;
  // The table that "Play again" has led to, until the page has left for it.
  let nextTable = null;
  // A proxy or a tunnel can hold a stream back with no error. Only a heartbeat shows that it flows.
  let unheard = false;

  function setLink(state) {
    if (state === "live" && doubted) document.dispatchEvent(new Event("reconnected"));
    doubted = state === "lost" || (doubted && state !== "live");
    document.body.dataset.link = state;
    if (state === "live" && !document.hidden) renew();
    // With no server to say that its round has begun, an early turn can be confirmed, and then waits.
    if (state === "lost") for (const button of document.querySelectorAll("[data-early]")) button.disabled = false;
  }

  // A new release needs its own files. The page fetches them in a moment when nothing would be lost.
  function renew() {
    const wanted = view().dataset.release;
    if (wanted === release || document.querySelector(".sending, dialog[open], .touched, form.changed, input:focus")) return;
    try {
      const tries = Number(sessionStorage[`renewed ${wanted}`] ?? 0);
      if (renewing || tries >= (keptAt ? KEPT_RELOADS : 1)) return;
      sessionStorage[`renewed ${wanted}`] = tries + 1;
      renewing = true;
      location.reload();
    } catch {}
  }

  // A reply and a push can pass each other, so an older view is dropped. The answer to a new stream or a poll is
  // the truth, as after a restored backup, unless another view has been drawn since it was asked for.
  async function draw(html, trusted, late) {
    const before = { ...view().dataset };
    const version = Number(html.match(/data-version="(\d+)"/)?.[1]);
    if (!version) return;
    if (trusted || version > before.version) await htmx.swap({ text: html, target: view(), swap: "outerMorph" });
    const { moved, draft, part } = view().dataset;
    if (moved !== before.moved) nextTable = moved;
    if (late) nextTable = null;
    if (part !== before.part) document.dispatchEvent(new Event("started"));
    document.dispatchEvent(new Event("drawn"));
    // An empty form depends on little, and the view says when that has changed. A filled one depends on all,
    // unless it is `data-keyed`.
    const filledIn = document.querySelector("#view form[data-draft]:is(.changed, :valid:not([data-keyed]))");
    if (trusted || filledIn || draft !== before.draft) redraft();
    moveOn();
  }

  // The page stays until the server has confirmed every tap. If one of those is for the log, what it did is
  // shown here, and a link then leads on.
  function moveOn() {
    if (document.body.matches(".unlogged")) nextTable = null;
    if (!nextTable || document.body.matches(".sending")) return;
    sheetHistory.goTo(nextTable);
    nextTable = null;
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
    let askedAt = view().dataset.version;
    const patience = (usual) => Date.now() + (unheard && document.body.dataset.link === "live" ? HELD_BACK_MS : usual);
    deadline = patience(CONNECT_MS);
    stream = new EventSource(`${table}/events?${query}`);
    const heard = () => {
      heardAt = Date.now();
      deadline = patience(SILENCE_MS);
      setLink("live");
    };
    stream.addEventListener("beat", () => {
      unheard = false;
      heard();
    });
    stream.onmessage = async ({ data }) => {
      heard();
      const version = askedAt;
      askedAt = null;
      await press.released();
      draw(data, version === view().dataset.version);
    };
    stream.onerror = () => {
      hangUp();
      deadline = patience(RETRY_MS);
      unheard = true;
      // A stream does not say why it failed. This finds out, and keeps up where only streams are refused.
      poll();
    };
  }

  async function poll() {
    const [began, asking] = [(polled = Date.now()), new AbortController()];
    const { version } = view().dataset;
    // A kept page is drawn again whatever its version, which takes its mark away.
    const known = document.getElementById("old") ? "" : version;
    setTimeout(() => asking.abort(), doubted ? SILENCE_MS : CONNECT_MS);
    try {
      const response = await fetch(`${location.pathname}?${query}&version=${known}`, {
        headers: { "HX-Request": "true" },
        signal: asking.signal,
      });
      const text = await response.text();
      // The table is gone or damaged, and its page says which. A tunnel or a Wi-Fi login has pages of its own.
      if ([404, 409].includes(response.status) && text.includes("data-refusal")) return location.reload();
      if (response.status === 204 || (response.ok && text.includes('id="view"'))) {
        heardAt = Date.now();
        setLink("live");
        await press.released();
        return draw(text, version === view().dataset.version);
      }
    } catch {}
    if (heardAt >= began) return;
    setLink("lost");
    deadline = Math.min(deadline, Date.now() + CONNECT_MS);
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
    moveOn();
    if (!polling() && (slept || ticked >= deadline)) {
      if (slept || ticked - heardAt >= CONNECT_MS) setLink("lost");
      unheard = true;
      connect();
    }
    if ((polling() || unheard) && ticked - polled >= POLL_MS) poll();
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
