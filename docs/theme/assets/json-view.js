/** Shows a JSON value, with what differs from an earlier value marked. */

import { element } from "./dom.js";

/**
 * @param {any} value
 * @param {any} before
 * @param {string} indent
 * @returns {(Node | string)[]}
 */
export function jsonView(value, before, indent = "") {
  const text = JSON.stringify(value, null, 2).replaceAll("\n", `\n${indent}`);
  if (JSON.stringify(value) === JSON.stringify(before)) return [text];
  if (typeof value === "string" && typeof before === "string" && value.startsWith(before)) {
    const kept = JSON.stringify(before).length - 1;
    return [text.slice(0, kept), element("mark", {}, text.slice(kept, -1)), '"'];
  }
  if (![value, before].every((each) => each instanceof Object) || text.length === 2) {
    return [element("mark", {}, text)];
  }
  const inner = `${indent}  `;
  const members = Object.entries(value).flatMap(([key, item], i) => [
    `${i ? "," : ""}\n${inner}${Array.isArray(value) ? "" : `${JSON.stringify(key)}: `}`,
    ...jsonView(item, before[key], inner),
  ]);
  return [text[0], ...members, `\n${indent}${text.at(-1)}`];
}
