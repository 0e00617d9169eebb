// What the parts of the page share.

/**
 * Fires "change" when `state` or `paused` does, and "refresh" when the open view is known to be out of date.
 * The state is "lost" while the server does not answer.
 */
class Session extends EventTarget {
  /** @type {VmState | "lost"} */
  state = "starting";
  problem = "";
  paused = false;
  serverEndsWithProgram = true;
  /** By `Date.now()`. */
  lastSeenRunning = 0;

  get isOver() {
    return this.state === "ended" || this.state === "lost";
  }

  /** The sentence that says why it is over, if it is. */
  get ending() {
    if (this.state !== "lost") return this.isOver ? "The program has ended." : "";
    return this.serverEndsWithProgram
      ? "The program has ended, or its monitor was stopped."
      : "The monitor does not answer: is peep monitor still running?";
  }

  /** @param {Partial<Pick<Session, "state" | "problem" | "paused">>} changes */
  update(changes) {
    const summary = () => `${this.state} ${this.paused} ${this.problem}`;
    const before = summary();
    Object.assign(this, changes);
    if (changes.state === "running") this.lastSeenRunning = Date.now();
    if (summary() !== before) this.dispatchEvent(new Event("change"));
  }

  refresh() {
    this.dispatchEvent(new Event("refresh"));
  }
}

export const session = new Session();

/** @param {number} millis */
export function sleep(millis) {
  return new Promise((resolve) => setTimeout(resolve, millis));
}
