// The message pane, where replies go.
import { command } from "./api.js";
import { button, find, make } from "./dom.js";
import * as format from "./format.js";
import { session } from "./session.js";

const MAX_MESSAGES = 100;
// A browser takes seconds to lay out more. The download has all of it.
const MAX_SHOWN_CHARACTERS = 100_000;
const MIN_HEIGHT = 40;
const HEIGHT_STEP = 32;
const LINES_OF_A_LONG_REPLY = 8;

const pane = find("#pane");
const grip = find("#pane-grip");
const log = find("#messages");
let isSizedByUser = false;

/**
 * @param {string} title
 * @param {string} text
 * @returns {string} the file's name
 */
export function download(title, text) {
  const name = `peep-${title
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "-")
    .replace(/^-|-$/g, "")}.txt`;
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return name;
}

/** @param {number} wanted in pixels */
function resize(wanted) {
  const most = Math.round(innerHeight * 0.75);
  const height = Math.round(Math.max(MIN_HEIGHT, Math.min(wanted, most)));
  pane.style.height = `${height}px`;
  Object.assign(grip, { ariaValueMin: MIN_HEIGHT, ariaValueMax: most, ariaValueNow: height });
}

/**
 * Adds a message at once, and fills it in when its text is ready.
 * @param {string} title
 * @param {Promise<string>} reply
 * @param {{makeRoom?: boolean}} options whether a long reply may enlarge the pane
 * @returns {Promise<boolean>} whether the reply came
 */
export async function say(title, reply, { makeRoom = false } = {}) {
  const time = make("time", {}, new Date().toLocaleTimeString("en-GB"));
  const heading = make("div", { class: "message-heading" }, time, make("strong", {}, title));
  const body = make("pre", {}, "Waiting for the VM…");
  const message = make("article", { "aria-busy": "true" }, heading, body);
  const reveal = () => log.scrollTo({ top: message.offsetTop });
  log.append(message);
  if (log.childElementCount > MAX_MESSAGES) log.firstElementChild?.remove();
  reveal();
  try {
    const text = await reply;
    body.textContent = text.slice(0, MAX_SHOWN_CHARACTERS).trimEnd() || "Done.";
    if (text.length > MAX_SHOWN_CHARACTERS)
      body.append("\n… The rest is too long to show. The download has all of it.");
    if (text.trim().includes("\n")) heading.append(button("Download", () => download(title, text), { class: "small" }));
    const isLong = text.split("\n", LINES_OF_A_LONG_REPLY).length === LINES_OF_A_LONG_REPLY;
    if (makeRoom && isLong && !isSizedByUser) resize(Math.min(message.offsetHeight + 12, innerHeight * 0.4));
    return true;
  } catch (error) {
    message.classList.add("failed");
    body.textContent = `Failed: ${format.reason(error)}`;
    return false;
  } finally {
    message.removeAttribute("aria-busy");
    reveal();
  }
}

/**
 * Sends a command, shows the outcome, and brings the open view up to date.
 * @param {string} title
 * @param {string[]} words
 * @param {string} [success] what to say in place of the VM's reply
 */
export async function perform(title, words, success) {
  const succeeded = await say(
    title,
    command(words).then((reply) => success ?? reply),
  );
  session.refresh();
  return succeeded;
}

export function startMessages() {
  const usualHeight = innerHeight < 760 ? 88 : 120;
  const restore = () => {
    if (!isSizedByUser) resize(usualHeight);
  };
  restore();
  addEventListener("hashchange", restore);
  find("#pane-clear").addEventListener("click", () => {
    log.replaceChildren();
    restore();
  });
  grip.addEventListener("pointerdown", (event) => grip.setPointerCapture(event.pointerId));
  grip.addEventListener("pointermove", (event) => {
    if (!grip.hasPointerCapture(event.pointerId)) return;
    isSizedByUser = true;
    resize(innerHeight - event.clientY);
  });
  grip.addEventListener("keydown", (event) => {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    isSizedByUser = true;
    resize(pane.offsetHeight + (event.key === "ArrowUp" ? HEIGHT_STEP : -HEIGHT_STEP));
  });
}
