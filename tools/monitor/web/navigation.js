// The side bar, and the loop that keeps the open view up to date. Only the open view costs the VM anything.
import { ask, leave, watch } from "./api.js";
import { find, make, setText } from "./dom.js";
import * as format from "./format.js";
import { hasPicture, notePicture, showPictureAge } from "./picture_age.js";
import { session, sleep } from "./session.js";

// The server forgets a tab that is silent for over a minute.
const REMINDER_MILLIS = 5000;
const AGE_MILLIS = 1000;

/** @type {View} */
let current;
let following = new AbortController();

/** @param {string} text */
function setProblem(text) {
  setText(find("#view-problem"), text);
  find("#view-problem").hidden = !text;
}

/**
 * The first answer is shown even if the page is paused, because the user has just asked for it.
 * @param {View} view
 * @param {AbortSignal} signal
 */
async function follow(view, signal) {
  await watch(view.gathers ?? "").catch(() => {});
  const onSlow = () => setProblem("Waiting for the VM, which is busy.");
  for (let isFirst = true; view.poll && !signal.aborted && !session.isOver;) {
    const started = performance.now();
    const isWanted = () => isFirst || !(session.paused || document.hidden);
    try {
      if (isWanted() && session.state === "running") {
        const answer = await ask(view.poll.words, { signal, onSlow });
        if (signal.aborted) return;
        setProblem("");
        if (isWanted()) {
          view.poll.show(answer);
          notePicture(view, Date.now());
          showPictureAge(view);
        }
        isFirst = false;
      }
    } catch (error) {
      // The usual cause is that the program has ended or stopped, which gets a notice of its own in a moment.
      await sleep(1000);
      if (!signal.aborted && session.state === "running")
        setProblem(`This view cannot be updated: ${format.reason(error)}`);
    }
    await sleep(started + view.poll.millis - performance.now());
  }
}

function restart() {
  following.abort();
  following = new AbortController();
  const isBlank = session.isOver && current.poll !== undefined && !hasPicture(current);
  setProblem(isBlank ? "There is no picture: this view was not open while the program ran." : "");
  current.element.hidden = isBlank;
  if (session.isOver) showPictureAge(current);
  for (const controls of document.querySelectorAll("fieldset.live"))
    controls.toggleAttribute("disabled", session.isOver);
  if (!session.isOver) follow(current, following.signal);
}

/** @param {View} view */
function open(view) {
  current = view;
  for (const link of find("nav").querySelectorAll("a")) link.ariaCurrent = link.hash === `#${view.id}` ? "page" : null;
  find("#view-title").textContent = view.title;
  find("#view-about").textContent = view.about;
  find("#view").replaceChildren(view.element);
  find("#view-age").hidden = true;
  find("main").scrollTop = 0;
  find("nav [aria-current]").scrollIntoView({ block: "nearest", inline: "nearest" });
  view.open?.();
  restart();
}

/** @param {{heading: string, views: View[]}[]} groups */
export function startNavigation(groups) {
  const views = groups.flatMap((group) => group.views);
  /** @param {View} view */
  const linkTo = (view) => {
    const key = view.key ?? String((views.filter((each) => !each.key).indexOf(view) + 1) % 10);
    const hint = make("kbd", { "aria-hidden": "true", title: `Press ${key}` }, key);
    return make("a", { href: `#${view.id}`, "aria-keyshortcuts": key }, view.label ?? view.title, hint);
  };
  for (const group of groups) find("nav").append(make("h2", {}, group.heading), ...group.views.map(linkTo));

  const openNamed = () => open(views.find((view) => `#${view.id}` === location.hash) ?? views[0]);
  let wasOver = session.isOver;
  session.addEventListener("change", () => {
    if (session.isOver !== wasOver) restart();
    wasOver = session.isOver;
  });
  session.addEventListener("refresh", restart);
  addEventListener("hashchange", openNamed);
  addEventListener("pagehide", leave);
  setInterval(() => {
    if (current.gathers && !session.isOver) watch(current.gathers).catch(() => {});
  }, REMINDER_MILLIS);
  setInterval(() => document.hidden || showPictureAge(current), AGE_MILLIS);
  openNamed();
}
