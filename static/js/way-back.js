// A TV shows nothing to tap, but a phone that has opened the big screen needs a link back to its table.
import { find } from "./dom.js";

/** @type {HTMLTemplateElement | null} */
const link = find("#way-back");
if (link && matchMedia("(max-width: 50rem), (max-height: 32rem)").matches) link.replaceWith(link.content);
