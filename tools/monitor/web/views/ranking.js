// A histogram as a table: a row for each class or method, the largest on top.
import { button, make, setText } from "../dom.js";
import * as format from "../format.js";

const MAX_ROWS = 100;
const UNMONITORED = "(unmonitored)";

/** @typedef {{title: string, field: "count" | "bytes" | "nanos" | "growth", format: (value: number) => string}} Column */

/**
 * Splits a name into its package, which is shown faintly, and the rest.
 * @param {string} name
 * @param {boolean} isMethod
 */
function splitPackage(name, isMethod) {
  const parts = name.split(".");
  const rest = parts.splice(isMethod ? -2 : -1).join(".");
  return [parts.map((part) => `${part}.`).join(""), rest];
}

export class Ranking {
  #filter = make("input", { type: "search", placeholder: "Filter by name", "aria-label": "Filter by name" });
  #summary = make("span", { class: "summary" });
  #body = make("tbody");
  #whenEmpty = "Waiting for the VM…";
  #footer = make("p", { class: "footer" }, this.#whenEmpty);
  /** @type {Row[]} */
  #rows = [];
  #subject;
  #columns;
  #order;
  #headers;

  /**
   * @param {"Class" | "Method"} subject
   * @param {Column[]} columns the first gives the order, until the user picks another
   * @param {HTMLElement} controls
   */
  constructor(subject, columns, controls) {
    this.#subject = subject;
    this.#columns = columns;
    this.#order = columns[0];
    this.#headers = columns.map((column) => {
      const sort = button(column.title, () => this.#sortBy(column), { title: "Sort by this column" });
      return make("th", { scope: "col", class: "number" }, sort);
    });
    const head = make(
      "tr",
      {},
      make("th", { scope: "col" }, subject),
      make("th", { scope: "col", class: "bar" }),
      make("th", { scope: "col", class: "number share" }, "Share"),
      ...this.#headers,
    );
    this.#headers[0].ariaSort = "descending";
    this.#filter.addEventListener("input", () => this.#draw());
    this.element = make(
      "div",
      { class: "ranking" },
      make("div", { class: "toolbar" }, controls, this.#filter, this.#summary),
      make("div", { class: "card" }, make("table", {}, make("thead", {}, head), this.#body), this.#footer),
    );
  }

  /**
   * @param {Row[]} rows
   * @param {(total: (field: Column["field"]) => number) => string} summarise
   * @param {string} whenEmpty
   */
  show(rows, summarise, whenEmpty) {
    this.#whenEmpty = whenEmpty;
    this.#rows = this.#subject === "Class" ? rows.map((row) => ({ ...row, name: format.className(row.name) })) : rows;
    setText(
      this.#summary,
      summarise((field) => rows.reduce((sum, row) => sum + (row[field] ?? 0), 0)),
    );
    this.#draw();
  }

  /** @param {Column} column */
  #sortBy(column) {
    this.#order = column;
    for (const [i, header] of this.#headers.entries())
      header.ariaSort = this.#columns[i] === column ? "descending" : null;
    this.#draw();
  }

  #draw() {
    const size = (/** @type {Row} */ row) => row[this.#order.field] ?? 0;
    const wanted = this.#filter.value.trim().toLowerCase();
    const matching = this.#rows.filter((row) => row.name.toLowerCase().includes(wanted));
    // A leaking class gains as many objects as the JDK's that it holds, and is the one to name.
    const isOwn = (/** @type {Row} */ row) => Number(row.monitored ?? false);
    matching.sort((a, b) => size(b) - size(a) || isOwn(b) - isOwn(a) || (a.name < b.name ? -1 : 1));
    const shown = matching.slice(0, MAX_ROWS);
    const total = this.#rows.reduce((sum, row) => sum + Math.max(size(row), 0), 0);
    while (this.#body.rows.length > shown.length) this.#body.deleteRow(-1);
    for (const [i, row] of shown.entries()) {
      const part = Math.max(size(row), 0);
      this.#fill(this.#body.rows[i] ?? this.#addRow(), row, part / Math.max(size(shown[0]), 1), part / (total || 1));
    }
    const rest = matching.length - shown.length;
    const nothing = this.#rows.length === 0 ? this.#whenEmpty : "No name matches the filter.";
    setText(
      this.#footer,
      rest > 0 ? `And ${format.count(rest)} more, which the filter can find.` : shown[0] ? "" : nothing,
    );
  }

  #addRow() {
    return this.#body.appendChild(
      make(
        "tr",
        {},
        make("th", { scope: "row" }, make("bdi", {}, make("span", { class: "package" }), make("span"))),
        make("td", { class: "bar" }, make("div")),
        make("td", { class: "number share" }),
        ...this.#columns.map(() => make("td", { class: "number" })),
      ),
    );
  }

  /**
   * @param {HTMLTableRowElement} line
   * @param {Row} row
   * @param {number} length of the bar, from 0 to 1
   * @param {number} share from 0 to 1
   */
  #fill(line, row, length, share) {
    const [name, bar, shareCell, ...figures] = line.cells;
    const spans = name.querySelectorAll("span");
    for (const [i, text] of splitPackage(row.name, this.#subject === "Method").entries()) setText(spans[i], text);
    name.title = row.name === UNMONITORED ? "No monitored method was on the stack" : row.name;
    /** @type {HTMLElement} */ (bar.firstChild).style.width = `${100 * length}%`;
    setText(shareCell, format.percent(100 * share));
    for (const [i, column] of this.#columns.entries()) setText(figures[i], column.format(row[column.field] ?? 0));
  }
}
