// Says how the program is: in the header, and in a notice when that needs more than a word.
import { find, setText } from "./dom.js";
import { session } from "./session.js";

/** @param {string} text */
export function setNotice(text) {
  setText(find("#notice"), text);
  find("#notice").hidden = !text;
}

/**
 * @param {Target} target
 * @returns {[status: string, notice: string]}
 */
function describe(target) {
  if (target.kind === "recording") return [session.paused ? "Paused" : "Playing", ""];
  switch (session.state) {
    case "starting":
      return ["Starting", session.problem && `Waiting for the program: ${session.problem}`];
    case "stopped":
      return ["Stopped", "The program is stopped, by a signal or a debugger. The views go on when it does."];
    case "ended":
      return ["Ended", session.ending];
    case "lost":
      return [session.serverEndsWithProgram ? "Ended" : "Disconnected", session.ending];
    case "running":
      return [session.paused ? "Paused" : "Live", ""];
  }
}

/** @param {Target} target */
export function showState(target) {
  const [status, notice] = describe(target);
  find("#status").textContent = find("#status").dataset.status = status;
  setNotice(notice);
  find("#pause").textContent = !session.paused ? "Pause" : target.kind === "live" ? "Resume" : "Play";
  find("#pause").classList.toggle("primary", session.paused);
  find("#pause").toggleAttribute("disabled", session.isOver && !session.paused);
}
