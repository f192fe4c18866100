// What a Heat table needs before its first tap. These modules start together.
import "./corner-picker.js";
import "./legends-button.js";
import "./turn-form.js";
