// Starts and stops the allocation trace.
import { readFreeNames } from "../api.js";
import { button, labelled, liveControls, make, oneAtATime, setText } from "../dom.js";
import * as format from "../format.js";
import { perform } from "../messages.js";
import { exclusionNote } from "./lists.js";

/**
 * @param {Target} target
 * @returns {View}
 */
export function traceView(target) {
  const file = make("input", { required: "", spellcheck: "false" });
  const start = make("button", { class: "primary" }, "Start");
  const stop = button("Stop", () => send(["trace", "stop"], "Stopped."), { disabled: "" });
  const headline = make("strong", {}, "–");
  const detail = make("small");
  const warning = make("p", { class: "note", role: "alert" });
  const exclusion = exclusionNote();
  const form = make("form", { class: "toolbar" }, labelled("File", file), start, stop);
  let suggestion = "";
  let isTracing = false;
  /** @type {string | null} */
  let lastPath = null;

  /** It replaces an earlier suggestion, and never what the user has typed. */
  async function suggestName() {
    const names = await readFreeNames().catch(() => null);
    if (names && !isTracing && file.value === suggestion) file.value = suggestion = names.trace;
  }

  /** @param {boolean} tracing */
  function setTracing(tracing) {
    const focused = document.activeElement;
    const hasStopped = isTracing && !tracing;
    start.disabled = file.disabled = isTracing = tracing;
    stop.disabled = !tracing;
    if (focused?.matches(":disabled") && form.contains(focused)) (tracing ? stop : start).focus();
    if (hasStopped) suggestName();
  }

  const send = oneAtATime(async (/** @type {string[]} */ words, /** @type {string} */ success) => {
    if (await perform("Trace", words, success)) setTracing(words[1] === "start");
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send(["trace", "start", file.value.trim()], "Started.");
  });

  /** @param {TraceState} trace */
  function show({ path, lines, failure, excluded_area }) {
    setTracing(path !== null);
    lastPath = path ?? lastPath;
    const progress = failure ? "Writing has failed" : `Tracing: ${format.counted(lines, "line")}`;
    setText(headline, path === null ? "Not tracing" : progress);
    setText(detail, path !== null ? `to ${path}` : lastPath ? `The last trace is in ${lastPath}` : "");
    const outcome =
      path === null ? "The last trace is incomplete" : "The trace is incomplete, and nothing more is being written";
    setText(warning, failure ? `${outcome}: ${failure}.` : "");
    exclusion.show(excluded_area);
  }

  const notes = [
    `The file is made on the program's machine, and must be new. A relative name is in ${target.folder}.`,
    "A trace slows the program and grows quickly. It goes on until you stop it, even if you leave this view.",
  ];
  const lists = make("p", {}, "The ", make("a", { href: "#lists" }, "monitoring lists"), " choose what is traced.");
  const state = [headline, detail, warning, exclusion.element];
  return {
    id: "trace",
    title: "Trace",
    about: "Writes a line to a file for each allocation and each death, as peep run --trace-alloc does.",
    element: make(
      "div",
      { class: "form-view" },
      make("section", { class: "card tile", "aria-label": "State of the trace" }, ...state),
      make("section", { class: "card" }, liveControls(form), ...notes.map((note) => make("p", {}, note)), lists),
    ),
    open: suggestName,
    poll: { words: ["trace"], millis: 500, show },
  };
}
