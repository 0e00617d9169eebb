// The message pane, where replies go.
import { command } from "./api.js";
import { button, find, make } from "./dom.js";
import * as format from "./format.js";
import { session } from "./session.js";

const MAX_MESSAGES = 100;
// A browser takes seconds to lay out more. The download has all of it.
const MAX_SHOWN_CHARACTERS = 100_000;
const HEIGHT_STEP = 32;

const pane = find("#pane");
const grip = find("#pane-grip");
const log = find("#messages");
let isSizedByUser = false;

/**
 * @param {string} title
 * @param {string} text
 * @param {string} extension
 * @returns {string} the file's name
 */
export function download(title, text, extension = "txt") {
  const name = `peep-${title
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "-")
    .replace(/^-|-$/g, "")}.${extension}`;
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return name;
}

/** @param {number} wanted in pixels; the style sheet grants what the window has room for */
function resize(wanted) {
  document.body.style.setProperty("--pane-height", `${Math.max(Math.round(wanted), 0)}px`);
}

/**
 * Sentences wrap. Tables and indented lines, which have runs of spaces, keep their shape.
 * @param {string} text
 */
function withWrappingSentences(text) {
  const pieces = text.split(/^((?:(?!.*(?: {2}|\t)).+(?:\n|$))+)/m);
  return pieces.map((piece, i) => (i % 2 === 1 ? make("span", { class: "sentences" }, piece) : piece)).filter(Boolean);
}

/**
 * Adds a message at once, and fills it in when its text is ready.
 * @param {string} title
 * @param {Promise<string>} reply
 * @param {{makeRoom?: boolean}} options whether a long reply may enlarge the pane
 */
export async function say(title, reply, { makeRoom = false } = {}) {
  const time = make("time", {}, format.timeOfDay(Date.now()));
  const heading = make("div", { class: "message-heading" }, time, make("strong", {}, title));
  const body = make("pre", {}, "Waiting for the VM…");
  const message = make("article", { "aria-busy": "true" }, heading, body);
  const reveal = () => log.scrollTo({ top: message.offsetTop, left: 0 });
  log.append(message);
  if (log.childElementCount > MAX_MESSAGES) log.firstElementChild?.remove();
  reveal();
  try {
    const text = await reply;
    const rest =
      text.length > MAX_SHOWN_CHARACTERS ? "\n… The rest is too long to show. The download has all of it." : "";
    body.replaceChildren(...withWrappingSentences((text.slice(0, MAX_SHOWN_CHARACTERS).trimEnd() || "Done.") + rest));
    if (text.trim().includes("\n")) heading.append(button("Download", () => download(title, text), { class: "small" }));
    const isLong = message.offsetHeight > log.clientHeight;
    if (makeRoom && isLong && !isSizedByUser) resize(Math.min(message.offsetHeight + 12, innerHeight * 0.4));
  } catch (error) {
    message.classList.add("failed");
    body.textContent = `Failed: ${format.reason(error)}`;
  } finally {
    message.removeAttribute("aria-busy");
    reveal();
  }
}

/**
 * Sends a command, shows the outcome, and brings the open view up to date. Rejects if the command fails.
 * @param {string} title
 * @param {string[]} words
 * @param {string | ((reply: string) => string)} [success] what to say in place of the VM's reply
 */
export async function performOrThrow(title, words, success = (reply) => reply) {
  const outcome = command(words).then((reply) => (typeof success === "string" ? success : success(reply)));
  await say(title, outcome);
  session.refresh();
  await outcome;
}

/**
 * The same, for a caller with nothing to add to the message.
 * @param {Parameters<typeof performOrThrow>} request
 * @returns {Promise<boolean>} whether it succeeded
 */
export function perform(...request) {
  return performOrThrow(...request).then(
    () => true,
    () => false,
  );
}

export function startMessages() {
  pane.hidden = false;
  new ResizeObserver(() => {
    Object.assign(grip, { ariaValueMin: 0, ariaValueMax: innerHeight, ariaValueNow: pane.offsetHeight });
  }).observe(pane);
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
