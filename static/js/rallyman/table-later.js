// What a Rallyman table can do without for its first moment.
import "./left-over.js";
