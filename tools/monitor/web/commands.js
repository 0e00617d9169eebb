// The menus: every memory command, setting and report.
import { ask, command, readFreeNames } from "./api.js";
import { prompt } from "./dialog.js";
import { button, liveControls, oneAtATime } from "./dom.js";
import { menu } from "./menu.js";
import { download, perform, performOrThrow, say } from "./messages.js";

/** @typedef {import("./menu.js").MenuItem} MenuItem */

const SETTINGS = [
  {
    name: "allowed-memory-percent",
    label: "Allowed memory (%)",
    max: "10000",
    hint: "How far the heap may grow past the live data after a full collection.",
  },
  {
    name: "collect-memory-percent",
    label: "Collect memory (%)",
    max: "100",
    hint: "The share of the heap that is allocated between partial collections.",
  },
  {
    name: "overhead-percent-exit",
    label: "Overhead limit (%)",
    max: "100",
    hint: "The share of time in collections past which the program gets an OutOfMemoryError.",
  },
];

const CLASS_FIELD = { label: "Class", attributes: { required: "", placeholder: "com.example.Session" } };
const WHY_PATHS = "5";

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
 * @param {(value: string) => Promise<unknown>} act
 * @returns {MenuItem}
 */
function asking(label, hint, verb, field, act) {
  const action = () => prompt({ title: label, verb, fields: [field] }, ([value]) => act(value));
  return { label: `${label}…`, hint, action };
}

/**
 * Rejects if the VM refuses.
 * @param {string} title
 * @param {string[]} words
 */
async function report(title, words) {
  const text = command(words);
  const shown = downloadsReports ? text.then((all) => `Downloaded as ${download(title, all)}`) : text;
  await say(title, shown, { makeRoom: true });
  await text;
}

/**
 * @param {string} label
 * @param {string} hint
 * @param {...string} words
 * @returns {MenuItem}
 */
function plainReport(label, hint, ...words) {
  // The pane has said why it failed.
  return { label, hint, action: () => report(label, words).catch(() => {}) };
}

/**
 * @param {string} label
 * @param {string} hint
 * @param {string} kind
 * @returns {MenuItem}
 */
function info(label, hint, kind) {
  return plainReport(label, hint, "mm", "info", kind);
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
  const fields = SETTINGS.map(({ name, label, hint, max }) => ({
    label,
    hint,
    attributes: { type: "number", required: "", min: "0", max, value: String(config[name]) },
  }));
  const note = `0 leaves the decision to the collector. The lock count is ${config["lock-count"]}.`;
  await prompt({ title: "Memory settings", verb: "Apply", fields, note }, async (values) => {
    for (const [i, { name, label }] of SETTINGS.entries()) {
      if (values[i] !== String(config[name])) await performOrThrow(label, ["mm", "set", name, values[i]]);
      config[name] = values[i];
    }
  });
}

/** @param {Target} target */
async function dumpHeap(target) {
  const names = await readFreeNames().catch(() => null);
  const file = {
    label: "File",
    hint: `A new file on the program's machine. A relative name is in ${target.folder}.`,
    attributes: { required: "", value: names?.dump ?? "" },
  };
  const write = (/** @type {string[]} */ [path]) => performOrThrow("Heap dump", ["dump", path]);
  await prompt({ title: "Heap dump", verb: "Write", fields: [file] }, write);
}

function memoryMenu() {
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
      asking("Swap out a class", "Drop its translated code", "Swap out", CLASS_FIELD, (name) =>
        performOrThrow(`Swap out ${name}`, ["mm", "swap-out", name]),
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
  const laidOut = { ...classes, hint: "Leave it empty for every class." };
  const areas = {
    label: "Areas",
    hint: "Any of young, old, metadata, code, stacks and off-heap.",
    attributes: { required: "", value: "young" },
  };
  const toggle = () => (downloadsReports = !downloadsReports);
  const checked = () => downloadsReports;
  return menu("Reports", [
    [{ label: "Download reports", hint: "Instead of showing them below", checked, action: toggle }],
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
      asking("Layouts", "Where a class keeps its fields", "Report", laidOut, (names) =>
        report("Layouts", ["mm", "info", "layouts", ...splitNames(names)]),
      ),
      info("Modules", "Each class's metadata, code and library", "modules"),
      info("Module ages", "How long each class's code has been unused", "module-ages"),
      info("Configuration", "The heap's sizes and settings", "config"),
      info("Everything", "All of these in one", "all"),
    ],
    [
      plainReport("Threads", "Each thread's state, stack and locks", "threads"),
      asking("Why alive", "What keeps a class's instances in the heap", "Report", CLASS_FIELD, (name) =>
        report(`Why ${name} is alive`, ["why", name, WHY_PATHS]),
      ),
      { label: "Heap dump…", hint: "Write an HPROF file", action: oneAtATime(() => dumpHeap(target)) },
    ],
  ]);
}

async function saveReport() {
  const saved = command(["report"]).then((text) => `Downloaded as ${download("report", text, "json")}, for peep show`);
  await say("Report", saved);
}

/** The program must have been started with the profile. */
function profilesMenu() {
  return menu("Profiles", [
    [
      plainReport("Allocation", "Bytes by line, and what is live", "show", "bytes"),
      plainReport("Lifetimes", "Ages, promotion and the peak, by line", "show", "lifetimes"),
      plainReport("Under a JIT", "The bytes that a JIT would still allocate", "show", "jit"),
      plainReport("Locks", "Time held and waited, and who held them", "show", "locks"),
    ],
    [{ label: "Save the report", hint: "Every profile so far, as JSON", action: oneAtATime(saveReport) }],
  ]);
}

/** @param {Target} target */
export function commandMenus(target) {
  return liveControls(memoryMenu(), reportsMenu(target), profilesMenu(), button("Settings…", oneAtATime(editSettings)));
}
