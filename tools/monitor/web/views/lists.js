// The monitoring lists: which classes, libraries and areas count.
import { button, choice, liveControls, make, setText } from "../dom.js";
import { perform } from "../messages.js";

const MODES = { skip: "Don't monitor", monitor: "Monitor" };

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

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const name = pattern.value.trim();
    const done = `${mode.selectedOptions[0].text} ${name}, from now on.`;
    if (await perform(title, ["lists", "add", kind, mode.value, name], done)) pattern.value = "";
  });

  /**
   * @param {ListEntry} entry
   * @param {boolean} isIgnored
   */
  function entryItem(entry, isIgnored) {
    const remove = () => {
      pattern.focus();
      perform(title, ["lists", "delete", kind, entry.pattern], `Deleted ${entry.pattern}.`);
    };
    const mark = (entry.monitor ? MODES.monitor : MODES.skip) + (isIgnored ? " (ignored)" : "");
    return make(
      "li",
      {},
      make("code", {}, entry.pattern),
      make("span", { class: entry.monitor ? "mark on" : "mark" }, mark),
      button("Delete", remove, { class: "small", "aria-label": `Delete ${entry.pattern}` }),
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
      const hasMonitored = entries.some((entry) => entry.monitor);
      setText(rule, describeRule(entries, title.toLowerCase()));
      entryList.replaceChildren(...entries.map((entry) => entryItem(entry, hasMonitored && !entry.monitor)));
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
