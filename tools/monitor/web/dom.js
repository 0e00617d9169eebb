// Builds the page. A string only ever becomes a text node, so no name that a program chooses can become markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string)} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** @param {string} selector */
export function find(selector) {
  const element = document.querySelector(selector);
  if (!(element instanceof HTMLElement)) throw new Error(`the page has no ${selector}`);
  return element;
}

/**
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} action
 * @param {Record<string, string>} attributes
 */
export function button(label, action, attributes = {}) {
  const element = make("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", action);
  return element;
}

/**
 * Makes an action that ignores calls while it is under way, such as the second click of a double click.
 * @template {unknown[]} Arguments
 * @param {(...values: Arguments) => Promise<unknown>} action
 */
export function oneAtATime(action) {
  let isUnderWay = false;
  return async (/** @type {Arguments} */ ...values) => {
    if (isUnderWay) return;
    isUnderWay = true;
    await action(...values).finally(() => (isUnderWay = false));
  };
}

/** @param {Record<string, string>} labels by value */
export function choice(labels) {
  return make("select", {}, ...Object.entries(labels).map(([value, label]) => make("option", { value }, label)));
}

/**
 * @param {string} text
 * @param {...(Node | string)} control
 */
export function labelled(text, ...control) {
  return make("label", {}, make("span", {}, text), ...control);
}

/**
 * Leaves text that has not changed alone, which keeps a selection in it and spares the layout.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * A square of one of the theme's colours.
 * @param {string} colour
 */
export function swatch(colour) {
  const element = make("span", { class: "swatch" });
  element.style.background = `var(--${colour})`;
  return element;
}

/** Controls for things that need a running VM. They are disabled together when it ends. */
export function liveControls(/** @type {(Node | string)[]} */ ...children) {
  return make("fieldset", { class: "live" }, ...children);
}
