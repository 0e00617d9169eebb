// Says when the open view's picture was taken, whenever that is not the present.
import { find, setText } from "./dom.js";
import * as format from "./format.js";
import { session } from "./session.js";

// A view that is being kept up to date can be this far behind.
const FRESH_MILLIS = 5000;

/** @type {Map<View, number>} */
const takenAt = new Map();

/**
 * @param {View} view
 * @param {number} time as `Date.now()` gives it
 */
export function notePicture(view, time) {
  takenAt.set(view, time);
}

/** @param {View} view */
export function hasPicture(view) {
  return takenAt.has(view);
}

/** @param {View} view */
function describeAge(view) {
  const taken = takenAt.get(view);
  if (taken === undefined) return "";
  const age = Date.now() - taken;
  if (!session.isOver && (age < FRESH_MILLIS || session.paused)) return "";
  const missed = session.lastSeenRunning - taken;
  const sequel = session.isOver && missed >= FRESH_MILLIS ? ` The program ran on for ${format.duration(missed)}.` : "";
  return `This picture is ${format.duration(age)} old, from ${format.timeOfDay(taken)}.${sequel}`;
}

/** @param {View} view */
export function showPictureAge(view) {
  const text = describeAge(view);
  setText(find("#view-age"), text);
  find("#view-age").hidden = !text;
}
