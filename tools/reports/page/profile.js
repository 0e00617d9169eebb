// A view's frames and rows, and which of them a zoom and a search leave.

/**
 * What page_data.cpp writes. A cell or a frame's name is an index in `names`.
 * @typedef {object} ViewData
 * @property {string} measure
 * @property {number} total
 * @property {string[]} names
 * @property {[parent: number, name: number, role: number, total: number][]} frames Depth first, numbered from 1.
 * @property {number} omittedFrames The narrowest of a large graph.
 * @property {TableData[]} tables
 * @property {number | null} groupLimit
 * @property {number | null} partLimit
 */

/**
 * @typedef {object} TableData
 * @property {string} title
 * @property {string[]} measures
 * @property {number} total Of the first measure.
 * @property {string[]} groupHeadings
 * @property {string[]} partHeadings
 * @property {number[][]} groups The cells of each.
 * @property {[group: number, cells: number[]][]} parts
 * @property {Row[]} rows
 */

/**
 * What lies in omitted frames is in two rows: one with the nearest frame and no part, and one with its part and no frame.
 * @typedef {[frame: number, part: number, ...amounts: number[]]} Row
 */

/**
 * @typedef {object} Frame
 * @property {number} index
 * @property {string} name
 * @property {string} role
 * @property {number} total
 * @property {number} start The total of all that lies to its left.
 * @property {number} depth
 * @property {Frame | null} parent
 * @property {Frame[]} children Those with any width.
 */

export const NONE = -1;
/** In the order of CallTree::Role. */
export const ROLES = ["monitored", "line", "unmonitored", "class"];

/**
 * From the root to the frame itself.
 * @param {Frame} frame
 */
export function pathTo(frame) {
  const path = [frame];
  while (frame.parent) path.push((frame = frame.parent));
  return path.reverse();
}

/** @param {Row[]} rows */
export function totalOf(rows) {
  return rows.reduce((sum, row) => sum + row[2], 0);
}

export class Profile {
  /** In lower case. */
  #sought = "";

  /** @param {ViewData} data */
  constructor(data) {
    this.data = data;
    /** @type {Frame} */
    this.root = {
      index: 0,
      name: "all",
      role: "unmonitored",
      total: data.total,
      start: 0,
      depth: 0,
      parent: null,
      children: [],
    };
    this.frames = [this.root];
    this.zoomed = this.root;
    for (const [parentIndex, name, role, total] of data.frames) {
      const parent = this.frames[parentIndex];
      const before = parent.children.at(-1);
      const frame = {
        index: this.frames.length,
        name: data.names[name],
        role: ROLES[role],
        total,
        start: before ? before.start + before.total : parent.start,
        depth: parent.depth + 1,
        parent,
        children: [],
      };
      this.frames.push(frame);
      if (total > 0) parent.children.push(frame);
    }
  }

  /** @param {string} text */
  search(text) {
    this.#sought = text.trim().toLowerCase();
  }

  get isSearching() {
    return this.#sought !== "";
  }

  /** @param {Frame} frame */
  isMatch(frame) {
    return frame !== this.root && this.#isSought(frame.name);
  }

  /**
   * Goes as far as the names lead, since the report may have been written again.
   * @param {string[]} names Of the frames below the root.
   */
  zoomAlong(names) {
    this.zoomed = this.root;
    for (const name of names) {
      const next = this.zoomed.children.find((child) => child.name === name);
      if (!next) return;
      this.zoomed = next;
    }
  }

  /**
   * The rows under the zoomed frame whose stack has a match.
   * @param {TableData} table
   */
  chosenRows(table) {
    const isInZoom = this.#atOrUnder((frame) => frame === this.zoomed);
    const isFound = this.#atOrUnder((frame) => !this.isSearching || this.isMatch(frame));
    const placed = table.rows.filter(([frame]) => frame !== NONE && isInZoom[frame] && isFound[frame]);
    if (this.zoomed !== this.root) return placed;

    // Either copy of what was omitted can miss some matches, and neither has a false one.
    const byFrame = placed.filter(([, part]) => part === NONE);
    const byPart = table.rows.filter(([frame, part]) => frame === NONE && this.#isPartChosen(table, part));
    return placed.filter(([, part]) => part !== NONE).concat(totalOf(byFrame) > totalOf(byPart) ? byFrame : byPart);
  }

  /** @param {string} name */
  #isSought(name) {
    return this.isSearching && name.toLowerCase().includes(this.#sought);
  }

  /**
   * @param {TableData} table
   * @param {number} part
   */
  #isPartChosen(table, part) {
    if (!this.isSearching) return true;
    const [group, cells] = table.parts[part];
    const framed = cells.filter((_, column) => ["class", "via"].includes(table.partHeadings[column]));
    return [...table.groups[group], ...framed].some((name) => this.#isSought(this.data.names[name]));
  }

  /**
   * For each frame, whether it or a caller passes the test.
   * @param {(frame: Frame) => boolean} test
   */
  #atOrUnder(test) {
    /** @type {boolean[]} */
    const passes = [];
    for (const frame of this.frames) passes.push((frame.parent !== null && passes[frame.parent.index]) || test(frame));
    return passes;
  }
}
