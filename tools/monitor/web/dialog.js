// Asks the user for a few values.
import { button, labelled, make } from "./dom.js";

/** @typedef {{label: string, hint?: string, attributes: Record<string, string>}} Field */

/**
 * @param {string} title
 * @param {string} verb the label of the button that accepts
 * @param {Field[]} fields
 * @param {string} note
 * @returns {Promise<string[] | null>} the fields' values, or null if the user cancels
 */
export function prompt(title, verb, fields, note = "") {
  const inputs = fields.map((field) => make("input", { spellcheck: "false", ...field.attributes }));
  const rows = fields.map((field, i) =>
    make("div", {}, labelled(field.label, inputs[i]), make("small", {}, field.hint ?? "")),
  );
  const cancel = button("Cancel", () => dialog.close());
  const buttons = make("div", { class: "toolbar" }, cancel, make("button", { class: "primary" }, verb));
  const form = make("form", {}, make("h2", {}, title), ...(note ? [make("p", {}, note)] : []), ...rows, buttons);
  const dialog = make("dialog", { "aria-label": title }, form);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      resolve(inputs.map((input) => input.value.trim()));
      dialog.close();
    });
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(null);
    });
  });
}
