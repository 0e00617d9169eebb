// Light and dark. The page follows the system until the user chooses.
import { find } from "./dom.js";

const root = document.documentElement;
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
/** @type {(() => void)[]} */
const listeners = [];
/** @type {Map<string, string>} */
const colours = new Map();

/**
 * A colour of theme.css, for drawing on a canvas.
 * @param {string} name
 */
export function colour(name) {
  const value = colours.get(name) ?? getComputedStyle(root).getPropertyValue(`--${name}`).trim();
  colours.set(name, value);
  return value;
}

/** @param {() => void} listener */
export function onThemeChange(listener) {
  listeners.push(listener);
}

/** @param {boolean} dark */
function apply(dark) {
  root.dataset.theme = dark ? "dark" : "light";
  find("#theme").textContent = dark ? "Light" : "Dark";
  find("#theme").title = `Change to ${dark ? "light" : "dark"} colours`;
  colours.clear();
  for (const listener of listeners) listener();
}

export function startTheme() {
  const chosen = sessionStorage.getItem("theme");
  apply(chosen ? chosen === "dark" : systemIsDark.matches);
  systemIsDark.addEventListener("change", () => {
    if (!sessionStorage.getItem("theme")) apply(systemIsDark.matches);
  });
  find("#theme").addEventListener("click", () => {
    const dark = root.dataset.theme !== "dark";
    sessionStorage.setItem("theme", dark ? "dark" : "light");
    apply(dark);
  });
}
