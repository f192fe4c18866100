// Taking results out of the app: sharing a file, copying text and printing.
import { goTo } from "./dialogs.js";
import { onClick } from "./dom.js";

// A download can lead nowhere in an iPhone's home-screen app, so a phone shares it. A laptop's Share cannot save.
const canShare = Boolean(navigator.canShare);
const sharesDownloads = canShare && (navigator.standalone || matchMedia("(pointer: coarse)").matches);

/** @param {string} url */
async function fetchFile(url) {
  const response = await fetch(url);
  if (!response.ok) return null;
  const content = await response.blob();
  const name = response.headers.get("Content-Disposition")?.split('"')[1] ?? "codriver.png";
  return new File([content], name, { type: content.type.split(";")[0] });
}

/**
 * Only HTTPS can share. Without it a picture opens, and a long press shares that.
 * @param {HTMLAnchorElement} link
 */
async function share({ href }) {
  try {
    const file = "canShare" in navigator && (await fetchFile(href));
    if (file && navigator.canShare({ files: [file] })) return await navigator.share({ files: [file] });
  } catch (error) {
    if (error instanceof Error && error.name === "AbortError") return;
  }
  goTo(href);
}

/** @param {HTMLElement} button */
function copy(button) {
  const field = /** @type {HTMLTextAreaElement} */ (document.getElementById(button.dataset.copy ?? ""));
  field.select();
  field.setSelectionRange(0, field.value.length);
  // Plain HTTP has no navigator.clipboard. If this fails too, the text is left selected.
  if (document.execCommand("copy")) button.textContent = button.dataset.done ?? "";
}

onClick(sharesDownloads ? "[data-share], a[download]" : "[data-share]", share);
onClick("[data-copy]", copy);
onClick("[data-print]", () => print());
