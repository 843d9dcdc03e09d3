// What a log, a quote or an indent puts before each line. Its words and numbers may vary.

import { exec, removePrefix, trim, trimEnd } from "./builtins.js";

const TOKEN = /[ \t]*(?:\w[\w./+-]*|([\ud800-\udbff][\udc00-\udfff]|[^ \t]))/y;
const WORD = /\w[\w./+-]*/g;
const DIGITS = /[0-9 ]+/g;
const QUOTE = /^[ \t>\xa0]*/;
const STREAM_NEXT = /^[ \t]+(?:["{}[\]]|event:|data:|\.\.\.$)/;
const MAX_SHAPES = 64;

/** @type {Map<string, string>} */
const shapes = new Map();

/** @param {string} prefix */
export function shape(prefix) {
  const found = shapes.get(prefix) ?? prefix.replace(WORD, "a").replaceAll(" ", "");
  if (shapes.size === MAX_SHAPES) shapes.clear();
  shapes.set(prefix, found);
  return found;
}

/** @param {string} prefix */
export const hasWords = (prefix) => /\w/.test(prefix);

/**
 * @param {string} prefix
 * @param {string} other
 */
export const alike = (prefix, other) => prefix === other || shape(prefix) === shape(other);

/**
 * The line without a prefix like this one, if it has one: a wrapped line may not.
 * @param {string} line
 * @param {string} prefix
 */
export function strip(line, prefix, inString = false) {
  const quote = QUOTE.exec(prefix)?.[0] ?? "";
  if (quote === prefix) return removePrefix(line, prefix);
  const body = trimEnd(prefix, " \t");
  let [end, whole, marks] = [0, true, 0];
  for (let token, at = 0; (token = exec(TOKEN, body, at)); at += token[0].length) {
    const other = exec(TOKEN, line, end);
    if (!other || other[1] !== token[1]) {
      whole = false;
      break;
    }
    end += other[0].length;
    marks += token[1] ? 1 : 0;
  }
  const [shared, rest] = [line.slice(0, end), line.slice(end)];
  // With little punctuation any text may fit the shape, so then the words must be the same.
  const telling = marks >= (inString ? 2 : 1);
  if (whole && (telling || shared.replace(DIGITS, "") === body.replace(DIGITS, ""))) {
    const gap = prefix.length - body.length;
    return rest.slice(0, gap).replace(/^[ \t]+/, "") + rest.slice(gap);
  }
  // A logger's own words, such as "Received:", stand only before the first line.
  if (!inString && STREAM_NEXT.test(rest) && trim(shared, " {[") && !shared.includes('"')) {
    return rest;
  }
  return removePrefix(line, quote);
}
