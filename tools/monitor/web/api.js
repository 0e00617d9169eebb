// The server's requests. Their addresses are relative, so they carry the token that the page's own address has.
import { session } from "./session.js";

const STILL_WAITING = 202;
const GONE = 410;
// A browser may run a hidden tab's timers only once a minute.
const LEASE_SECONDS = 75;
const tab = crypto.getRandomValues(new Uint32Array(2)).join("-");

/**
 * @param {string} path
 * @param {RequestInit} options
 */
async function call(path, options = {}) {
  const response = await fetch(`api/${path}`, options).catch((error) => {
    if (options.signal?.aborted) throw error;
    if (!session.isOver) session.update({ state: "lost" });
    throw new Error(session.ending);
  });
  if (response.status === GONE) session.update({ state: "ended" });
  if (!response.ok) throw new Error((await response.text()).trim() || response.statusText);
  return response;
}

/**
 * @param {string} path
 * @param {object} body
 * @param {RequestInit} options
 */
function post(path, body, options = {}) {
  const headers = { "Content-Type": "application/json" };
  return call(path, { method: "POST", headers, body: JSON.stringify(body), ...options });
}

/** @returns {Promise<Target>} */
export async function readTarget() {
  return (await call("target")).json();
}

/**
 * @param {number} from
 * @returns {Promise<SampleBatch>}
 */
export async function readSamples(from) {
  return (await call(`samples?from=${from}`)).json();
}

/** @returns {Promise<{dump: string, trace: string}>} names that no file has yet */
export async function readFreeNames() {
  return (await call("names")).json();
}

/**
 * Asks the VM a question that changes nothing, for as long as it takes. No one request lasts, because a browser has
 * only six connections for all its tabs, and the overview needs one.
 * @param {string[]} words
 * @param {{signal?: AbortSignal, onSlow?: () => void}} options
 */
export async function ask(words, { signal, onSlow } = {}) {
  for (;;) {
    const response = await post("ask", { words }, { signal });
    if (response.status !== STILL_WAITING) return response.json();
    onSlow?.();
  }
}

/** Makes a function that runs its jobs one at a time, in order. */
function queue() {
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  /** @type {<Result>(job: () => Promise<Result>) => Promise<Result>} */
  return (job) => {
    const result = last.then(job);
    last = result.catch(() => {});
    return result;
  };
}

const commands = queue();
const watches = queue();
let watched = "";

/**
 * Has the VM do something, and returns the text of its reply.
 * @param {string[]} words
 */
export function command(words) {
  return commands(async () => (await post("command", { words })).text());
}

/**
 * Says which of the VM's views this tab has open, or "" for none. The server closes those that no tab has.
 * @param {string} view
 */
export async function watch(view) {
  if (!view && !watched) return;
  watched = view;
  await watches(() => post("watch", { tab, view, seconds: LEASE_SECONDS }));
}

/** For a tab that is closing: the request outlives it. */
export function leave() {
  if (watched) post("watch", { tab, view: "" }, { keepalive: true }).catch(() => {});
}
