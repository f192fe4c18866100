// What Heat's pages away from a table need.
import "./corner-picker.js";
import "./track-editor.js";
import "../pages/page.js";
