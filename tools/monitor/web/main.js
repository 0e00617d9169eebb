// Starts the page, for a running VM or for a recording.
import { readSamples, readTarget } from "./api.js";
import { commandMenus } from "./commands.js";
import { find, make } from "./dom.js";
import * as format from "./format.js";
import { startMessages } from "./messages.js";
import { startNavigation } from "./navigation.js";
import { play, readRecording } from "./player.js";
import { session, sleep } from "./session.js";
import { startTheme } from "./theme.js";
import { listsView } from "./views/lists.js";
import { mapView } from "./views/map.js";
import { Overview } from "./views/overview.js";
import { allocatedView, allocationViews, collectedView, runningView } from "./views/rankings.js";
import { traceView } from "./views/trace.js";

const POLL_MILLIS = 500;
const WINDOW_MILLIS = 60_000;
const KEPT_SAMPLES = 400;

/** @param {string} text */
function setNotice(text) {
  find("#notice").textContent = text;
  find("#notice").hidden = !text;
}

/**
 * @param {Target} target
 * @returns {[status: string, notice: string]}
 */
function describe(target) {
  const kept = "This is its last picture.";
  if (target.kind === "recording") return [session.paused ? "Paused" : "Playing", ""];
  switch (session.state) {
    case "starting":
      return ["Starting", session.problem && `Waiting for the program: ${session.problem}`];
    case "stopped":
      return ["Stopped", "The program is stopped, by a signal or a debugger. The views go on when it does."];
    case "ended":
      return ["Ended", `The program has ended. ${kept}`];
    case "lost":
      return target.ends_with_program
        ? ["Ended", `The program has ended, or its monitor was stopped. ${kept}`]
        : ["Disconnected", `The monitor does not answer: is peep monitor still running? ${kept}`];
    case "running":
      return [session.paused ? "Paused" : "Live", ""];
  }
}

/** @param {Target} target */
function showState(target) {
  const [status, notice] = describe(target);
  find("#status").textContent = find("#status").dataset.status = status;
  setNotice(notice);
  find("#pause").textContent = !session.paused ? "Pause" : target.kind === "live" ? "Resume" : "Play";
  find("#pause").classList.toggle("primary", session.paused);
  find("#pause").toggleAttribute("disabled", session.isOver && !session.paused);
}

/** @param {KeyboardEvent} event */
function pressShortcut(event) {
  const isTyping = event.target instanceof Element && event.target.closest("input:not([type=range]), select, dialog");
  if (isTyping || event.ctrlKey || event.altKey || event.metaKey || !/^[a-z0-9]$/i.test(event.key)) return;
  const control = document.querySelector(`[aria-keyshortcuts="${event.key.toUpperCase()}"]`);
  if (control instanceof HTMLElement) control.click();
}

/** @param {Target} target */
async function watchVm(target) {
  const overview = new Overview(WINDOW_MILLIS);
  /** @type {Sample[]} */
  let samples = [];
  const show = () => {
    if (!session.paused && samples.length > 0) overview.show(samples, samples.length - 1);
  };
  session.addEventListener("change", show);
  find("#menus").append(commandMenus(target));
  startMessages();
  startNavigation([
    { heading: "Watch", views: [overview, mapView(), runningView(), allocatedView(), collectedView()] },
    { heading: "Allocation by method", views: allocationViews() },
    { heading: "Control", views: [traceView(target), listsView()] },
  ]);
  for (let next = 0; session.state !== "ended"; await sleep(POLL_MILLIS)) {
    const batch = await readSamples(next).catch(() => null);
    session.update({ state: batch?.state ?? "lost", problem: batch?.problem ?? "" });
    if (!batch) continue;
    next = batch.next;
    samples = samples.concat(batch.samples).slice(-KEPT_SAMPLES);
    show();
  }
}

async function playRecording() {
  const frames = await readRecording();
  const length = frames[frames.length - 1].wall_time - frames[0].wall_time;
  // All of a short recording, and at least 60 frames of a sparse one.
  const span = Math.min(length, Math.max(WINDOW_MILLIS, (60 * length) / frames.length));
  const overview = new Overview(Math.max(span, 100), frames[0].wall_time);
  document.body.classList.add("recording");
  find("#pause").title = "Pause or play (P)";
  startNavigation([{ heading: "Recording", views: [overview] }]);
  overview.element.prepend(play(frames, (index) => overview.show(frames, index)));
}

async function start() {
  startTheme();
  const target = await readTarget();
  document.title = `${target.name} · Peep monitor`;
  const detail = target.kind === "live" ? `process ${target.pid}` : "a recording";
  find("#target").append(make("strong", { title: target.name }, target.name), make("span", {}, detail));
  find("#pause").addEventListener("click", () => session.update({ paused: !session.paused }));
  addEventListener("keydown", pressShortcut);
  session.addEventListener("change", () => showState(target));
  showState(target);
  await (target.kind === "live" ? watchVm(target) : playRecording());
}

start().catch((error) => setNotice(`The monitor has failed: ${format.reason(error)}`));
