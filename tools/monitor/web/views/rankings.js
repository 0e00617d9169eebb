// The rankings for which the VM gathers figures while they are open.
import { button, liveControls, make, setText } from "../dom.js";
import * as format from "../format.js";
import { perform } from "../messages.js";
import { exclusionNote } from "./lists.js";
import { Ranking } from "./ranking.js";

/** @typedef {import("./ranking.js").Column} Column */

export const POLL_MILLIS = 500;
const RESTARTED =
  "These counts started again from zero after this view opened: " +
  "another tab or monitor reset or closed the view, or the browser put this tab to sleep.";

/** @type {Column} */
export const BYTES = { title: "Bytes", field: "bytes", format: format.count };
/** @type {Column} */
export const OBJECTS = { title: "Objects", field: "count", format: format.count };

export function collectButton() {
  return button("Collect now", () => perform("Full collection", ["mm", "collect", "full"]), {
    title: "Run a full collection",
  });
}

/**
 * @param {Pick<View, "id" | "title" | "label" | "about">} names the id is also the VM's name for it
 * @param {object} table
 * @param {"Class" | "Method"} table.subject
 * @param {Column[]} table.columns
 * @param {string} table.whenEmpty
 * @param {Parameters<Ranking["show"]>[1]} table.summarise
 * @param {HTMLElement[]} [table.buttons]
 * @returns {View}
 */
function gatheringView(names, { subject, columns, whenEmpty, summarise, buttons = [] }) {
  const words = ["view", names.id];
  const restart = make("p", { class: "note", role: "status" });
  const exclusion = exclusionNote();
  /** @type {number | undefined} the one that the user knows of */
  let knownRound;

  /** @param {number} [round] */
  function startAfresh(round) {
    knownRound = round;
    setText(restart, "");
  }

  function reset() {
    perform(names.title, [...words, "reset"], (reply) => {
      startAfresh(JSON.parse(reply).round);
      return "Reset: counting from zero.";
    });
  }

  /** @param {Gathered} gathered */
  function show({ rows, round, excluded_area }) {
    if (knownRound !== undefined && round > knownRound) setText(restart, RESTARTED);
    knownRound = Math.max(round, knownRound ?? round);
    exclusion.show(excluded_area);
    ranking.show(rows, summarise, excluded_area ? "Nothing is being counted." : whenEmpty);
  }

  const controls = liveControls(...buttons, button("Reset", reset, { title: "Count from zero" }));
  const ranking = new Ranking(subject, columns, controls);
  ranking.element.prepend(restart, exclusion.element);
  const poll = { words, millis: POLL_MILLIS, show };
  return { ...names, element: ranking.element, gathers: names.id, open: () => startAfresh(), poll };
}

export function runningView() {
  const time = (/** @type {number} */ nanos) => (nanos > 0 && nanos < 1e6 ? "<1 ms" : format.millis(nanos / 1e6));
  return gatheringView(
    { id: "running", title: "Methods running", about: "Sampled time in each method since this view opened." },
    {
      subject: "Method",
      columns: [
        { title: "Time", field: "nanos", format: time },
        { title: "Samples", field: "count", format: format.count },
      ],
      whenEmpty: "No samples yet. They are taken only while the program runs Java code.",
      summarise: (total) => `${time(total("nanos"))} in ${format.counted(total("count"), "sample")}`,
    },
  );
}

export function collectedView() {
  return gatheringView(
    {
      id: "collected",
      title: "Collected classes",
      about: "Objects that collections have reclaimed since this view opened. A class leaves when it is unloaded.",
    },
    {
      subject: "Class",
      columns: [OBJECTS, BYTES],
      whenEmpty: "Nothing has been reclaimed yet. Wait for a collection, or press Collect now.",
      summarise: (total) => `${format.counted(total("count"), "object")}, ${format.bytes(total("bytes"))} reclaimed`,
      buttons: [collectButton()],
    },
  );
}

export function allocationViews() {
  const charged = "since this view opened. Unmonitored code, such as the JDK, is charged to its caller.";
  return [
    { id: "objects", label: "Objects", what: "Exact bytes of objects and arrays", unit: "object" },
    {
      id: "strings",
      label: "Strings",
      what: "Exact bytes of strings, each with the array that holds its text,",
      unit: "string",
    },
    { id: "off-heap", label: "Off-heap", what: "Exact bytes outside the heap, as for direct buffers,", unit: "block" },
  ].map(({ id, label, what, unit }) =>
    gatheringView(
      { id, label, title: `Allocation by method: ${label.toLowerCase()}`, about: `${what} ${charged}` },
      {
        subject: "Method",
        columns: [BYTES, { ...OBJECTS, title: `${unit[0].toUpperCase()}${unit.slice(1)}s` }],
        whenEmpty: "None has been allocated yet.",
        summarise: (total) => `${format.bytes(total("bytes"))} in ${format.counted(total("count"), unit)}`,
      },
    ),
  );
}
