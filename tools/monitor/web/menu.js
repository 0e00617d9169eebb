// A drop-down menu that the mouse and the keyboard can both work.
import { button, make } from "./dom.js";

const WINDOW_MARGIN = 8;

/**
 * An item with `checked` is a switch, and choosing it leaves the menu open.
 * @typedef {{label: string, hint?: string, checked?: () => boolean, action: () => unknown}} MenuItem
 */

/**
 * @param {string} label
 * @param {MenuItem[][]} groups
 */
export function menu(label, groups) {
  const list = make("div", { role: "menu", "aria-label": label, hidden: "" });
  const opener = button(label, () => setOpen(list.hidden), { "aria-haspopup": "menu", "aria-expanded": "false" });
  const element = make("div", { class: "menu" }, opener, list);
  /** @type {HTMLElement[]} */
  const entries = [];

  /** @param {boolean} open */
  function setOpen(open) {
    list.hidden = !open;
    opener.ariaExpanded = String(open);
    if (!open) return;
    fitToWindow();
    entries[0].focus();
  }

  /** Under its button's right edge, if the window has the room. */
  function fitToWindow() {
    const { right, bottom } = opener.getBoundingClientRect();
    Object.assign(list.style, { top: `${bottom + 4}px`, maxHeight: `${innerHeight - bottom - 4 - WINDOW_MARGIN}px` });
    list.style.left = `${Math.max(right - list.offsetWidth, WINDOW_MARGIN)}px`;
  }

  function close() {
    opener.focus();
    setOpen(false);
  }

  /** @param {MenuItem} item */
  function entryFor(item) {
    const choose = () => {
      if (!item.checked) close();
      item.action();
      if (item.checked) entry.ariaChecked = String(item.checked());
    };
    const entry = button("", choose, { role: item.checked ? "menuitemcheckbox" : "menuitem", tabindex: "-1" });
    entry.ariaLabel = item.label;
    entry.append(make("span", {}, item.label), make("small", {}, item.hint ?? ""));
    if (item.hint) entry.setAttribute("aria-description", item.hint);
    if (item.checked) entry.ariaChecked = String(item.checked());
    entries.push(entry);
    return entry;
  }

  list.append(...groups.map((items) => make("div", { role: "group" }, ...items.map(entryFor))));
  element.addEventListener("keydown", (event) => {
    const at = entries.findIndex((entry) => entry === document.activeElement);
    const next = { ArrowDown: at + 1, ArrowUp: Math.max(at, 0) - 1, Home: 0, End: -1 }[event.key];
    if (event.key === "Escape") close();
    if (next === undefined) return;
    event.preventDefault();
    setOpen(true);
    entries.at(next % entries.length)?.focus();
  });
  element.addEventListener("focusout", ({ relatedTarget }) => {
    if (relatedTarget instanceof Node && !element.contains(relatedTarget)) setOpen(false);
  });
  document.addEventListener("pointerdown", ({ target }) => {
    if (target instanceof Node && !element.contains(target)) setOpen(false);
  });
  addEventListener("resize", () => list.hidden || fitToWindow());
  return element;
}
