// The frames are buttons, of which the selected one is in the order of Tab. They are siblings, each placed by its own
// numbers, because a browser cannot nest elements as deep as a stack.
import { pathTo } from "./profile.js";
import { element, inDigitGroups, shareOf } from "./text.js";

/** @import { Frame, Profile } from "./profile.js" */

/** A browser lays out this many without a pause. */
const MOST_DRAWN = 5000;
/** Of the zoomed frame. This is under a pixel on most screens. */
const LEAST_DRAWN_SHARE = 1 / 2000;

/**
 * A narrow frame has room for a few letters, which should not be its package's.
 * @param {Frame} frame
 */
function shortName({ name, role }) {
  if (role === "line" || name === "...") return name;
  return name
    .split(".")
    .slice(role === "class" ? -1 : -2)
    .join(".");
}

/** @param {Frame[]} frames */
function widestOf(frames) {
  return frames.reduce((widest, frame) => (frame.total > widest.total ? frame : widest), frames[0]);
}

export class FlameGraph {
  element = element("div", "flame");
  /** Names the frame that is pointed at, or else the selected one. */
  details = element("p", "details");
  #profile;
  #selected;
  /** @type {Map<EventTarget | null, Frame>} */
  #frameOf = new Map();
  /** @type {Map<Frame, HTMLButtonElement>} */
  #buttonOf = new Map();

  /**
   * @param {Profile} profile
   * @param {(frame: Frame) => void} zoomTo
   */
  constructor(profile, zoomTo) {
    this.#profile = profile;
    this.#selected = profile.zoomed;
    this.element.setAttribute("role", "group");
    this.element.setAttribute("aria-label", `Flame graph of ${profile.data.measure}`);
    this.element.addEventListener("click", ({ target }) => {
      const frame = this.#frameOf.get(target);
      if (frame) zoomTo((this.#selected = frame));
    });
    this.element.addEventListener("keydown", (event) => this.#move(event));
    this.element.addEventListener("pointermove", ({ target }) => this.#describe(this.#frameOf.get(target)));
    this.element.addEventListener("pointerleave", () => this.#describe());
  }

  /** After a zoom. */
  draw() {
    const hadFocus = this.element.contains(document.activeElement);
    const { zoomed } = this.#profile;
    if (!this.#isInZoom(this.#selected)) this.#selected = zoomed;
    this.#frameOf.clear();
    this.#buttonOf.clear();
    this.element.replaceChildren();
    // A frame's callers are drawn too, and those of a deep stack might be all that there is room for.
    for (const frame of [...pathTo(zoomed).slice(-MOST_DRAWN), ...this.#widestUnder(zoomed)]) this.#buttonFor(frame);
    this.#select(this.#selected, hadFocus);
  }

  /** After a search. */
  highlight() {
    for (const [frame, button] of this.#buttonOf) button.classList.toggle("match", this.#profile.isMatch(frame));
  }

  /** @param {Frame} top */
  #widestUnder(top) {
    const found = [top];
    for (const { children } of found) {
      for (const child of children) if (child.total >= top.total * LEAST_DRAWN_SHARE) found.push(child);
    }
    // The sort is stable, so a caller stays before its callees.
    return found.sort((a, b) => b.total - a.total).slice(0, MOST_DRAWN);
  }

  /**
   * Whether it is the zoomed frame, a caller or a callee.
   * @param {Frame} frame
   */
  #isInZoom({ start, total }) {
    const { zoomed } = this.#profile;
    return start < zoomed.start + zoomed.total && zoomed.start < start + total;
  }

  /**
   * Draws the frame, unless it is drawn.
   * @param {Frame} frame
   */
  #buttonFor(frame) {
    const drawn = this.#buttonOf.get(frame);
    if (drawn) return drawn;
    const { zoomed } = this.#profile;
    const isCaller = frame.depth < zoomed.depth;
    const { start, total } = isCaller ? zoomed : frame;
    const button = element("button", frame.role, shortName(frame));
    button.classList.toggle("caller", isCaller);
    button.classList.toggle("match", this.#profile.isMatch(frame));
    button.title = this.#description(frame);
    button.tabIndex = -1;
    button.style.setProperty("--row", String(frame.depth));
    button.style.left = `${(100 * (start - zoomed.start)) / zoomed.total}%`;
    button.style.width = `${(100 * total) / zoomed.total}%`;
    const rows = this.#buttonOf.size === 0 ? 0 : Number(this.element.style.getPropertyValue("--rows"));
    if (frame.depth >= rows) this.element.style.setProperty("--rows", String(frame.depth + 1));
    this.element.append(button);
    this.#buttonOf.set(frame, button);
    this.#frameOf.set(button, frame);
    return button;
  }

  /** @param {Frame} frame */
  #description({ name, total }) {
    const { data } = this.#profile;
    return `${name}\n${inDigitGroups(total)} ${data.measure}, ${shareOf(total, data.total)}`;
  }

  #describe(frame = this.#selected) {
    this.details.textContent = this.#description(frame);
  }

  /**
   * @param {Frame} frame
   * @param {boolean} takesFocus
   */
  #select(frame, takesFocus) {
    this.#buttonFor(this.#selected).tabIndex = -1;
    const button = this.#buttonFor((this.#selected = frame));
    button.tabIndex = 0;
    if (takesFocus) button.focus();
    this.#describe();
  }

  /** @param {KeyboardEvent} event */
  #move(event) {
    const frame = this.#frameOf.get(event.target);
    if (!frame || event.altKey || event.ctrlKey || event.metaKey) return;
    const childrenInZoom = (/** @type {Frame} */ { children }) => children.filter((child) => this.#isInZoom(child));
    const siblings = frame.parent ? childrenInZoom(frame.parent) : [frame];
    /** @type {Record<string, Frame | null | undefined>} */
    const neighbours = {
      ArrowUp: frame.parent,
      ArrowDown: widestOf(childrenInZoom(frame)),
      ArrowLeft: siblings[siblings.indexOf(frame) - 1],
      ArrowRight: siblings[siblings.indexOf(frame) + 1],
    };
    if (!(event.key in neighbours)) return;
    event.preventDefault();
    this.#select(neighbours[event.key] ?? frame, true);
  }
}
