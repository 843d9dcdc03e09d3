/** What the inspector's modules share: the page's data and words, and small parts of a report. */

import { element, embedded, fill, find } from "../dom.js";

export const root = find(document, ".sr-inspector", HTMLElement);
/** What `inspector` in src/streamref/site/views/inspector.py left in the page. */
export const data = embedded(root);
/** @type {Record<string, string>} */
export const words = data.words;

const ICONS = { complete: "✓", incomplete: "◐", malformed: "✕", unreadable: "?" };

/** @param {keyof typeof ICONS} verdict */
export const verdictName = (verdict) => `${ICONS[verdict]} ${words[verdict]}`;

/**
 * An item of a `dl`.
 * @param {string} label
 * @param {...(string | Node)} value
 */
export function fact(label, ...value) {
  return element("div", {}, element("dt", {}, label), element("dd", {}, ...value));
}

/** @param {number} count How many items of a list are left out. */
export function more(count) {
  return count > 0 ? element("p", { class: "sr-credit" }, fill(words.more, count)) : "";
}
