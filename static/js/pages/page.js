// What every page needs.
import "../presses.js";
import "../forms.js";
import "../time-zone.js";
import "../initial-scroll.js";
import "../sharing.js";
import "../save-for-offline.js";
