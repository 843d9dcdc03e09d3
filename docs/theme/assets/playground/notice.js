/** The line under the buttons that tells the reader something, and can offer to undo it. */

import { element, find, prose } from "../dom.js";
import { words } from "../run/terminal.js";

const root = find(document, '[data-part="notice"]', HTMLElement);
let shown = "";

/**
 * @param {string} text "" for no notice
 * @param {() => void} [undo]
 */
export function showNotice(text, undo) {
  // A screen reader would speak the same notice again at every key.
  if (text === shown && !undo) return;
  shown = text;
  root.replaceChildren(...(text ? prose(text) : []));
  if (!undo) return;
  const button = element("button", { type: "button", "data-action": "undo" }, words.undo);
  button.onclick = () => {
    showNotice("");
    undo();
  };
  root.append(" ", button);
}
