// A table of the rows that the zoom and the search leave, laid out as `peep show` prints it.
import { NONE } from "./profile.js";
import { element, inDigitGroups, shareOf } from "./text.js";

/** @import { Row, TableData, ViewData } from "./profile.js" */

/** In characters, as page.css has it. */
const LONGEST_UNBROKEN = 23;

/** @typedef {{cells: string[], amounts: number[]}} Sum */
/** @typedef {Sum & {parts: Sum[]}} Group */

/**
 * @param {number[]} sum
 * @param {number[]} more
 */
function addTo(sum, more) {
  more.forEach((amount, i) => (sum[i] = (sum[i] ?? 0) + amount));
  return sum;
}

/**
 * Equal ones stay in the order of their indices.
 * @template {Sum} Item
 * @param {Map<number, Item>} items
 */
function largestFirst(items) {
  return [...items].sort(([i, a], [j, b]) => b.amounts[0] - a.amounts[0] || i - j);
}

/**
 * @param {ViewData} view
 * @param {TableData} table
 * @param {Row[]} rows
 */
function groupsOf({ names }, table, rows) {
  const texts = (/** @type {number[]} */ cells) => cells.map((cell) => names[cell]);
  /** @type {Map<number, Sum>} */
  const parts = new Map();
  for (const [, index, ...amounts] of rows) {
    const part = parts.get(index) ?? { cells: index === NONE ? [] : texts(table.parts[index][1]), amounts: [] };
    addTo(part.amounts, amounts);
    parts.set(index, part);
  }
  /** @type {Map<number, Group>} */
  const groups = new Map();
  for (const [partIndex, part] of largestFirst(parts)) {
    const index = partIndex === NONE ? NONE : table.parts[partIndex][0];
    const cells = index === NONE ? ["(frames left out)"] : texts(table.groups[index]);
    const group = groups.get(index) ?? { cells, amounts: [], parts: [] };
    addTo(group.amounts, part.amounts);
    group.parts.push(part);
    groups.set(index, group);
  }
  return largestFirst(groups).map(([, group]) => group);
}

/**
 * The first of a list, and then one that sums the rest.
 * @template {Sum} Item
 * @param {Item[]} items
 * @param {number | null} limit
 * @returns {(Item | Group)[]}
 */
function upTo(items, limit) {
  if (limit === null || items.length <= limit) return items;
  const rest = sumOf(items.slice(limit), `(${inDigitGroups(items.length - limit)} more)`);
  // In a column that is in use.
  rest.cells.unshift(...Array(Math.max(0, items[limit - 1].cells.findIndex(Boolean))).fill(""));
  return [...items.slice(0, limit), rest];
}

/**
 * @param {Sum[]} items
 * @param {string} name
 * @returns {Group}
 */
function sumOf(items, name) {
  const amounts = items.reduce((sum, item) => addTo(sum, item.amounts), /** @type {number[]} */ ([]));
  return { cells: [name], amounts, parts: [] };
}

/**
 * The cells from "of which" on, for each row that a group takes.
 * @param {Sum[]} parts
 * @param {number | null} limit
 */
function partRows(parts, limit) {
  if (parts.length === 1) return [["", ...parts[0].cells]];
  const named = parts.filter(({ cells, amounts }) => amounts[0] > 0 && cells.some(Boolean));
  return named.length === 0 ? [[]] : upTo(named, limit).map((part) => [inDigitGroups(part.amounts[0]), ...part.cells]);
}

/**
 * The amount of `mean_age` is a sum in KiB, since only that adds up.
 * @param {TableData} table
 * @param {number[]} amounts
 */
function amountCells({ measures }, amounts) {
  const died = amounts[measures.indexOf("died_objects")];
  const mean = (/** @type {number} */ kib) => (died > 0 ? inDigitGroups(Math.floor((kib * 1024) / died)) : "");
  return amounts.map((amount, i) => (measures[i] === "mean_age" ? mean(amount) : inDigitGroups(amount)));
}

/**
 * @param {"th" | "td"} tag
 * @param {string} text
 * @param {boolean} isNumber
 */
function drawCell(tag, text, isNumber) {
  if (isNumber || text.length <= LONGEST_UNBROKEN) return element(tag, isNumber ? "number" : "", text);
  return element(tag, "long", ...text.split(/(?=\.)/).flatMap((piece) => [piece, element("wbr")]));
}

/**
 * @param {ViewData} view
 * @param {TableData} table
 * @param {Row[]} rows
 */
export function drawTable(view, table, rows) {
  if (rows.length === 0) return element("p", "", "No rows.");
  const groupHeadings = ["share", ...table.measures, ...table.groupHeadings];
  const headings = [...groupHeadings, "of which", ...table.partHeadings];
  const groups = groupsOf(view, table, rows);
  const lines = [...upTo(groups, view.groupLimit), sumOf(groups, "(total)")].flatMap(({ cells, amounts, parts }) => {
    const own = [shareOf(amounts[0], table.total), ...amountCells(table, amounts), ...cells];
    return partRows(parts, view.partLimit).map((part, i) => ({
      className: i > 0 ? "continued" : "",
      cells: [...groupHeadings.map((_, column) => (i === 0 && own[column]) || ""), ...part],
    }));
  });

  const columns = [...headings.keys()].filter((column) => lines.some(({ cells }) => cells[column]));
  const isNumber = (/** @type {number} */ column) => column <= table.measures.length || column === groupHeadings.length;
  if (matchMedia("(max-width: 640px)").matches) {
    // The further measures would push every name off the screen.
    const isFurther = (/** @type {number} */ column) => column > 1 && column <= table.measures.length;
    columns.sort((a, b) => Number(isFurther(a)) - Number(isFurther(b)));
  }
  const cellsOf = (/** @type {"th" | "td"} */ tag, /** @type {string[]} */ cells) =>
    columns.map((column) => drawCell(tag, cells[column] ?? "", isNumber(column)));
  const body = element("tbody", "", element("tr", "", ...cellsOf("th", headings)));
  for (const { className, cells } of lines) body.append(element("tr", className, ...cellsOf("td", cells)));
  return element("div", "scroll", element("table", "", body));
}
