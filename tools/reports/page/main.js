// Starts the sections, and keeps the search and the zooms in the history, for Back and for a reload.
import { Section } from "./section.js";

/** @typedef {{sought: string, zooms: Record<string, string[]>}} PageState */

const header = /** @type {HTMLElement} */ (document.querySelector("header"));
const searchBox = /** @type {HTMLInputElement} */ (header.querySelector("input"));
/** @type {Map<string, Section>} */
const sections = new Map();

function remember() {
  const zooms = Object.fromEntries([...sections].map(([name, section]) => [name, section.zoom]));
  try {
    history.replaceState({ sought: searchBox.value, zooms }, "");
  } catch {
    // A browser may refuse a burst of these. The next change makes up for it.
  }
}

/**
 * Changes every section, and keeps the one that is being read in its place while those above it grow or shrink.
 * @param {(section: Section) => void} change
 */
function changeAll(change) {
  const eyeLevel = header.offsetHeight + innerHeight / 4;
  const read = [...document.querySelectorAll("section")].find((box) => box.getBoundingClientRect().bottom > eyeLevel);
  const before = read?.getBoundingClientRect().top ?? 0;
  sections.forEach(change);
  scrollBy(0, (read?.getBoundingClientRect().top ?? 0) - before);
  remember();
}

function search() {
  changeAll((section) => section.search(searchBox.value));
}

/** @param {KeyboardEvent} event */
function backOut(event) {
  if (event.key !== "Escape") return;
  if (event.target === searchBox && searchBox.value !== "") {
    searchBox.value = "";
    search();
  } else {
    changeAll((section) => section.zoom.length > 0 && section.show([], searchBox.value));
  }
}

function measureHeader() {
  document.documentElement.style.setProperty("--header-height", `${header.offsetHeight + 8}px`);
}

/** @type {Partial<PageState>} */
const { sought = "", zooms = {} } = history.state ?? {};
searchBox.value = sought;
searchBox.hidden = false;
for (const place of document.querySelectorAll(".view")) {
  const name = place.parentElement?.id ?? "";
  const section = new Section(place, JSON.parse(place.querySelector("script")?.text ?? ""), remember);
  section.show(zooms[name] ?? [], sought);
  sections.set(name, section);
}
measureHeader();
new ResizeObserver(measureHeader).observe(header);
searchBox.addEventListener("input", search);
addEventListener("keydown", backOut);
// A link to a section is a step in the history too, and changes neither the search nor a zoom.
addEventListener("hashchange", remember);
