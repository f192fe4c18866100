// Helpers for finding elements and for hearing what happens to them.

/**
 * The first element that matches, if there is one.
 * @template {Element} [E=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} within
 * @returns {E | null}
 */
export const find = (selector, within = document) => within.querySelector(selector);

/**
 * An element that must be there.
 * @template {Element} [E=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} within
 * @returns {E}
 */
export function get(selector, within = document) {
  const element = within.querySelector(selector);
  if (!element) throw new Error(`The page has no ${selector}`);
  return /** @type {E} */ (element);
}

/**
 * @template {Element} [E=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} within
 * @returns {E[]}
 */
export const all = (selector, within = document) =>
  /** @type {E[]} */ ([...within.querySelectorAll(selector)]);

/** @type {(selector: string, within?: ParentNode) => HTMLInputElement[]} */
export const inputs = all;

/** @type {(selector: string, within?: ParentNode) => HTMLDialogElement[]} */
export const dialogs = all;

/**
 * A new copy of the first element in a `<template>`.
 * @param {HTMLTemplateElement} template
 */
export const copyOf = (template) => /** @type {HTMLElement} */ (get("*", template.content).cloneNode(true));

/**
 * A form's field, or its group of radio buttons, which has a value too.
 * @param {HTMLFormElement | null} form
 * @param {string} name
 */
export const fieldOf = (form, name) =>
  /** @type {HTMLInputElement | null} */ (form?.elements.namedItem(name));

/**
 * What a form without files would send.
 * @param {HTMLFormElement} form
 */
export const valuesOf = (form) => new URLSearchParams(/** @type {string[][]} */ ([...new FormData(form)]));

/**
 * Tells other scripts and htmx that a script has changed a field.
 * @param {Element} field
 */
export const announceInput = (field) => field.dispatchEvent(new Event("input", { bubbles: true }));

/**
 * Puts off work that no tap needs, until the page's scripts have run and htmx has started from its timer.
 * @param {() => void} work
 */
export const afterStart = (work) => document.addEventListener("DOMContentLoaded", () => setTimeout(work));

/** @type {WeakSet<Event>} */
const handledClicks = new WeakSet();

/**
 * Handles clicks on a kind of control, in place of the browser. If several kinds match, the one that was added
 * first gets the click.
 * @template {HTMLElement} [E=HTMLElement]
 * @param {string} selector
 * @param {(control: E) => unknown} handle
 */
export function onClick(selector, handle) {
  document.addEventListener("click", (event) => {
    const control = event.target.closest(selector);
    if (!control || handledClicks.has(event)) return;
    handledClicks.add(event);
    event.preventDefault();
    handle(/** @type {E} */ (control));
  });
}

/**
 * A moment that one module announces, and that others import to listen for.
 * @template [T=void]
 */
export class Hook {
  /** @type {((value: T) => unknown)[]} */
  #listeners = [];

  /** @param {(value: T) => unknown} listener */
  listen(listener) {
    this.#listeners.push(listener);
  }

  /**
   * A listener that fails stops neither the others nor the caller, which may be about to store a tap.
   * @param {T} value
   */
  announce(value) {
    for (const listener of this.#listeners) {
      try {
        listener(value);
      } catch (error) {
        reportError(error);
      }
    }
  }
}
