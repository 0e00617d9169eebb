// From a growing heap to the field that holds the growth, and the line that makes it.
import { liveControls, make, setText } from "../dom.js";
import * as format from "../format.js";
import {
  FindingList,
  MarkControls,
  SEARCH_MILLIS,
  describeObject,
  describeSite,
  detailList,
  placeOf,
  scopeOf,
} from "./findings.js";
import { TimeChart } from "./time_chart.js";

const KEPT_POINTS = 600;
const LEAST_SECONDS = 20;
const ADVICE = "Press Mark, and let the program work. What then stays is the leak, with the line that makes it.";

/** @param {PathRoot} root */
function describeRoot({ kind, class: owner, field, frame, thread }) {
  const place = frame && `${frame.class}.${frame.method}(${frame.file ?? "Unknown Source"}:${frame.line ?? "?"})`;
  const of = field ? `${owner}.${field}` : (owner ?? place);
  return [kind.replaceAll("_", " "), of, thread && `in thread "${thread.name}"`].filter(Boolean).join(" ");
}

/** @param {PathStep} step */
function describeStep(step) {
  if (step.omitted) return `… ${format.counted(step.omitted, "step")}`;
  const edge = step.via ? step.via + ((step.times ?? 1) > 1 ? ` × ${format.count(step.times ?? 1)}` : "") : "=";
  return `${edge} ${describeObject(step)}, retains ${format.bytes(step.retained_bytes)}`;
}

/** @param {Holding} holding */
const keyOf = (holding) => `${holding.strength} ${holding.holder}`;

/**
 * @param {Holding} holding
 * @param {number | undefined} bytesBefore
 * @returns {import("./findings.js").Finding}
 */
function asFinding(holding, bytesBefore = holding.bytes) {
  const gain = holding.bytes - bytesBefore;
  const shared = holding.bytes - holding.retained_bytes;
  const site = holding.born.find((each) => !each.unrecorded);
  const facts = [
    format.counted(holding.count, "object"),
    holding.off_heap_bytes > 0 && `${format.bytes(holding.off_heap_bytes)} off the heap`,
    shared > 0 && `${format.bytes(shared)} with other holders too`,
    holding.strength !== "strong" && `held only by ${holding.strength} references`,
    site && `born ${placeOf(site)}`,
  ];
  const classes = holding.classes.map(
    (each) => `${format.count(each.count)} ${each.class}, ${format.bytes(each.bytes)}`,
  );
  return {
    key: keyOf(holding),
    name: holding.holder,
    figure:
      format.bytes(holding.bytes) + (gain === 0 ? "" : ` (${gain > 0 ? "+" : "−"}${format.bytes(Math.abs(gain))})`),
    summary: facts.filter(Boolean).join(" · "),
    details: () => [
      ...detailList("Born", holding.born.map(describeSite)),
      ...detailList("Mostly", classes),
      ...detailList("Path", [describeRoot(holding.root), ...holding.steps.map(describeStep)]),
    ],
  };
}

/** @returns {View} */
export function leaksView() {
  const chart = new TimeChart("Reachable", "garbage is left out", [
    { label: "In the heap", colour: "blue" },
    { label: "Off the heap", colour: "orange" },
  ]);
  const mark = new MarkControls();
  const list = new FindingList();
  const summary = make("span", { class: "summary" }, "Waiting for the VM…");
  const advice = make("p", { class: "footer" });
  const offHeap = make("section", { class: "card", "aria-label": "Off the heap", hidden: "" });
  /** @type {{time: number, sizes: number[]}[]} */
  let history = [];
  /** @type {Map<string, number>} each holder's bytes when it was first listed */
  let baseline = new Map();
  /** @type {HoldersAnswer | undefined} */
  let last;

  function forget() {
    history = [];
    baseline = new Map();
  }

  /** @param {HoldersAnswer} answer */
  function draw({ bytes, off_heap_bytes }) {
    const now = Date.now();
    history = [...history.slice(-KEPT_POINTS), { time: now, sizes: [bytes - off_heap_bytes, off_heap_bytes] }];
    const unit = format.byteUnit(Math.max(...history.map(({ sizes }) => sizes[0] + sizes[1])) / 4);
    const plots = history[history.length - 1].sizes.map((latest, i) => ({
      points: history.map(({ time, sizes }) => ({ x: (time - now) / 1000, y: sizes[i] / unit.size })),
      latest: format.bytes(latest),
    }));
    const label = (/** @type {number} */ seconds) => (seconds > -0.5 ? "now" : `−${format.duration(-1000 * seconds)}`);
    chart.show(plots, { from: Math.min(plots[0].points[0].x, -LEAST_SECONDS), to: 0, label }, ` ${unit.name}`);
  }

  /** @param {HoldersAnswer} answer */
  function show(answer) {
    const isMarkNew = answer.since_mark && (answer.mark_millis ?? 0) < (last?.mark_millis ?? 0);
    if (answer.since_mark !== last?.since_mark || isMarkNew) forget();
    last = answer;
    for (const holding of answer.holders) baseline.set(keyOf(holding), baseline.get(keyOf(holding)) ?? holding.bytes);
    mark.show(answer);
    draw(answer);
    list.show(answer.holders.map((holding) => asFinding(holding, baseline.get(keyOf(holding)))));
    setText(summary, `${format.bytes(answer.bytes)} in ${format.counted(answer.count, "object")}${scopeOf(answer)}`);
    setText(advice, answer.mark_millis === null ? ADVICE : "");
    offHeap.hidden = answer.off_heap.length === 0;
    offHeap.replaceChildren(...detailList("Off the heap, by the line that asked", answer.off_heap.map(describeSite)));
  }

  const toolbar = make("div", { class: "toolbar" }, liveControls(...mark.elements), summary);
  return {
    id: "leaks",
    key: "L",
    title: "Leaks",
    about: "What is reachable, by the field that holds it. In brackets is a holder's growth since it was first listed.",
    element: make("div", { class: "search-view" }, chart.element, toolbar, advice, list.element, offHeap),
    open: forget,
    poll: {
      get words() {
        return mark.words("holders");
      },
      millis: SEARCH_MILLIS,
      show,
    },
  };
}
