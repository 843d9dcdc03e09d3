// What Python has built in. The modules here and in ../capture/ are twins of those in src/streamref/.

/** @typedef {{[key: string]: any}} Json */

/** A number past 2^53. `JSON.stringify` writes it exactly; `postMessage` does not keep it. */
export class ExactNumber {
  /** @param {string} source */
  constructor(source) {
    this.source = source;
  }

  valueOf() {
    return Number(this.source);
  }

  toJSON() {
    return /** @type {any} */ (JSON).rawJSON(this.source);
  }
}

/**
 * @param {unknown} value
 * @returns {value is Json}
 */
export function isDict(value) {
  if (typeof value !== "object" || value === null) return false;
  return !Array.isArray(value) && !(value instanceof ExactNumber);
}

/**
 * A stream may name anything "constructor" or "__proto__", so only own keys count.
 * @param {Json} object
 * @param {string | null} key
 */
export const has = (object, key) => key !== null && Object.hasOwn(object, key);

/**
 * @param {Json} object
 * @param {string} key
 */
export const get = (object, key) => (has(object, key) ? object[key] : undefined);

/**
 * A copy to which any key may be assigned.
 * @param {Json} object
 * @returns {Json}
 */
export const dict = (object) => Object.assign(Object.create(null), object);

/**
 * @param {string} text
 * @param {number} at
 */
const unitsAt = (text, at) => ((text.codePointAt(at) ?? 0) > 0xffff ? 2 : 1);

/**
 * The length in code points.
 * @param {string} text
 */
export function len(text) {
  let count = 0;
  for (let at = 0; at < text.length; at += unitsAt(text, at)) count += 1;
  return count;
}

/**
 * The first code points.
 * @param {string} text
 * @param {number} count
 */
export function head(text, count) {
  if (text.length <= count) return text;
  let end = 0;
  for (let taken = 0; taken < count; taken += 1) end += unitsAt(text, end);
  return text.slice(0, end);
}

/**
 * Orders by code point.
 * @param {string} a
 * @param {string} b
 */
export function compare(a, b) {
  let at = 0;
  while (at < a.length && a.codePointAt(at) === b.codePointAt(at)) at += unitsAt(a, at);
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
}

/**
 * @param {string} text
 * @param {string} characters
 */
export const trim = (text, characters) => trimEnd(trimStart(text, characters), characters);

/**
 * @param {string} text
 * @param {string} characters
 */
export function trimStart(text, characters) {
  let start = 0;
  while (start < text.length && characters.includes(text[start])) start += 1;
  return text.slice(start);
}

/**
 * @param {string} text
 * @param {string} characters
 */
export function trimEnd(text, characters) {
  let end = text.length;
  while (end > 0 && characters.includes(text[end - 1])) end -= 1;
  return text.slice(0, end);
}

/**
 * @param {string} text
 * @param {string} prefix
 */
export const removePrefix = (text, prefix) =>
  text.startsWith(prefix) ? text.slice(prefix.length) : text;

/**
 * @param {string} text
 * @param {string} suffix
 */
export const removeSuffix = (text, suffix) =>
  text.endsWith(suffix) ? text.slice(0, text.length - suffix.length) : text;

/**
 * How often each value occurs.
 * @template T
 * @param {Iterable<T>} values
 */
export function tally(values) {
  /** @type {Map<T, number>} */
  const counts = new Map();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}

/**
 * Runs a sticky pattern at a position, or a global one from it.
 * @param {RegExp} pattern
 * @param {string} text
 * @param {number} position
 */
export function exec(pattern, text, position) {
  pattern.lastIndex = position;
  return pattern.exec(text);
}
