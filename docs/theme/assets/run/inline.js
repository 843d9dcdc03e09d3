/** Runs a snippet where it stands. site.js loads this on the first click. */

import { find } from "../dom.js";
import { Terminal } from "./terminal.js";

/** @type {WeakMap<Element, Terminal>} */
const terminals = new WeakMap();

/** @param {Element} button */
export function run(button) {
  const box = /** @type {HTMLElement} */ (button.closest(".sr-command"));
  const showBusy = () => (button.ariaDisabled = String(terminals.get(box)?.isBusy));
  const terminal = terminals.get(box) ?? new Terminal(box, showBusy);
  terminals.set(box, terminal);
  if (terminal.isBusy) return;
  // The live output takes the place of the stored one.
  const stored = box.nextElementSibling;
  if (stored instanceof HTMLElement && stored.matches(".sr-output")) stored.hidden = true;
  find(box, ".sr-run-result", HTMLElement).hidden = false;
  const command = find(box, "pre > code", HTMLElement).textContent ?? "";
  terminal.run(JSON.parse(button.getAttribute("data-job") ?? ""), command);
}
