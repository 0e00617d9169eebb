// Starts the page, for a running VM or for a recording.
import { readSamples, readTarget } from "./api.js";
import { commandMenus } from "./commands.js";
import { find, make } from "./dom.js";
import * as format from "./format.js";
import { startMessages } from "./messages.js";
import { startNavigation } from "./navigation.js";
import { notePicture } from "./picture_age.js";
import { play, readRecording } from "./player.js";
import { session, sleep } from "./session.js";
import { setNotice, showState } from "./state.js";
import { startTheme } from "./theme.js";
import { allocatedView } from "./views/allocated.js";
import { leaksView } from "./views/leaks.js";
import { listsView } from "./views/lists.js";
import { mapView } from "./views/map.js";
import { Overview } from "./views/overview.js";
import { allocationViews, collectedView, runningView } from "./views/rankings.js";
import { traceView } from "./views/trace.js";
import { wasteView } from "./views/waste.js";

const POLL_MILLIS = 500;
const WINDOW_MILLIS = 60_000;
const KEPT_SAMPLES = 400;
const TAKES_TYPING = "input:not([type=range], [type=checkbox]), dialog";

/** @param {KeyboardEvent} event */
function pressShortcut(event) {
  const isTyping = event.target instanceof Element && event.target.closest(TAKES_TYPING);
  if (isTyping || event.ctrlKey || event.altKey || event.metaKey || !/^[a-z0-9]$/i.test(event.key)) return;
  const control = document.querySelector(`[aria-keyshortcuts="${event.key.toUpperCase()}"]`);
  if (control instanceof HTMLElement) control.click();
}

/** @param {Target} target */
async function watchVm(target) {
  const overview = new Overview(WINDOW_MILLIS);
  /** @type {Sample[]} */
  let samples = [];
  let readAt = 0;
  // A paused page draws once at first, and once after each command.
  let owesPicture = true;
  const show = () => {
    if (samples.length === 0) return;
    overview.show(samples, samples.length - 1);
    notePicture(overview, readAt);
  };
  session.addEventListener("change", () => (session.paused ? overview.open() : show()));
  session.addEventListener("refresh", () => (owesPicture = true));
  find("#menus").append(commandMenus(target));
  find("nav").hidden = false;
  startMessages();
  startNavigation([
    { heading: "Watch", views: [overview, mapView(), runningView(), allocatedView(), collectedView()] },
    { heading: "What is alive", views: [leaksView(), wasteView()] },
    { heading: "Allocation by method", views: allocationViews() },
    { heading: "Control", views: [traceView(target), listsView()] },
  ]);
  for (let next = 0, hasEnded = false; !hasEnded; await sleep(POLL_MILLIS)) {
    const wasOwed = owesPicture;
    owesPicture = false;
    const batch = await readSamples(next).catch(() => null);
    if (batch) {
      next = batch.next;
      samples = samples.concat(batch.samples).slice(-KEPT_SAMPLES);
      readAt = Date.now();
      hasEnded = batch.state === "ended";
      if (wasOwed || !session.paused) show();
    }
    // A command may have learnt of the end first, and then only the last samples were wanted.
    if (session.state !== "ended") session.update({ state: batch?.state ?? "lost", problem: batch?.problem ?? "" });
    else hasEnded ||= !batch;
  }
}

async function playRecording() {
  const frames = await readRecording();
  const length = frames[frames.length - 1].wall_time - frames[0].wall_time;
  // All of a short recording, and at least 60 frames of a sparse one.
  const span = Math.min(length, Math.max(WINDOW_MILLIS, (60 * length) / frames.length));
  const overview = new Overview(Math.max(span, 100), frames[0].wall_time);
  find("#pause").title = "Pause or play (P)";
  startNavigation([{ heading: "Recording", views: [overview] }]);
  overview.element.prepend(play(frames, (index) => overview.show(frames, index)));
}

async function start() {
  startTheme();
  const target = await readTarget().finally(() => document.documentElement.classList.remove("loading"));
  session.serverEndsWithProgram = target.ends_with_program ?? false;
  find("header").hidden = false;
  document.title = `${target.name} · Peep monitor`;
  const detail = target.kind === "live" ? `process ${target.pid}` : "a recording";
  find("#target").append(make("strong", { title: target.name }, target.name), make("span", {}, detail));
  find("#pause").addEventListener("click", () => session.update({ paused: !session.paused }));
  addEventListener("keydown", pressShortcut);
  session.addEventListener("change", () => showState(target));
  showState(target);
  await (target.kind === "live" ? watchVm(target) : playRecording());
}

start().catch((error) => setNotice(session.ending || `The monitor has failed: ${format.reason(error)}`));
