// The overview. It is drawn from samples of the counters, which cost the VM nothing.
import { make, setText } from "../dom.js";
import * as format from "../format.js";
import { session } from "../session.js";
import { CounterTables } from "./counters.js";
import { TimeChart } from "./time_chart.js";

// Shares and rates are taken over this part of the chart's width, because the counters are in whole milliseconds.
const SMOOTHING = 1 / 64;

const THREAD_STATES = [
  { field: "threadsInML", label: "Runnable", colour: "blue" },
  { field: "threadsWaitMutex", label: "On a lock", colour: "red" },
  { field: "threadsWaitIO", label: "In I/O", colour: "sky" },
  { field: "threadsWaitCondVar", label: "Waiting", colour: "pale" },
  { field: "threadsWaitSignal", label: "On a signal", colour: "grey" },
];

/**
 * The user, GC and idle shares of the time between two samples, in percent, as `peep decode --delta` gives them.
 * @param {Sample} from
 * @param {Sample} to
 */
function timeShares(from, to) {
  const gc = Math.max(to.gc_time - from.gc_time, 0);
  const idle = Math.max(to.wait_time - from.wait_time, 0);
  const user = Math.max(to.wall_time - from.wall_time - gc - idle, 0);
  return [user, gc, idle].map((part) => (100 * part) / Math.max(user + gc + idle, 1));
}

/**
 * The mean length of one kind's collections between two samples.
 * @param {Sample} from
 * @param {Sample} to
 * @param {string} kind
 */
function pauseBetween(from, to, kind) {
  const change = (/** @type {string} */ name) => to[name] - from[name];
  if (change("partial_gc_count") + change("full_gc_count") === 1) return to.last_gc_time;
  // A difference of rounded totals can be a millisecond too long.
  const longest = kind === "full" ? to.max_fullgc_time : to.max_partgc_time;
  return Math.min(change(`${kind}_gc_time`) / change(`${kind}_gc_count`), longest);
}

/** @param {string} title */
function tile(title) {
  const value = make("strong", {}, "–");
  const detail = make("small", {}, "\u00a0");
  return {
    element: make("section", { class: "card tile", "aria-label": title }, make("h2", {}, title), value, detail),
    show(/** @type {string} */ figure, /** @type {string} */ note) {
      setText(value, figure);
      setText(detail, note);
    },
  };
}

/** @param {Sample} sample */
function used(sample) {
  return sample.heap_total - sample.heap_free;
}

/** A sample with its place on the time axis, the one before it, and one about a second before it. */
/** @typedef {{x: number, now: Sample, previous: Sample, earlier: Sample}} Moment */

export class Overview {
  id = "overview";
  title = "Overview";
  about = "Where the time goes, how full the heap is, and every counter.";

