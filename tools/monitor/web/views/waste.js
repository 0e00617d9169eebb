// What could be saved, by the field that owns it.
import { liveControls, make, setText } from "../dom.js";
import * as format from "../format.js";
import {
  FindingList,
  MarkControls,
  SEARCH_MILLIS,
  describeObject,
  describeSite,
  detailList,
  scopeOf,
} from "./findings.js";

/**
 * @param {WasteRow} row
 * @returns {import("./findings.js").Finding}
 */
function asFinding({ owner, kind, count, saving_bytes, used_slots, slots, example, born }) {
  const facts = [
    format.counted(count, kind.replace("_", " ").slice(0, -1)),
    slots && `${format.count(used_slots ?? 0)} of ${format.count(slots)} slots used`,
  ];
  const equals = example.equals ? `, of which the heap has ${format.count(example.equals)}` : "";
  return {
    key: `${kind} ${owner}`,
    name: owner,
    figure: format.bytes(saving_bytes),
    summary: facts.filter(Boolean).join(" · "),
    details: () => [
      ...detailList("Such as", [describeObject(example) + equals]),
      ...detailList("Born", born.map(describeSite)),
    ],
  };
}

/** @returns {View} */
export function wasteView() {
  const mark = new MarkControls();
  const list = new FindingList();
  const summary = make("span", { class: "summary" }, "Waiting for the VM…");

  /** @param {WasteAnswer} answer */
  function show(answer) {
    mark.show(answer);
    list.show(answer.rows.map(asFinding));
    setText(summary, `${format.bytes(answer.saving_bytes)} of ${format.bytes(answer.bytes)}${scopeOf(answer)}`);
  }

  const toolbar = make("div", { class: "toolbar" }, liveControls(...mark.elements), summary);
  return {
    id: "waste",
    key: "W",
    title: "Waste",
    about:
      "What equal strings and arrays, empty and sparse collections, and boxed numbers take, by the field that owns them.",
    element: make("div", { class: "search-view" }, toolbar, list.element),
    poll: {
      get words() {
        return mark.words("waste");
      },
      millis: SEARCH_MILLIS,
      show,
    },
  };
}
