/** The line that says what Python is doing, with a bar for its download. */

import { fill, find, prose } from "../dom.js";

/**
 * @param {HTMLElement} root
 * @param {string} text
 * @param {import("./runtime.js").Update} update
 * @param {string} amount such as "{} of {} MB"
 */
export function showProgress(root, text, { type, bytes, total }, amount) {
  const status = find(root, '.sr-run-state [role="status"]', HTMLElement);
  // A screen reader speaks each change, so the numbers stand outside the status.
  if (status.textContent !== text.replaceAll("`", "")) status.replaceChildren(...prose(text));
  status.dataset.state = type;
  const bar = find(root, "progress", HTMLProgressElement);
  bar.hidden = type !== "download" && type !== "start";
  if (total) bar.value = bytes / total;
  else bar.removeAttribute("value");
  const megabytes = (/** @type {number} */ count) => Math.round(count / 100_000) / 10;
  const said = total ? fill(amount, megabytes(bytes), megabytes(total)) : "";
  find(root, '[data-part="progress"]', HTMLElement).textContent = said;
}
