// The table of every counter.
import { make, setText } from "../dom.js";
import * as format from "../format.js";

/** @typedef {(value: number) => string} Unit */

/** @type {Record<string, Unit>} */
const UNITS = {
  count: format.count,
  ms: (value) => `${format.count(value)} ms`,
  s: (value) => `${value.toFixed(3)} s`,
  bytes: (value) => `${format.count(value)} B`,
  words: (value) => format.counted(value, "word"),
  date: (value) => new Date(value).toLocaleString("sv-SE"),
};

/** @type {Record<string, [name: string, meaning: string, unit: string][]>} */
const GROUPS = {
  Time: [
    ["wall_time", "Time of this sample", "date"],
    ["wait_time", "Idle: no thread could run", "ms"],
    ["timeNonGCUser", "User CPU outside collections", "s"],
    ["timeNonGCSystem", "System CPU outside collections", "s"],
    ["timeGCUser", "User CPU in collections", "s"],
    ["timeGCSystem", "System CPU in collections", "s"],
  ],
  Collections: [
    ["partial_gc_count", "Partial collections", "count"],
    ["full_gc_count", "Full collections", "count"],
    ["gc_time", "Time in collections", "ms"],
    ["partial_gc_time", "Time in partial ones", "ms"],
    ["full_gc_time", "Time in full ones", "ms"],
    ["last_gc_time", "Latest pause", "ms"],
    ["max_partgc_time", "Longest partial pause", "ms"],
    ["max_fullgc_time", "Longest full pause", "ms"],
    ["bytes_last_freed", "Freed by the latest", "bytes"],
    ["bytes_total_freed", "Freed in all", "bytes"],
  ],
  Heap: [
    ["heap_total", "Size", "bytes"],
    ["heap_free", "Free", "bytes"],
    ["sizeAllocation", "Young allocation area", "bytes"],
    ["sizeAllocationFree", "Free in that area", "bytes"],
    ["sizeHeapFreeLastGC", "Free after the last collection", "bytes"],
    ["sizeHeapFreeLastFullGC", "Free after the last full one", "bytes"],
    ["bytes_total_allocated", "Allocated in all", "bytes"],
    ["objects_total_allocated", "Objects allocated", "count"],
  ],
  Threads: [
    ["threadsTotal", "Alive", "count"],
    ["threads_allocated", "Thread objects made", "count"],
    ["thread_switch_count", "Switches", "count"],
    ["contended_monitor_count", "Monitor entries that blocked", "count"],
    ["monitors_allocated", "Real monitors made", "count"],
    ["stacks_allocated", "Stacks allocated", "count"],
    ["max_stack_size", "Largest stack", "words"],
  ],
  Code: [
    ["throw_count", "Exceptions thrown", "count"],
    ["branch_count", "Backward branches taken", "count"],
    ["first_count_stat", "Divider, always 0", "count"],
  ],
  "Set by the program": Array.from({ length: 8 }, (_, i) => [`userCounters[${i}]`, `User counter ${i}`, "count"]),
};

export class CounterTables {
  element = make("div", { class: "counters" });
  /** @type {{name: string, unit: Unit, cell: HTMLElement}[]} */
  #cells = [];

  /** @param {Sample} sample */
  show(sample) {
    /** @type {Record<string, number>} */
    const values = { ...sample };
    for (const [i, value] of (sample.userCounters ?? []).entries()) values[`userCounters[${i}]`] = value;
    if (this.#cells.length === 0) this.#build(values);
    for (const { name, unit, cell } of this.#cells) setText(cell, unit(values[name]));
  }

  /** @param {Record<string, number>} values a recording lacks some */
  #build(values) {
    for (const [title, counters] of Object.entries(GROUPS)) {
      const body = make("tbody");
      for (const [name, meaning, unit] of counters.filter(([name]) => name in values)) {
        const cell = make("td", { class: "number", "data-counter": name });
        body.append(make("tr", {}, make("th", { scope: "row" }, meaning, make("code", {}, name)), cell));
        this.#cells.push({ name, unit: UNITS[unit], cell });
      }
      if (body.hasChildNodes()) {
        this.element.append(make("section", { class: "card" }, make("h2", {}, title), make("table", {}, body)));
      }
    }
  }
}
