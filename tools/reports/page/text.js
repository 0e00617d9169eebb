// Elements and numbers. A name from a report only ever becomes a text node or an attribute's value.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function element(tag, className = "", ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** As in the rest of the page, whatever the browser's language. */
export const inDigitGroups = new Intl.NumberFormat("en-US").format;

/**
 * @param {number} part
 * @param {number} whole
 */
export function shareOf(part, whole) {
  return whole === 0 ? "" : `${((100 * part) / whole).toFixed(1)}%`;
}
