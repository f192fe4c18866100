// What a Rallyman table needs on a phone.
import "./chips.js";
import "./corners.js";
import "./rolls.js";
import "../pages/table.js";
import "./left-over.js";
import "./typed-time.js";
import "./which-turn.js";
