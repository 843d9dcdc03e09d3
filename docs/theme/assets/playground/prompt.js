/** The field in which the reader answers a program that waits in `input()`. */

import { find } from "../dom.js";

export class Prompt {
  /** Pausing Python until a line is typed needs WebAssembly's "JavaScript Promise Integration". */
  static isSupported = "Suspending" in Object(globalThis.WebAssembly);

  #root;
  #field;

  /**
   * @param {HTMLElement} root
   * @param {(line: string) => void} onLine "" ends the input
   */
  constructor(root, onLine) {
    this.#root = root;
    this.#field = find(root, "input", HTMLInputElement);
    const give = (/** @type {string} */ line) => {
      this.#field.value = "";
      root.hidden = true;
      onLine(line);
    };
    const send = () => give(`${this.#field.value}\n`);
    const end = () => give("");
    find(root, '[data-action="send"]', HTMLElement).onclick = send;
    find(root, '[data-action="end-input"]', HTMLElement).onclick = end;
    this.#field.onkeydown = (event) => {
      const action = event.key === "Enter" ? send : event.ctrlKey && event.key === "d" && end;
      if (!action || event.isComposing) return;
      // Enter would otherwise submit the form, and so start the program again.
      event.preventDefault();
      event.stopPropagation();
      action();
    };
  }

  show() {
    this.#root.hidden = false;
    this.#field.focus();
  }
}
