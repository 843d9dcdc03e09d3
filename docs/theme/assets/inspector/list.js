/** Lists the reader's files and texts by name, each with its verdict and a button that shows it. */

import { element, fill, find } from "../dom.js";
import { root, verdictName, words } from "./parts.js";

const list = find(root, ".sr-entries", HTMLElement);

/**
 * @param {import("./entry.js").Entry[]} entries
 * @param {import("./entry.js").Entry} current
 */
export function drawList(entries, current) {
  list.hidden = entries.every((entry) => entry === current && entry.origin === "own");
  // The buttons stay, so that one with the focus keeps it.
  while (list.children.length > entries.length) list.lastChild?.remove();
  const own = entries.filter(({ origin }) => origin === "own");
  for (const [at, entry] of entries.entries()) {
    const attributes = { type: "button", "data-action": "show", value: String(at) };
    const row = list.children[at] ?? list.appendChild(element("button", attributes));
    const view = entry.answer?.view;
    const said = view ? verdictName(view.verdict) : words[`row_${entry.result}`];
    const name = entry.name || fill(words.own_text, own.indexOf(entry) + 1);
    row.replaceChildren(element("span", {}, name), " ", element("b", {}, said));
    row.setAttribute("data-judged", view?.verdict ?? "");
    row.ariaPressed = String(entry === current);
  }
}
