// What a club's pages need. No scoring is in these modules.
import "../club/attendance.js";
import "../club/game-choice.js";
import "../club/posting.js";
import "../club/refresh.js";
import "../club/result-form.js";
import "./page.js";
