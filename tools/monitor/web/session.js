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

  get isOver() {
    return this.state === "ended" || this.state === "lost";
  }

  /** @param {Partial<Pick<Session, "state" | "problem" | "paused">>} changes */
  update(changes) {
    const summary = () => `${this.state} ${this.paused} ${this.problem}`;
    const before = summary();
    Object.assign(this, changes);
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
