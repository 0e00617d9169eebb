// Plays a recorded stream of frames in the overview.
import { readSamples } from "./api.js";
import { choice, labelled, make, setText } from "./dom.js";
import * as format from "./format.js";
import { session } from "./session.js";

const TICK_MILLIS = 100;

export async function readRecording() {
  /** @type {Sample[]} */
  const frames = [];
  for (;;) {
    const { samples } = await readSamples(frames.length);
    if (samples.length === 0) return frames;
    // The clock may have been set back during the run, and the charts need time to go forwards.
    for (const frame of samples) {
      frame.wall_time = Math.max(frame.wall_time, frames.at(-1)?.wall_time ?? -Infinity);
      frames.push(frame);
    }
  }
}

/**
 * Starts playing, and returns the controls. At the end it pauses, and resuming starts again.
 * @param {Sample[]} frames
 * @param {(index: number) => void} show
 */
export function play(frames, show) {
  const last = frames.length - 1;
  const secondsAt = (/** @type {number} */ i) => ((frames[i].wall_time - frames[0].wall_time) / 1000).toFixed(1);
  const position = make("input", { type: "range", min: "0", max: String(last), value: "0" });
  const speed = choice({ 0.25: "¼×", 1: "1×", 4: "4×", 16: "16×", 64: "64×" });
  const readout = make("span", { id: "position" });
  let index = 0;
  let clock = 0;

  /** @param {number} frame */
  function moveTo(frame) {
    index = frame;
    position.valueAsNumber = frame;
    const place = `Frame ${format.count(frame + 1)} of ${format.count(frames.length)}`;
    setText(readout, `${place} · ${secondsAt(frame)} s of ${secondsAt(last)} s`);
    show(frame);
  }

  /** @param {number} frame */
  function seek(frame) {
    clock = frames[frame].wall_time;
    moveTo(frame);
  }

  let lastTick = performance.now();
  setInterval(() => {
    const elapsed = performance.now() - lastTick;
    lastTick += elapsed;
    if (session.paused) return;
    clock += elapsed * Number(speed.value);
    let due = index;
    while (due < last && frames[due + 1].wall_time <= clock) due++;
    if (due !== index) moveTo(due);
    if (due === last) session.update({ paused: true });
  }, TICK_MILLIS);
  session.addEventListener("change", () => {
    if (!session.paused && index === last) seek(0);
  });
  position.addEventListener("input", () => seek(position.valueAsNumber));
  speed.value = "1";
  seek(0);
  return make(
    "div",
    { class: "toolbar card player" },
    labelled("Position", position),
    readout,
    labelled("Speed", speed),
  );
}
