/** Small parts that a report and its timeline share. */

import { element, fill } from "../dom.js";

/**
 * An item of a `dl`.
 * @param {string} label
 * @param {...(string | Node)} value
 */
export function fact(label, ...value) {
  return element("div", {}, element("dt", {}, label), element("dd", {}, ...value));
}

/**
 * Says how many items of a list are left out, if any are.
 * @param {number} count
 * @param {Record<string, string>} words
 */
export function more(count, words) {
  return count > 0 ? element("p", { class: "sr-credit" }, fill(words.more, count)) : "";
}
