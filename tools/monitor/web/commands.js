// The menus: every memory command, setting and report.
import { ask, command } from "./api.js";
import { prompt } from "./dialog.js";
import { button, liveControls } from "./dom.js";
import { menu } from "./menu.js";
import { download, perform, say } from "./messages.js";

/** @typedef {import("./menu.js").MenuItem} MenuItem */

const SETTINGS = [
  {
    name: "allowed-memory-percent",
    label: "Allowed memory (%)",
    hint: "How far the heap may grow past the live data after a full collection.",
  },
  {
    name: "collect-memory-percent",
    label: "Collect memory (%)",
    hint: "The share of the heap that is allocated between partial collections.",
  },
  {
    name: "overhead-percent-exit",
    label: "Overhead limit (%)",
    hint: "The share of time in collections past which the program gets an OutOfMemoryError.",
  },
];

let downloadsReports = false;

/**
 * @param {string} label
 * @param {string} hint
 * @param {...string} words what follows `peep mm PID`
 * @returns {MenuItem}
 */
function memoryCommand(label, hint, ...words) {
  return { label, hint, action: () => perform(label, ["mm", ...words]) };
}

/**
 * An item that first asks for one value.
 * @param {string} label
 * @param {string} hint
 * @param {string} verb
 * @param {import("./dialog.js").Field} field
 * @param {(value: string) => unknown} action
 * @returns {MenuItem}
 */
function asking(label, hint, verb, field, action) {
  const askThenAct = async () => {
    const values = await prompt(label, verb, [field]);
    if (values) action(values[0]);
  };
  return { label: `${label}…`, hint, action: askThenAct };
}

/**
 * @param {string} title
 * @param {string[]} words
 */
function report(title, words) {
  const text = command(words);
  if (downloadsReports) return say(title, text.then((all) => `Downloaded as ${download(title, all)}`));
  return say(title, text, { makeRoom: true });
}

/**
 * @param {string} label
 * @param {string} hint
 * @param {string} kind
 * @returns {MenuItem}
 */
function info(label, hint, kind) {
  return { label, hint, action: () => report(label, ["mm", "info", kind]) };
}

/** @param {string} text */
function splitNames(text) {
  return text.split(/[\s,]+/).filter(Boolean);
}

async function editSettings() {
  const slow = () => say("Settings", Promise.resolve("The VM is slow to answer. Try again when it runs."));
  const giveUp = new AbortController();
  const asked = ask(["mm", "info", "config"], { signal: giveUp.signal, onSlow: () => giveUp.abort() });
  const config = await asked.catch(() => void (giveUp.signal.aborted ? slow() : say("Settings", asked)));
  if (!config) return;
  const fields = SETTINGS.map(({ name, label, hint }) => ({
    label,
    hint,
    attributes: { type: "number", min: "0", value: String(config[name] ?? "") },
  }));
  const values = await prompt("Memory settings", "Apply", fields);
  for (const [i, value] of (values ?? []).entries()) {
    if (value && value !== fields[i].attributes.value) perform(SETTINGS[i].label, ["mm", "set", SETTINGS[i].name, value]);
  }
}

function memoryMenu() {
  const classField = { label: "Class", attributes: { required: "", placeholder: "com.example.Parser" } };
  return menu("Memory", [
    [
      memoryCommand("Partial collection", "Collect the young area", "collect", "partial"),
      memoryCommand("Full collection", "Collect and compact the whole heap", "collect", "full"),
      memoryCommand("Collect strings", "Drop dead interned strings", "collect", "strings"),
      memoryCommand("Collect classes", "Unload dead classes, and list them", "collect", "classes"),
    ],
    [
      memoryCommand("Check the heap", "Verify headers, references and cards", "check"),
      memoryCommand("Trim the heap", "Give trailing free pages back to the system", "trim"),
    ],
    [
      asking("Swap out a class", "Drop its translated code", "Swap out", classField, (name) =>
        perform(`Swap out ${name}`, ["mm", "swap-out", name]),
      ),
      memoryCommand("Swap out the coldest", "Drop the least used translated code", "swap-out", "--coldest"),
      memoryCommand("Swap out all", "Drop all translated code that is not running", "swap-out", "--all"),
    ],
    [
      memoryCommand("Lock", "Grow the heap instead of collecting", "lock"),
      memoryCommand("Unlock", "Undo one Lock", "unlock"),
    ],
  ]);
}

/** @param {Target} target */
function reportsMenu(target) {
  const classes = {
    label: "Classes",
    hint: "Their instances' contents are listed. Leave it empty for the summary alone.",
    attributes: { placeholder: "com.example.Session java.io.File" },
  };
  const areas = {
    label: "Areas",
    hint: "One or more, such as young or old.",
    attributes: { required: "", value: "young" },
  };
  const file = {
    label: "File",
    hint: `A new file on the program's machine. A relative name is in ${target.folder}.`,
    attributes: { required: "", value: `peep-${target.pid}.hprof` },
  };
  const toggle = () => (downloadsReports = !downloadsReports);
  return menu("Reports", [
    [{ label: "Download reports", hint: "Instead of showing them below", checked: () => downloadsReports, action: toggle }],
    [
      info("Areas", "The size of each part of memory", "areas"),
      info("Map", "The memory map, as text", "map"),
      info("Arrays", "The arrays in the heap", "arrays"),
      asking("Objects", "A summary, and chosen classes' instances", "Report", classes, (names) =>
        report("Objects", ["mm", "info", "objects", ...splitNames(names)]),
      ),
      asking("References", "What points into an area", "Report", areas, (names) =>
        report("References", ["mm", "info", "refs", ...splitNames(names)]),
      ),
      info("Classes", "The loaded classes", "classes"),
      info("Layouts", "Where each class keeps its fields", "layouts"),
      info("Modules", "Each class's translated code", "modules"),
      info("Module ages", "How long each class's code has been unused", "module-ages"),
      info("Configuration", "The heap's sizes and settings", "config"),
      info("Everything", "All of these in one", "all"),
    ],
    [
      { label: "Threads", hint: "Each thread's state, stack and locks", action: () => report("Threads", ["threads"]) },
      asking("Heap dump", "Write an HPROF file", "Write", file, (path) => perform("Heap dump", ["dump", path])),
    ],
  ]);
}

/** @param {Target} target */
export function commandMenus(target) {
  return liveControls(memoryMenu(), reportsMenu(target), button("Settings…", editSettings));
}
