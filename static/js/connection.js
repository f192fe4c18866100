// Following the table: one event stream, watched for silence and opened again whenever it is in doubt.
import { closeOfflineMessage } from "./dialogs.js";
import { afterStart, all, find } from "./dom.js";
import { pressEnded } from "./presses.js";
import { session } from "./storage.js";
import { draw, followPlayAgain, reconnected, view, viewVersion } from "./view.js";

const SILENCE_MS = 5000;
const CONNECT_MS = 2500;
const TICK_MS = 250;
const RETRY_MS = 800;
const POLL_MS = 1500;
// While polls get through and the stream does not, the stream is tried only this often.
const HELD_BACK_MS = 10000;
// A browser has six connections to a host. Tabs past this many poll, so that taps still get through.
const STREAMING_TABS = 3;
// A reload that finds no signal gives the saved page back, so that page tries more than once.
const SAVED_PAGE_RELOADS = 3;

const page = document.body.dataset;
const tabs = window.BroadcastChannel && new BroadcastChannel("streams");
const thisTab = Math.random();
const newerTabs = new Set();
/** @type {EventSource | null} */
let stream = null;
let reconnectAt = 0;
let tickedAt = Date.now();
let polledAt = 0;
let heardAt = 0;
let wasLost = false;
let isReloading = false;
// A proxy or a tunnel can hold a stream back with no error. Only a heartbeat shows that it flows.
let awaitsHeartbeat = false;

const hasTooManyTabs = () => newerTabs.size >= STREAMING_TABS;

/** @param {"live" | "connecting" | "lost"} state */
function setLink(state) {
  if (state === "live" && wasLost) {
    closeOfflineMessage();
    reconnected.announce();
  }
  if (state !== "connecting") wasLost = state === "lost";
  page.link = state;
  if (state === "live" && !document.hidden) reloadForNewRelease();
  // With no server to say that its round has begun, an early turn can be confirmed, and then waits.
  if (state === "lost") for (const button of all("[data-early]")) button.removeAttribute("disabled");
}

// A new release needs its own files. The page fetches them at a moment when nothing would be lost.
function reloadForNewRelease() {
  const { release } = view().dataset;
  if (release === page.release || find(".sending, dialog[open], .touched, form.changed, input:focus")) return;
  const key = `renewed ${release}`;
  const tries = Number(session.read(key));
  if (isReloading || tries >= (page.keptAt ? SAVED_PAGE_RELOADS : 1)) return;
  // A browser that cannot count its tries might reload for ever.
  if (!session.write(key, tries + 1)) return;
  isReloading = true;
  location.reload();
}

/**
 * The answer to a new stream or a poll is trusted, unless another view has been drawn since it was asked for.
 * @param {string} html
 * @param {number | null} askedAtVersion
 */
async function drawAfterPress(html, askedAtVersion) {
  await pressEnded();
  draw(html, { isTrusted: askedAtVersion === viewVersion() });
}

/** @param {number} usualMs */
function reconnectAfter(usualMs) {
  reconnectAt = Date.now() + (awaitsHeartbeat && page.link === "live" ? HELD_BACK_MS : usualMs);
}

function hearStream() {
  heardAt = Date.now();
  reconnectAfter(SILENCE_MS);
  setLink("live");
}

function disconnect() {
  stream?.close();
  stream = null;
}

function connect() {
  disconnect();
  if (document.hidden) return;
  newerTabs.clear();
  tabs?.postMessage(thisTab);
  /** @type {number | null} */
  let askedAtVersion = viewVersion();
  reconnectAfter(CONNECT_MS);
  stream = new EventSource(`${page.table}/events?${page.query}`);
  stream.addEventListener("beat", () => {
    awaitsHeartbeat = false;
    hearStream();
  });
  stream.onmessage = ({ data }) => {
    hearStream();
    drawAfterPress(data, askedAtVersion);
    askedAtVersion = null;
  };
  stream.onerror = () => {
    disconnect();
    reconnectAfter(RETRY_MS);
    awaitsHeartbeat = true;
    // A stream does not say why it failed. A poll finds out, and keeps up where only streams are refused.
    poll();
  };
}

async function poll() {
  const beganAt = (polledAt = Date.now());
  const version = viewVersion();
  // A saved page is drawn again whatever its version, which takes away the notice that it is old.
  const known = find("#old") ? "" : version;
  const request = new AbortController();
  setTimeout(() => request.abort(), wasLost ? SILENCE_MS : CONNECT_MS);
  try {
    const response = await fetch(`${location.pathname}?${page.query}&version=${known}`, {
      headers: { "HX-Request": "true" },
      signal: request.signal,
    });
    const text = await response.text();
    // The table is gone or damaged, and its page says which. A tunnel or a Wi-Fi login has pages of its own.
    if ([404, 409].includes(response.status) && text.includes("data-refusal")) return location.reload();
    if (response.status === 204 || (response.ok && text.includes('id="view"'))) {
      heardAt = Date.now();
      setLink("live");
      return drawAfterPress(text, version);
    }
  } catch {
    // No answer counts the same as a stranger's answer.
  }
  if (heardAt >= beganAt) return;
  setLink("lost");
  reconnectAt = Math.min(reconnectAt, Date.now() + CONNECT_MS);
}

function wake() {
  setLink(page.link === "lost" ? "lost" : "connecting");
  connect();
}

function tick() {
  const hasSlept = Date.now() - tickedAt > SILENCE_MS;
  tickedAt = Date.now();
  if (document.hidden) return;
  followPlayAgain();
  if (!hasTooManyTabs() && (hasSlept || tickedAt >= reconnectAt)) {
    if (hasSlept || tickedAt - heardAt >= CONNECT_MS) setLink("lost");
    awaitsHeartbeat = true;
    connect();
  }
  if ((hasTooManyTabs() || awaitsHeartbeat) && tickedAt - polledAt >= POLL_MS) poll();
}

tabs?.addEventListener("message", ({ data: tab }) => {
  newerTabs.add(tab);
  if (hasTooManyTabs()) disconnect();
});
document.addEventListener("visibilitychange", wake);
navigator.connection?.addEventListener("typechange", wake);
window.addEventListener("online", wake);
window.addEventListener("offline", () => {
  disconnect();
  setLink("lost");
});
window.addEventListener("pagehide", disconnect);
window.addEventListener("pageshow", (event) => event.persisted && wake());
afterStart(() => {
  wake();
  setInterval(tick, TICK_MS);
});
