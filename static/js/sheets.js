// Sheets, steppers and the other small controls. No game's rule is here.
"use strict";

(() => {
  const LEAVING_MS = 5000;
  const sheet = document.getElementById("dialog");
  const changed = (field) => field.dispatchEvent(new Event("input", { bubbles: true }));
  let sheetsAsked = 0;

  function open(dialog) {
    for (const other of document.querySelectorAll("dialog[open]")) other.close();
    dialog.showModal();
  }

  const newsKey = (notice) => `news ${document.body.dataset.table} ${notice.dataset.news}`;

  function hideOldNews() {
    try {
      for (const notice of document.querySelectorAll("[data-news]")) notice.hidden = newsKey(notice) in localStorage;
    } catch {}
  }

  const sayOffline = () => sheet.replaceChildren(document.getElementById("dialog-offline").content.cloneNode(true));

  function openOffline() {
    sayOffline();
    open(sheet);
  }

  // A download can lead nowhere in an iPhone's home-screen app. A laptop's share sheet cannot save a file.
  const sharesFiles = navigator.canShare && (navigator.standalone || matchMedia("(pointer: coarse)").matches);
  const behaviours = {
    "[data-open]": (link) => open(document.getElementById(link.hash.slice(1))),
    "[data-close]": (button) => button.closest("dialog").close(),
    "[data-print]": () => print(),
    async "[data-dialog]"(link) {
      const [before, asked] = [sheet.firstChild, ++sheetsAsked];
      await htmx.ajax("GET", link.href, { target: sheet, source: sheet, swap: "innerHTML" });
      if (asked !== sheetsAsked) return;
      if (sheet.firstChild === before) sayOffline();
      open(sheet);
    },
    // Only a kept page can be loaded, and this one would be lost in trying another.
    async '[data-link=lost]:has(#dialog) a[href^="/"]'({ href }) {
      if (navigator.serviceWorker?.controller && (await caches.match(href))) return sheetHistory.goTo(href);
      openOffline();
    },
    "[data-link=lost] [data-leaves]": openOffline,
    ".sending [data-leaves]": () => open(document.getElementById("waiting-list")),
    "[data-step]"(button) {
      const field = button.parentElement.querySelector("input");
      const next = (Number(field.value || field.placeholder) || 0) + Number(button.dataset.step);
      field.value = next < field.min && !field.required ? "" : Math.min(field.max, Math.max(field.min, next));
      changed(field);
    },
    "[data-dismiss]"(button) {
      try {
        localStorage[newsKey(button.closest("[data-news]"))] = "read";
      } catch {}
      button.closest("[data-news]").hidden = true;
    },
    // A key with one option picks it. Once its form has changed with no server to redraw it, there may be more.
    "[data-pick]"(link) {
      if (link.matches("[data-link=lost] .changed *")) return behaviours["[data-open]"](link);
      const option = document.getElementById(link.dataset.pick);
      option.checked = true;
      changed(option);
    },
    "[data-fill]"(button) {
      const field = document.getElementById(button.dataset.fill);
      field.value = button.textContent;
      if (button.value) field.form.picked.value = button.value;
      for (const list of field.form.querySelectorAll("details")) list.open = false;
      field.form.scrollIntoView({ block: "nearest" });
    },
    // Only HTTPS has a share sheet. Without one a picture opens, and a long press shares it.
    async [sharesFiles ? "[data-share], a[download]" : "[data-share]"](link) {
      try {
        const reply = navigator.canShare && (await fetch(link.href));
        const content = reply?.ok && (await reply.blob());
        const name = reply?.headers.get("Content-Disposition")?.split('"')[1] ?? "codriver.png";
        const files = content && [new File([content], name, { type: content.type.split(";")[0] })];
        if (files && navigator.canShare({ files })) return await navigator.share({ files });
      } catch (error) {
        if (error.name === "AbortError") return;
      }
      sheetHistory.goTo(link.href);
    },
    async "[data-copy]"(button) {
      const text = document.getElementById(button.dataset.copy);
      text.select();
      text.setSelectionRange(0, text.value.length);
      // Plain HTTP has no navigator.clipboard. If this fails too, the text is left selected.
      if (document.execCommand("copy")) button.textContent = button.dataset.done;
    },
  };

  document.addEventListener("click", (event) => {
    const clicked = event.target;
    if (clicked.matches("dialog:not([role=alertdialog])")) return clicked.close();
    for (const [selector, behave] of Object.entries(behaviours)) {
      const control = clicked.closest(selector);
      if (control) {
        event.preventDefault();
        return behave(control);
      }
    }
    if (clicked.matches("[data-closes] input")) clicked.closest("dialog")?.close();
    // Until the next page is there, a key would still act for the car that this one shows.
    if (clicked.closest("#view a:is(.who, .back)")) {
      document.body.classList.add("leaving");
      setTimeout(stay, LEAVING_MS);
    }
  });

  const stay = () => document.body.classList.remove("leaving");
  addEventListener("pageshow", stay);
  document.addEventListener("reconnected", () => sheet?.querySelector("[data-offline]") && sheet.close());

  // Enter would pick the first colour unasked. It puts the keyboard away instead, so that the colours show.
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("form:has(.colours) input")) return;
    event.preventDefault();
    event.target.blur();
  });

  // Until a preview has caught up with its form, the verdict on it is not the one being confirmed.
  document.addEventListener("input", (event) => event.target.closest("form[data-draft]")?.classList.add("changed"), true);

  // A choice that was made for one move does not outlive it, even with no server to say so.
  document.addEventListener("input", (event) => {
    const outdated = event.target.form?.querySelectorAll(`[data-reset-by~="${event.target.name}"] input`);
    for (const field of outdated ?? []) {
      if (field.type === "number") field.value = "";
      else field.checked = false;
    }
  }, true);

  // Keys in a sheet that was opened for one stage or race must not act on the next.
  document.addEventListener("started", () => {
    for (const dialog of document.querySelectorAll("#view dialog[open], #dialog[open]:not(:has([data-typed], [data-live]))")) dialog.close();
  });

  // A preview that was asked for before its form was sent would fill the form in again.
  document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => (ctx.sent = ctx.sourceElement.dataset.sent));

  document.addEventListener("htmx:before:swap", (event) => {
    const { target, response, text, sourceElement, sent } = event.detail.ctx;
    if (sent !== sourceElement?.dataset.sent) event.preventDefault();
    if (response?.status >= 400 && !target.matches("#dialog, .effect") && !text.includes("<form")) event.preventDefault();
  });

  document.addEventListener("htmx:after:settle", (event) => {
    const form = event.target.closest("form[data-draft]");
    if (!form) return;
    form.classList.remove("changed");
    // A morph cannot move a choice that has been touched, and the server has the last word on these.
    form.reset();
    document.dispatchEvent(new Event("previewed"));
  });

  document.addEventListener("drawn", () => sheet?.open && sheet.querySelector("[data-live]")?.dispatchEvent(new Event("refresh")));
  document.addEventListener("drawn", hideOldNews);
  hideOldNews();
  // A page that comes back with a mistake opens at it, and a row of tabs at the one that is chosen.
  document.querySelector("form .fault:not([hidden])")?.scrollIntoView({ block: "center" });
  for (const tab of document.querySelectorAll(".tabs > .current")) {
    const top = scrollY;
    tab.scrollIntoView({ block: "nearest", inline: "center" });
    if (!location.search) scrollTo(0, top);
  }
  document.cookie = `zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}; path=/; max-age=31536000; samesite=lax`;
})();
