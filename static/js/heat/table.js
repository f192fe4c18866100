// What a Heat table needs on a phone.
import "./corner-picker.js";
import "./legends-button.js";
import "./prices.js";
import "./turn-form.js";
import "../pages/table.js";
import "./finish-order.js";
import "./first-game.js";
import "./whole-rows.js";