  #tiles = {
    heap: tile("Heap in use"),
    rate: tile("Allocating"),
    collections: tile("Collections"),
    pause: tile("Longest pause"),
  };
  #time = new TimeChart(
    "Time",
    "share of the clock",
    [
      { label: "User code", colour: "blue" },
      { label: "Collecting", colour: "orange" },
      { label: "Idle", colour: "pale" },
    ],
    { max: 100 },
  );
  #heap = new TimeChart("Heap", "each drop is a collection", [
    { label: "In use", colour: "blue" },
    { label: "Free", colour: "pale" },
  ]);
  #pauses = new TimeChart(
    "Pauses",
    "how long collections stop the program",
    [
      { label: "Partial", colour: "blue", shape: "circle" },
      { label: "Full", colour: "red", shape: "triangle" },
    ],
    { suggestedMax: 2 },
  );
  #threads = new TimeChart("Threads", "by state", THREAD_STATES);
  #counters = new CounterTables();
  #span;
  #origin;
  /** @type {Moment[]} */
  #moments = [];

  /**
   * @param {number} span the charts' width in milliseconds
   * @param {number} [origin] the time at which a recording starts; without it the axis counts back from now
   */
  constructor(span, origin) {
    this.#span = span;
    this.#origin = origin;
    // Frames do not hold the threads' states.
    const charts = [this.#time, this.#heap, this.#pauses, ...(origin === undefined ? [this.#threads] : [])];
    this.element = make(
      "div",
      { class: "overview" },
      make("div", { class: "tiles" }, ...Object.values(this.#tiles).map((each) => each.element)),
      make("div", { class: "charts" }, ...charts.map((chart) => chart.element)),
      make("h2", { class: "section" }, "Every counter", make("small", {}, "since the VM started")),
      this.#counters.element,
    );
  }

  /**
   * @param {Sample[]} samples
   * @param {number} last the index of the one that is the present
   */
  show(samples, last) {
    const present = samples[last].wall_time;
    this.#moments = [];
    for (let i = last, back = last; i >= 0; i--) {
      const now = samples[i];
      back = Math.min(back, i);
      while (back > 0 && now.wall_time - samples[back].wall_time < this.#span * SMOOTHING) back--;
      const x = (now.wall_time - (this.#origin ?? present)) / 1000;
      this.#moments.push({ x, now, previous: samples[Math.max(i - 1, 0)], earlier: samples[back] });
      if (present - now.wall_time > this.#span) break;
    }
    this.#moments.reverse();
    this.open();
  }

  open() {
    const latest = this.#moments.at(-1);
    if (!latest || !this.element.isConnected) return;
    const time = this.#timeAxis(latest.x);
    this.#showTiles(latest);
    this.#showShares(time);
    this.#showHeap(time, latest.now);
    this.#showPauses(time, latest.now);
    if (this.#threads.element.isConnected) {
      const plots = THREAD_STATES.map(({ field }) => ({
        points: this.#moments.map(({ x, now }) => ({ x, y: now[field] })),
        latest: format.count(latest.now[field]),
      }));
      this.#threads.show(plots, time, "");
    }
    this.#counters.show(latest.now);
  }

  /** @param {number} present */
  #timeAxis(present) {
    const width = this.#span / 1000;
    if (this.#origin === undefined) {
      const isFrozen = session.paused || session.isOver;
      const [end, unit] = isFrozen ? ["then", "s before"] : ["now", "s ago"];
      return { from: -width, to: 0, label: (/** @type {number} */ x) => (x === 0 ? end : `${-x} ${unit}`) };
    }
    const to = Math.max(present, width);
    return { from: to - width, to, label: (/** @type {number} */ x) => `${x.toFixed(width < 1 ? 2 : 1)} s` };
  }

  /** @param {Moment} moment */
  #showTiles({ now, earlier }) {
    const seconds = Math.max(now.wall_time - earlier.wall_time, 1) / 1000;
    const rate = (/** @type {string} */ name) => (now[name] - earlier[name]) / seconds;
    this.#tiles.heap.show(format.bytes(used(now)), `of ${format.bytes(now.heap_total)}`);
    this.#tiles.rate.show(
      `${format.bytes(rate("bytes_total_allocated"))}/s`,
      `${format.count(rate("objects_total_allocated"))} objects/s`,
    );
    this.#tiles.collections.show(
      format.count(now.partial_gc_count + now.full_gc_count),
      `${format.count(now.partial_gc_count)} partial, ${format.count(now.full_gc_count)} full`,
    );
    const pause = (/** @type {number} */ value) => (value === 0 ? "<1 ms" : format.millis(value));
    if (now.partial_gc_count + now.full_gc_count === 0) {
      this.#tiles.pause.show("–", "no collection yet");
    } else {
      const longest = Math.max(now.max_partgc_time, now.max_fullgc_time);
      this.#tiles.pause.show(pause(longest), `the latest took ${pause(now.last_gc_time)}`);
    }
  }

  /** @param {import("./time_chart.js").TimeAxis} time */
  #showShares(time) {
    const timed = this.#moments.filter(({ now, earlier }) => now.wall_time > earlier.wall_time);
    const shares = timed.map(({ now, earlier }) => timeShares(earlier, now));
    const plots = [0, 1, 2].map((part) => ({
      points: timed.map(({ x }, i) => ({ x, y: shares[i][part] })),
      latest: shares.length > 0 ? format.percent(shares[shares.length - 1][part]) : "–",
    }));
    this.#time.show(plots, time, "%");
  }

  /**
   * @param {import("./time_chart.js").TimeAxis} time
   * @param {Sample} latest
   */
  #showHeap(time, latest) {
    // A quarter, so that the axis has room for several whole numbers.
    const unit = format.byteUnit(this.#moments.reduce((most, { now }) => Math.max(most, now.heap_total), 0) / 4);
    const plots = [used, (/** @type {Sample} */ sample) => sample.heap_free].map((size) => ({
      points: this.#moments.map(({ x, now }) => ({ x, y: size(now) / unit.size })),
      latest: format.bytes(size(latest)),
    }));
    this.#heap.show(plots, time, ` ${unit.name}`);
  }

  /**
   * @param {import("./time_chart.js").TimeAxis} time
   * @param {Sample} latest
   */
  #showPauses(time, latest) {
    const plots = ["partial", "full"].map((kind) => {
      const [count, millis] = [`${kind}_gc_count`, `${kind}_gc_time`];
      const points = this.#moments
        .filter(({ x, now, previous }) => x >= time.from && now[count] > previous[count])
        .map(({ x, now, previous }) => ({ x, y: pauseBetween(previous, now, kind) }));
      return {
        points,
        latest: latest[count] ? `${(latest[millis] / latest[count]).toFixed(1)} ms on average` : "none",
      };
    });
    this.#pauses.show(plots, time, " ms");
  }
}
