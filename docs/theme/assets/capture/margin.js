// The margin is what a log, a quote or an indent puts before each line.

import { exec } from "../stream/builtins.js";

/** An indent, or the marks of a quote, a comment or a diff. Any other margin is a log's. */
export const PLAIN_MARGIN = String.raw`[ \t\xa0>#+*/|-]*`;
export const MAX_MARGIN = 2000;
const PART = /([ \t\xa0]*)(\w+|[^ \t\xa0"'])/y;
const VARIES = /^[A-Z]+$|\d/;

/**
 * Where a line goes on after the part that it shares with another line's margin.
 * Numbers and levels may differ, so `9:15 INFO ` is shared with `9:16 DEBUG `.
 * @param {string} text
 * @param {string} margin
 */
export function afterMargin(text, margin) {
  // It is the end of the value before, as in `}, {`.
  if (/^[ \t]*[}\])]/.test(margin)) return 0;
  let [at, end] = [0, 0];
  for (let ours, theirs; (ours = exec(PART, margin, at)) && (theirs = exec(PART, text, end));) {
    const isAlike = ours[2] === theirs[2] || (VARIES.test(ours[2]) && VARIES.test(theirs[2]));
    if (!isAlike || !ours[1] !== !theirs[1]) break;
    at += ours[0].length;
    end += theirs[0].length;
  }
  return end;
}
