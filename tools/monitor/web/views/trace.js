// Starts and stops the allocation trace.
import { button, labelled, liveControls, make, setText } from "../dom.js";
import * as format from "../format.js";
import { perform } from "../messages.js";

/**
 * @param {Target} target
 * @returns {View}
 */
export function traceView(target) {
  let traces = 1;
  const suggestion = () => `peep-${target.pid}-${traces}.trace`;
  const file = make("input", { required: "", spellcheck: "false", value: suggestion() });
  const start = make("button", { class: "primary" }, "Start");
  const stop = button("Stop", () => perform("Trace", ["trace", "stop"], "Stopped."), { disabled: "" });
  const headline = make("strong", {}, "–");
  const detail = make("small");
  const form = make("form", { class: "toolbar" }, labelled("File", file), start, stop);
  /** @type {string | null} */
  let lastPath = null;

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const isSuggested = file.value === suggestion();
    if (!(await perform("Trace", ["trace", "start", file.value], "Started.")) || !isSuggested) return;
    traces++;
    file.dataset.next = suggestion();
  });

  /** @param {TraceState} trace */
  function show({ path, lines }) {
    const focused = document.activeElement;
    start.disabled = file.disabled = path !== null;
    stop.disabled = path === null;
    if (focused?.matches(":disabled") && form.contains(focused)) (path === null ? start : stop).focus();
    if (path === null && file.dataset.next) {
      file.value = file.dataset.next;
      delete file.dataset.next;
    }
    lastPath = path ?? lastPath;
    setText(headline, path === null ? "Not tracing" : `Tracing: ${format.counted(lines, "line")}`);
    setText(detail, path !== null ? `to ${path}` : lastPath ? `The last trace is in ${lastPath}` : "");
  }

  const notes = [
    `The file is made on the program's machine, and must be new. A relative name is in ${target.folder}.`,
    "A trace slows the program and grows quickly. It goes on until you stop it, even if you leave this view.",
  ];
  const lists = make("p", {}, "The ", make("a", { href: "#lists" }, "monitoring lists"), " choose what is traced.");
  return {
    id: "trace",
    title: "Trace",
    about: "Writes a line to a file for each allocation and each death, as peep run --trace-alloc does.",
    element: make(
      "div",
      { class: "form-view" },
      make("section", { class: "card tile", "aria-label": "State of the trace" }, headline, detail),
      make("section", { class: "card" }, liveControls(form), ...notes.map((note) => make("p", {}, note)), lists),
    ),
    poll: { words: ["trace"], millis: 500, show },
  };
}
