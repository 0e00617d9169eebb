// Asks the user for a few values, and acts on them.
import { button, labelled, make, oneAtATime, setText } from "./dom.js";
import * as format from "./format.js";
import { session } from "./session.js";

/** @typedef {{label: string, hint?: string, attributes: Record<string, string>}} Field */

/**
 * A number field also takes `20.0` and `1e1`, and gives them in plain digits.
 * @param {HTMLInputElement} input
 */
function valueOf(input) {
  return input.type === "number" ? String(input.valueAsNumber) : input.value.trim();
}

/**
 * If `act` fails the dialog stays open and says why, so that a value can be mended. Returns once it has closed.
 * @param {object} form
 * @param {string} form.title
 * @param {string} form.verb the label of the button that accepts
 * @param {Field[]} form.fields
 * @param {string} [form.note]
 * @param {(values: string[]) => Promise<unknown>} act
 */
export async function prompt({ title, verb, fields, note }, act) {
  const inputs = fields.map((field) => make("input", { spellcheck: "false", ...field.attributes }));
  const rows = fields.map((field, i) =>
    make("div", {}, labelled(field.label, inputs[i]), make("small", {}, field.hint ?? "")),
  );
  const problem = make("p", { class: "problem", role: "alert" });
  const cancel = button("Cancel", () => dialog.close());
  const accept = make("button", { class: "primary" }, verb);
  const intro = [make("h2", {}, title), ...(note ? [make("p", {}, note)] : [])];
  const form = make("form", {}, ...intro, ...rows, problem, make("div", { class: "toolbar" }, cancel, accept));
  const dialog = make("dialog", { "aria-label": title }, form);

  const submit = oneAtATime(async () => {
    // What has been sent cannot be called back.
    [cancel.textContent, accept.textContent, problem.textContent] = ["Close", "Waiting for the VM…", ""];
    try {
      await act(inputs.map(valueOf));
      dialog.close();
    } catch (error) {
      [cancel.textContent, accept.textContent] = ["Cancel", verb];
      setText(problem, session.isOver ? session.ending : `Failed: ${format.reason(error)}`);
      inputs[0].focus();
    }
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  const showEnding = () => setText(problem, session.ending);
  session.addEventListener("change", showEnding);
  showEnding();
  document.body.append(dialog);
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve));
  session.removeEventListener("change", showEnding);
  dialog.remove();
}
