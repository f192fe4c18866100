// Holding a form back until the server answers. A post that finds no server would leave the page, and lose all
// that was entered.
import { find } from "../dom.js";
import { addNewcomer, forgetResult } from "./result-form.js";
import { sayOffline, timeLimit } from "./server.js";

/** @type {HTMLFormElement | null} */
let formLetThrough = null;

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  // import.js sends the upload form itself.
  if (form.method !== "post" || form === formLetThrough || form.id === "upload") return;
  event.preventDefault();
  if (find("#newcomer", form)) addNewcomer();
  const health = await fetch("/healthz", { signal: timeLimit() }).catch(() => null);
  if (!health?.ok) return sayOffline(form);
  formLetThrough = form;
  forgetResult();
  if (submitter) submitter.click();
  else form.submit();
  formLetThrough = null;
});
