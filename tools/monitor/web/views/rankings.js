// The views that rank classes or methods.
import { button, liveControls } from "../dom.js";
import * as format from "../format.js";
import { perform } from "../messages.js";
import { Ranking } from "./ranking.js";

/** @typedef {import("./ranking.js").Column} Column */

const POLL_MILLIS = 500;

/** @type {Column} */
const BYTES = { title: "Bytes", field: "bytes", format: format.count };
/** @type {Column} */
const OBJECTS = { title: "Objects", field: "count", format: format.count };

function collectButton() {
  return button("Collect now", () => perform("Full collection", ["mm", "collect", "full"]), {
    title: "Run a full collection",
  });
}

/**
 * A view for which the VM gathers figures while it is open.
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
  const reset = button("Reset", () => perform(names.title, [...words, "reset"], "Reset: counting from zero."), {
    title: "Count from zero",
  });
  const ranking = new Ranking(subject, columns, whenEmpty, liveControls(...buttons, reset));
  const show = (/** @type {{rows: Row[]}} */ { rows }) => ranking.show(rows, summarise);
  return { ...names, element: ranking.element, gathers: names.id, poll: { words, millis: POLL_MILLIS, show } };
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
      about: "Objects that collections have reclaimed since this view opened.",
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
      what: "Exact bytes of strings, and of the arrays that hold their text,",
      unit: "object",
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

/** @returns {View} */
export function allocatedView() {
  /** @type {Column} */
  const growth = { title: "Objects gained", field: "growth", format: format.signed };
  const ranking = new Ranking("Class", [OBJECTS, BYTES, growth], "The heap is empty.", liveControls(collectButton()));
  /** @type {Map<string, number> | undefined} */
  let atOpening;

  /** @param {{classes: ClassCount[]}} heap */
  function show({ classes }) {
    // Classes of one name from different loaders share a row.
    /** @type {Map<string, Required<Pick<Row, "name" | "count" | "bytes">>>} */
    const byName = new Map();
    for (const each of classes) {
      const { count = 0, bytes = 0 } = byName.get(each.class) ?? {};
      byName.set(each.class, { name: each.class, count: count + each.count, bytes: bytes + each.bytes });
    }
    const rows = [...byName.values()];
    const before = (atOpening ??= new Map(rows.map((row) => [row.name, row.count])));
    ranking.show(
      rows.map((row) => ({ ...row, growth: row.count - (before.get(row.name) ?? 0) })),
      (total) => `${format.counted(total("count"), "object")}, ${format.bytes(total("bytes"))}`,
    );
  }

  return {
    id: "allocated",
    title: "Allocated classes",
    about: "What is in the heap now, uncollected garbage included. Gains count from when this view opened.",
    element: ranking.element,
    open: () => (atOpening = undefined),
    poll: { words: ["heap"], millis: POLL_MILLIS, show },
  };
}
