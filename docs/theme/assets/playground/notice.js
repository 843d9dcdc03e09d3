/** The line under the buttons that tells the reader something, and can offer to undo it. */

import { element, prose } from "../dom.js";
import { words } from "../run/terminal.js";

export class Notice {
  #root;
  #text = "";

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
  }

  /**
   * @param {string} text "" for no notice
   * @param {() => void} [undo]
   */
  say(text, undo) {
    // A screen reader would speak the same notice again at every key.
    if (text === this.#text && !undo) return;
    this.#text = text;
    this.#root.replaceChildren(...(text ? prose(text) : []));
    if (!undo) return;
    const button = element("button", { type: "button", "data-action": "undo" }, words.undo);
    button.onclick = () => {
      this.say("");
      undo();
    };
    this.#root.append(" ", button);
  }
}
