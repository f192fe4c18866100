// Asking the server from a club's page, and saying that it is out of reach.
import { all, copyOf, find, get } from "../dom.js";

const REPLY_MS = 4000;

/** A signal that gives up on a slow request. iOS 15.4 has no AbortSignal.timeout. */
export function timeLimit() {
  const request = new AbortController();
  setTimeout(() => request.abort(), REPLY_MS);
  return request.signal;
}

/**
 * @param {string} html
 * @param {string} id
 */
export const elementIn = (html, id) => new DOMParser().parseFromString(html, "text/html").getElementById(id);

/** @param {HTMLFormElement} form */
export function sayOffline(form) {
  for (const old of all("[data-offline]")) old.remove();
  const note = copyOf(get("#offline"));
  const footer = find(".footer", form);
  if (footer) footer.prepend(note);
  else form.after(note);
  note.scrollIntoView({ block: "nearest" });
}
