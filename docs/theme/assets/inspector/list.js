/** Lists the reader's files and texts by name, each with its verdict and a button that shows it. */

import { element, fill } from "../dom.js";
import { verdictName } from "./result.js";

/** @import { Entry } from "./entry.js" */

export class List {
  /** A row outlasts each change, so that it keeps the focus. @type {WeakMap<Entry, Element>} */
  #rows = new WeakMap();

  /**
   * @param {HTMLElement} root
   * @param {Record<string, string>} words
   * @param {(entry: Entry) => void} onChoice
   */
  constructor(root, words, onChoice) {
    this.root = root;
    this.words = words;
    this.onChoice = onChoice;
  }

  /**
   * @param {Entry[]} entries
   * @param {Entry} current
   */
  draw(entries, current) {
    const { root, words } = this;
    root.hidden = entries.every((entry) => entry === current && entry.origin === "own");
    const own = entries.filter(({ origin }) => origin === "own");
    const rows = entries.map((entry) => {
      const row = this.#rows.get(entry) ?? element("button", { type: "button" });
      if (!this.#rows.has(entry)) row.addEventListener("click", () => this.onChoice(entry));
      this.#rows.set(entry, row);
      const view = entry.answer?.view;
      const said = view ? verdictName(view.verdict, words) : words[`row_${entry.result}`];
      const name = entry.name || fill(words.own_text, own.indexOf(entry) + 1);
      row.replaceChildren(element("span", {}, name), " ", element("b", {}, said));
      row.setAttribute("data-judged", view?.verdict ?? "");
      row.ariaPressed = String(entry === current);
      return row;
    });
    const isSame = rows.length === root.children.length && rows.every((row) => row.isConnected);
    if (!isSame) root.replaceChildren(...rows);
  }
}
