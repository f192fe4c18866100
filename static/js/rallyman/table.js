// What a Rallyman table needs before its first tap. These modules start together, so no card can leave without its
// draft.
import "./chips.js";
import "./corners.js";
import "./rolls.js";
