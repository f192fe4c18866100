// What a club's pages need. No scoring is in these modules.
import "./attendance.js";
import "./game-choice.js";
import "./posting.js";
import "./refresh.js";
import "./result-form.js";
