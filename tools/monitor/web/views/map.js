// The memory map: the heap, what lies outside it, and a bar chart that is also the key.
import { ask } from "../api.js";
import { button, labelled, liveControls, make, setText, swatch } from "../dom.js";
import * as format from "../format.js";
import { perform, say } from "../messages.js";
import { session } from "../session.js";
import { CellGrid } from "./cell_grid.js";
import { PAGE_KINDS } from "./page_kinds.js";

const POLL_MILLIS = 140;

/** @param {{kind: string, area: string, name?: string}} page */
function describePlace({ kind, area, name }) {
  return `Area: ${area}. Use: ${(PAGE_KINDS[kind]?.label ?? kind).toLowerCase()}${name ? `, ${name}` : ""}.`;
}

/** @param {PageContents} page */
function describePage(page) {
  const lines = [...page.classes]
    .sort((a, b) => b.bytes - a.bytes)
    .map((each) => {
      const [objects, size] = [format.counted(each.count, "object ", "objects"), format.count(each.bytes)];
      return `${objects.padStart(12)} ${size.padStart(9)} B  ${format.className(each.class)}`;
    });
  const isEmpty = lines.length === 0 && PAGE_KINDS[page.kind]?.inHeap;
  return [describePlace(page) + (isEmpty ? " No objects are on it." : ""), ...lines].join("\n");
}

/**
 * The bars of one grid's kinds, scaled to the largest.
 * @param {string} title
 * @param {boolean} inHeap
 */
function barChart(title, inHeap) {
  const bars = Object.entries(PAGE_KINDS)
    .filter(([, kind]) => Boolean(kind.inHeap) === inHeap)
    .map(([name, { label, about }]) => {
      const [size, pages, bar] = [make("strong"), make("small", { class: "pages" }), make("div")];
      bar.style.background = `var(--${name})`;
      const parts = [make("span", {}, swatch(name), label), size, make("div", { class: "track" }, bar), pages];
      if (about) parts.push(make("small", { class: "about" }, about));
      const element = make("li", { "data-kind": name, title: about }, ...parts);
      return { name, size, pages, bar, element };
    });
  return {
    element: make("ul", { class: "key", "aria-label": title }, ...bars.map((each) => each.element)),
    /** @param {MemoryMap} map */
    show({ runs, page_bytes }) {
      const totals = bars.map(({ name }) => runs.reduce((sum, run) => sum + (run.kind === name ? run.pages : 0), 0));
      for (const [i, { size, pages, bar }] of bars.entries()) {
        setText(size, format.bytes(totals[i] * page_bytes));
        setText(pages, format.counted(totals[i], "page"));
        bar.style.width = `${(100 * totals[i]) / Math.max(...totals, 1)}%`;
      }
    },
  };
}

/** @returns {View} */
export function mapView() {
  let pageBytes = 0;

  /** @type {ConstructorParameters<typeof CellGrid>[1]} */
  function identify(run, page, pagesPerCell) {
    (PAGE_KINDS[run.kind]?.inHeap ? outside : heap).clearChoice();
    if (run.address === 0) {
      const note = "These pages are scattered, so the map shows only how many there are.";
      say(PAGE_KINDS[run.kind]?.label ?? run.kind, Promise.resolve(`${describePlace(run)} ${note}`));
      return;
    }
    const address = run.address + page * pageBytes;
    const title = `Page ${format.address(address)}${pagesPerCell > 1 ? ", the first of its cell" : ""}`;
    if (session.isOver) {
      say(title, Promise.resolve(`${describePlace(run)} ${session.ending} What was on the page cannot be listed.`));
      return;
    }
    /** @param {PageContents} now */
    const change = (now) => {
      if (session.paused) return "The picture is paused, and the program is not: this is the page as it is now. ";
      return now.kind === run.kind ? "" : "It has changed since the picture was drawn. ";
    };
    say(
      title,
      ask(["page", String(address)]).then((now) => change(now) + describePage(now)),
    );
  }

  const heap = new CellGrid("Java heap", identify);
  const outside = new CellGrid("Outside the heap", identify);
  const keys = [barChart("Pages of the heap", true), barChart("Pages outside the heap", false)];
  const cellSize = make("input", { type: "range", min: "2", max: "32", value: "8" });
  const cellSizeText = make("span", { class: "cell-size", "aria-hidden": "true" });
  const fit = make("input", { type: "checkbox", checked: "" });

  function rescale() {
    cellSizeText.textContent = `${cellSize.value} px`;
    for (const grid of [heap, outside]) grid.setScale(cellSize.valueAsNumber, fit.checked);
  }
  for (const input of [cellSize, fit]) input.addEventListener("input", rescale);
  rescale();

  const toolbar = make(
    "div",
    { class: "toolbar" },
    liveControls(
      button("Partial collection", () => perform("Partial collection", ["mm", "collect", "partial"])),
      button("Full collection", () => perform("Full collection", ["mm", "collect", "full"])),
    ),
    labelled("Cell size", cellSize, cellSizeText),
    make("label", { title: "Otherwise a cell is always one page, and the map scrolls" }, fit, "Fit to the window"),
  );
  const key = make("section", { class: "card keys", "aria-label": "Key" }, ...keys.map((each) => each.element));
  return {
    id: "map",
    title: "Memory map",
    about: "New objects fill the heap in order; a collection slides the survivors back. Click a cell to look inside.",
    element: make("div", { class: "map" }, toolbar, heap.element, outside.element, key),
    poll: {
      words: ["map"],
      millis: POLL_MILLIS,
      /** @param {MemoryMap} map */
      show(map) {
        pageBytes = map.page_bytes;
        const runs = map.runs.filter((run) => run.pages > 0);
        heap.show(
          runs.filter((run) => PAGE_KINDS[run.kind]?.inHeap),
          pageBytes,
        );
        outside.show(
          runs.filter((run) => !PAGE_KINDS[run.kind]?.inHeap),
          pageBytes,
        );
        for (const each of keys) each.show(map);
      },
    },
  };
}
