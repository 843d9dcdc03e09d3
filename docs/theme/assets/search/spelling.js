/** Turns a name as code spells it into the dotted name that the reference uses. */

const KEY = /(?:\?\.)?\[\s*["'](\w+)["']\s*\]|\.get\(\s*["'](\w+)["'][^()]*\)/g;
const INDEX = /(?:\?\.)?\[-?\w+\]/g;
const LOWER_CAMEL_CASE = /\b[a-z]+(?:[A-Z][a-z0-9]*)+\b/g;

/**
 * `event["delta"]?.partialJson` becomes `event.delta.partial_json`, and `content[0].text` becomes
 * `content.text`. Text that is not one such expression comes back as it is.
 * @param {string} code
 */
export function dottedName(code) {
  const name = code
    .replace(KEY, ".$1$2")
    .replace(INDEX, "")
    .replaceAll("?.", ".")
    .replace(/^["'`.]+|["'`]$/g, "")
    .replace(LOWER_CAMEL_CASE, (word) => word.replace(/[A-Z]+/g, "_$&").toLowerCase());
  return /^[\w.]+$/.test(name) ? name : code;
}

/**
 * A dotted name whole, and then without each of its leading parts.
 * @param {string} name
 */
export function endingsOf(name) {
  const path = /^[\w.]+$/.test(name) ? name.split(".") : [name];
  return path.map((_, start) => path.slice(start).join("."));
}
