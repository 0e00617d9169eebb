// The monitoring lists: which classes, libraries and areas count.
import { button, choice, liveControls, make, oneAtATime, setText } from "../dom.js";
import { perform } from "../messages.js";

const MODES = { skip: "Don't monitor", monitor: "Monitor" };
const AREAS_OF_BIRTH = ["young", "off-heap"];

/** For a view that counts what is allocated in one area. */
export function exclusionNote() {
  const area = make("code");
  const link = make("a", { href: "#lists" }, "monitoring lists");
  const words = ["The ", link, " exclude everything here: it is all allocated in ", area, ", which is not monitored."];
  const element = make("p", { class: "note", role: "status", hidden: "" }, ...words);
  return {
    element,
    /** @param {string | null} excludedArea */
    show(excludedArea) {
      element.hidden = excludedArea === null;
      setText(area, excludedArea ?? "");
    },
  };
}

/**
 * Why an entry does not do what it seems to, or nothing.
 * @param {ListEntry} entry
 */
function describeDoubt({ kind, pattern, matches, similar }) {
  if (kind === "area") {
    if (AREAS_OF_BIRTH.includes(pattern)) return "";
    return `Nothing that counts is allocated in ${pattern}: objects start in young, and blocks in off-heap.`;
  }
  if (matches) return "";
  const advice = kind === "library" ? "Pick one of the open libraries." : "Give a class, with its package.";
  return `Nothing that is loaded matches ${pattern}. ${similar.length > 0 ? `Did you mean ${similar.join(" or ")}?` : advice}`;
}

/**
 * @param {ListEntry} entry
 * @param {ListEntry[]} all
 */
function isIgnored(entry, all) {
  return !entry.monitor && all.some((other) => other.kind === entry.kind && other.monitor);
}

/**
 * An entry that is added goes to the end.
 * @param {Lists} lists
 */
function describeAddition({ entries }) {
  const entry = entries[entries.length - 1];
  const doubt = describeDoubt(entry);
  if (doubt) return `Added. ${doubt}`;
  if (isIgnored(entry, entries)) return "Added, but ignored while this list has an entry marked Monitor.";
  return `${entry.monitor ? MODES.monitor : MODES.skip} ${entry.pattern}, from now on.`;
}

/**
 * @param {ListEntry[]} entries of one kind
 * @param {string} plural
 */
function describeRule(entries, plural) {
  if (entries.some((entry) => entry.monitor)) return `Only the ${plural} marked Monitor count.`;
  return entries.length > 0 ? `All ${plural} count but these.` : `All ${plural} count.`;
}

/**
 * @param {string} kind the VM's name for it
 * @param {string} title
 * @param {string} example
 * @param {string} [offerTitle] for the names that can be picked
 */
function list(kind, title, example, offerTitle) {
  const rule = make("p", { class: "rule" });
  const entryList = make("ul", { class: "entries" });
  const offers = make("div", { class: "offers" });
  const pattern = make("input", {
    required: "",
    spellcheck: "false",
    placeholder: example,
    "aria-label": "Name or pattern",
  });
  const mode = choice(MODES);
  mode.ariaLabel = "Whether to monitor it";
  const form = make("form", { class: "toolbar" }, pattern, mode, make("button", { class: "primary" }, "Add"));
  const controls = liveControls(entryList, form);
  if (offerTitle) controls.append(make("h3", {}, offerTitle), offers);
  let shown = "";

  const add = oneAtATime(async () => {
    const words = ["lists", "add", kind, mode.value, pattern.value.trim()];
    if (await perform(title, words, (reply) => describeAddition(JSON.parse(reply)))) pattern.value = "";
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    add();
  });

  /**
   * @param {ListEntry} entry
   * @param {ListEntry[]} all
   */
  function entryItem(entry, all) {
    /** @param {MouseEvent} click the second of a double click may land on the next entry */
    const remove = (click) => {
      if (click.detail > 1) return;
      pattern.focus();
      perform(title, ["lists", "delete", kind, entry.pattern], `Deleted ${entry.pattern}.`);
    };
    const mark = (entry.monitor ? MODES.monitor : MODES.skip) + (isIgnored(entry, all) ? " (ignored)" : "");
    return make(
      "li",
      {},
      make("code", {}, entry.pattern),
      make("span", { class: entry.monitor ? "mark on" : "mark" }, mark),
      button("Delete", remove, { class: "small", "aria-label": `Delete ${entry.pattern}` }),
      make("p", { class: "note" }, describeDoubt(entry)),
    );
  }

  /** @param {string} name */
  function offer(name) {
    const pick = () => {
      pattern.value = name;
      mode.focus();
    };
    return button(name, pick, { class: "small" });
  }

  return {
    element: make("section", { class: "card", "aria-label": title }, make("h2", {}, title), rule, controls),
    /**
     * @param {ListEntry[]} all
     * @param {string[]} names
     */
    show(all, names) {
      const entries = all.filter((entry) => entry.kind === kind);
      // Building them again would take the keyboard's focus away.
      const wanted = JSON.stringify([entries, names]);
      if (wanted === shown) return;
      shown = wanted;
      setText(rule, describeRule(entries, title.toLowerCase()));
      entryList.replaceChildren(...entries.map((entry) => entryItem(entry, entries)));
      offers.replaceChildren(...names.map(offer));
    },
  };
}

/** @returns {View} */
export function listsView() {
  const classes = list("class", "Classes", "app.Cache or com.example.*");
  const libraries = list("library", "Libraries", "app.jar, java.base or jdk", "Open libraries, to pick from");
  const areas = list("area", "Areas", "young", "Current areas, to pick from");
  return {
    id: "lists",
    title: "Monitoring lists",
    about:
      "What counts in Allocation by method and the trace. What unmonitored code allocates is charged to its nearest " +
      "monitored caller.",
    element: make("div", { class: "lists" }, classes.element, libraries.element, areas.element),
    poll: {
      words: ["lists"],
      millis: 2000,
      /** @param {Lists} lists */
      show(lists) {
        classes.show(lists.entries, []);
        libraries.show(lists.entries, lists.libraries);
        areas.show(lists.entries, lists.areas);
      },
    },
  };
}
