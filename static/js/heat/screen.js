// What Heat's big screen needs.
import "./gliding-cars.js";
import "../pages/screen.js";
