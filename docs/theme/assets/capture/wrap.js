// Joins the lines that a terminal or an editor wrapped.

import { len, removePrefix } from "../stream/builtins.js";

/** @import { Lines, Pair } from "./lines.js" */

const MAX_WIDTH = 400;
const DATA = /["']: ?["'{\d]|\w=["']/;
const INDENT = " ".repeat(8);
const FIELD = /^(?:(?:event: ?|content_block_|message_)\w+$|data: ?\{"type")/;
const encoder = new TextEncoder();

/**
 * The lines with each full one joined to the next, and the number of the first that was full.
 *
 * The width is that of the longest line of data, and a line is full if the next word would not
 * fit. Whether the lines were wrapped at all shows only in whether the result reads better.
 * @param {Lines} lines
 * @param {boolean} isFramed
 */
export function unwrapped(lines, isFramed) {
  const { texts } = lines;
  const start = texts.findIndex((text) => DATA.test(text));
  const data = texts.slice(start, texts.findLastIndex((text) => DATA.test(text)) + 1);
  const width = data.reduce((most, text) => Math.max(most, len(text)), 0);
  if (!width || width > MAX_WIDTH) return null;
  const quote = /^(?:> ?)*/.exec(texts[start])?.[0] ?? "";
  /** @type {Pair[]} */
  const joined = [];
  let [last, first, breaks, indented] = ["", 0, 0, 0];
  for (const [number, text] of lines.pairs()) {
    const rest = removePrefix(text, quote);
    // Some tools count bytes, and a terminal counts an emoji as two columns.
    const bytes = encoder.encode(last).length;
    const isFull =
      last &&
      len(last) <= width &&
      width < bytes + 1 + encoder.encode(rest.split(" ", 1)[0]).length;
    if (isFull && text !== quote.trimEnd() && rest && !FIELD.test(rest)) {
      const lostSpace = bytes < width && bytes === last.length && !/[ -]$/.test(last);
      const open = joined[joined.length - 1];
      open[1] += lostSpace && rest[0] !== " " ? ` ${rest}` : rest;
      first ||= open[0];
      breaks += 1;
      indented += Number(rest.startsWith(INDENT));
    } else {
      joined.push([number, text]);
    }
    last = text;
  }
  // In a frame, one break may be the sender's. A hanging indent would end up in the strings.
  if (breaks <= Number(isFramed) || 4 * indented > breaks) return null;
  return { lines: lines.renumbered(joined), first };
}
