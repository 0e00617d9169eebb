// What the views of leaks and waste share: a list whose items open to show their details, and the mark.
import { button, make, setText } from "../dom.js";
import * as format from "../format.js";
import { perform } from "../messages.js";
import { session } from "../session.js";

export const ROWS = "20";
// The server asks less often if the heap takes long to search.
export const SEARCH_MILLIS = 2000;

/** @typedef {{key: string, name: string, figure: string, summary: string, details: () => Node[]}} Finding */

/** @param {BirthSite} site */
export function placeOf(site) {
  if (site.unrecorded) return "before sites were recorded";
  const line = (site.file ?? "Unknown Source") + (typeof site.line === "number" ? `:${site.line}` : "");
  return site.method ? `at ${site.method}(${line})` : "outside the monitored code";
}

/** @param {BirthSite} site */
export function describeSite(site) {
  const amount = `${format.bytes(site.bytes)} in ${format.counted(site.count, site.area ? `${site.area} block` : "object")}`;
  const inMemory = site.area === "mapped" ? "cached" : "resident";
  const resident = site.resident_bytes === undefined ? "" : `, ${format.bytes(site.resident_bytes)} ${inMemory}`;
  const callers = site.callers?.length ? `, called by ${site.callers.join(" < ")}` : "";
  const shared = site.callers_bytes ?? site.bytes;
  const share = shared < site.bytes ? ` (for ${Math.floor((100 * shared) / site.bytes)}%)` : "";
  return `${amount}${resident}, ${placeOf(site)}${site.via ? ` via ${site.via}` : ""}${callers}${share}`;
}

/** @param {HeapObject} object */
export function describeObject(object) {
  const name = object.length === undefined ? object.class : object.class.replace("[]", `[${object.length}]`);
  return [name, object.name, object.text === undefined ? "" : `"${object.text}"`].filter(Boolean).join(" ");
}

/**
 * @param {string} heading
 * @param {string[]} lines
 */
export function detailList(heading, lines) {
  return lines.length === 0
    ? []
    : [make("h3", {}, heading), make("ul", {}, ...lines.map((line) => make("li", {}, line)))];
}

/** An item keeps its element from one answer to the next, and with it the focus and whether it is open. */
export class FindingList {
  element = make("div", { class: "findings" });
  /** @type {Map<string, HTMLDetailsElement>} */
  #items = new Map();

  /** @param {Finding[]} findings */
  show(findings) {
    const before = this.#items;
    const focused = document.activeElement;
    this.#items = new Map(findings.map((each) => [each.key, before.get(each.key) ?? newItem()]));
    for (const finding of findings) {
      const item = /** @type {HTMLDetailsElement} */ (this.#items.get(finding.key));
      const [summary, body] = item.children;
      for (const [i, text] of [finding.name, finding.figure, finding.summary].entries())
        setText(summary.children[i], text);
      const fresh = make("div", {}, ...finding.details());
      if (!fresh.isEqualNode(body)) body.replaceWith(fresh);
    }
    const items = [...this.#items.values()];
    if (items.length === before.size && items.every((item, i) => this.element.children[i] === item)) return;
    this.element.replaceChildren(...items);
    if (focused instanceof HTMLElement && this.element.contains(focused)) focused.focus({ preventScroll: true });
  }
}

function newItem() {
  const summary = make("summary", {}, make("bdi"), make("strong"), make("small"));
  return make("details", { class: "card" }, summary, make("div"));
}

/** The mark is the VM's, so it may have been set or cleared from elsewhere. */
export class MarkControls {
  #sinceMark = make("input", { type: "checkbox", disabled: "" });
  #clear = button("Clear mark", () => this.#send("Clear mark", false), { disabled: "" });
  elements = [
    button("Mark", () => this.#send("Mark", true), { class: "primary", title: "Record birth sites from now on" }),
    this.#clear,
    make("label", {}, this.#sinceMark, " Only since the mark"),
  ];

  constructor() {
    this.#sinceMark.addEventListener("change", () => session.refresh());
  }

  /** @param {string} request */
  words(request) {
    return [request, ROWS, ...(this.#sinceMark.checked ? ["since-any-mark"] : [])];
  }

  /** @param {GraphAnswer} answer */
  show(answer) {
    this.#clear.disabled = this.#sinceMark.disabled = answer.mark_millis === null;
    if (answer.mark_millis === null) this.#sinceMark.checked = false;
  }

  /**
   * @param {string} title
   * @param {boolean} sets
   */
  #send(title, sets) {
    return perform(title, sets ? ["mark"] : ["mark", "clear"], (reply) => {
      this.#sinceMark.checked = sets;
      return reply;
    });
  }
}

/** @param {GraphAnswer} answer */
export function scopeOf(answer) {
  return answer.since_mark ? `, born in the ${format.duration(answer.mark_millis ?? 0)} since the mark` : "";
}
