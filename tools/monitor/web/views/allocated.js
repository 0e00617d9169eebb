// The classes in the heap, and which of them are gaining objects.
import { button, liveControls } from "../dom.js";
import * as format from "../format.js";
import { session } from "../session.js";
import { Ranking } from "./ranking.js";
import { BYTES, OBJECTS, POLL_MILLIS, collectButton } from "./rankings.js";

/** @type {import("./ranking.js").Column} */
const GROWTH = { title: "Objects gained", field: "growth", format: format.signed };

/**
 * Classes of one name from different loaders share a row.
 * @param {CensusRow[]} classes
 */
function byName(classes) {
  /** @type {Map<string, CensusRow>} */
  const merged = new Map();
  for (const each of classes) {
    const { count = 0, bytes = 0, reachable = 0 } = merged.get(each.class) ?? {};
    const sums = { count: count + each.count, bytes: bytes + each.bytes, reachable: reachable + each.reachable };
    merged.set(each.class, { ...each, ...sums });
  }
  return merged;
}

/** @returns {View} */
export function allocatedView() {
  /** @type {Map<string, CensusRow> | undefined} */
  let baseline;
  const forgetBaseline = () => (baseline = undefined);
  const reset = () => {
    forgetBaseline();
    session.refresh();
  };
  const controls = liveControls(collectButton(), button("Reset", reset, { title: "Count gains from zero" }));
  const ranking = new Ranking("Class", [OBJECTS, BYTES, GROWTH], controls);

  /** @param {{classes: CensusRow[]}} census */
  function show({ classes }) {
    const present = byName(classes);
    const before = (baseline ??= present);
    const rows = [...present].map(([name, { count, bytes, reachable, monitored }]) => {
      return { name, count, bytes, monitored, growth: reachable - (before.get(name)?.reachable ?? 0) };
    });
    ranking.show(
      rows,
      (total) => `${format.counted(total("count"), "object")}, ${format.bytes(total("bytes"))}`,
      "The heap is empty.",
    );
  }

  return {
    id: "allocated",
    title: "Allocated classes",
    about: "What is in the heap, garbage included. Gains leave garbage out, and count from when this view opened.",
    element: ranking.element,
    open: forgetBaseline,
    poll: { words: ["census"], millis: POLL_MILLIS, show },
  };
}
