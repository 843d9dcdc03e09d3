// The outline reader: the names of events with no values, as a list or as a chain with arrows.
//
// Each name gives an event that is all hole, but for an index and a type that stand after it. The
// lines of a list have the same word before each name, or none, which sets them apart from
// sentences.

import { exec, has, tally, trim } from "../stream/builtins.js";
import { Gap, StreamEvent } from "../stream/events.js";
import { MAX_MARGIN } from "./margin.js";
import { DOTS, SPACES, isElision, marksOf } from "./marks.js";

/** @import { Spec } from "../stream/schema.js" */

const ARROW = /->|→|=>|[,;](?=[ \t`'"]*(?:content_block_|message_|ping))/;
const COMMENT = /<-|←|✗|\/\/|[ \t]#[ \t]/;
const SHORTENED = new RegExp(`${COMMENT.source}|${DOTS}`);
const QUOTED = /"[^" ]* [^"]*"|'[^']*'/g;
const INDEX =
  /\b(?:index|idx)["']?[ \t:=]*(\d{1,9})\b|^[ \t]*[[(#]?(\d{1,9})(?:[\]),:]|[ \t]+[a-z]+_|[ \t]*$)/;

/**
 * @param {string} text
 * @returns {string[]}
 */
const wordsOf = (text) => text.match(/[A-Za-z_\xc0-\u1fff\u3040-\ud7ff]{2,}/g) ?? [];

/**
 * The items, and whether a person has visibly shortened or commented on them.
 * @param {import("./lines.js").Lines} lines
 * @param {Spec} spec
 */
export function readOutline(lines, spec) {
  const texts = lines.texts.map((text) => text.slice(0, MAX_MARGIN));
  const firsts = texts.map((text) => exec(marksOf(spec).name, text, 0));
  const labels = firsts.map(
    (name) => name && (wordsOf(name.input.slice(0, name.index)).at(-1) ?? ""),
  );
  const counts = tally(labels);
  const listed = firsts.findIndex(
    (name, at) =>
      name?.[1].includes("_") &&
      (counts.get(labels[at]) !== 1 || ARROW.test(name.input.slice(name.index))),
  );
  const items = texts.flatMap((text, at) => {
    const [name, line] = [firsts[at], lines.numbers[at]];
    if (name && labels[at] === labels[listed])
      return [...eventsOn(text.slice(name.index), line, spec)];
    return trim(text, SPACES) ? [new Gap(line, isElision(text) ? "hidden" : "other")] : [];
  });
  const isList = items.filter((item) => item instanceof StreamEvent).length > 1;
  return { items: isList ? items : [], isShortened: texts.some((text) => SHORTENED.test(text)) };
}

/**
 * @param {string} text
 * @param {number} line
 * @param {Spec} spec
 */
function* eventsOn(text, line, spec) {
  const isKnown = (/** @type {string} */ word) =>
    ["index", "idx", "type", "stop_reason"].includes(word) ||
    [spec.events, spec.blocks, spec.deltas, spec.stop_reasons].some((known) => has(known, word));
  for (const step of text.split(COMMENT)[0].split(ARROW)) {
    const name = exec(marksOf(spec).name, step, 0);
    // Words of its own may say anything, even that this event never came.
    if (!wordsOf(step.replace(QUOTED, "")).every(isKnown)) yield new Gap(line, "other");
    if (name) yield sketch(name[1], step.slice(name.index + name[0].length), line, spec);
  }
}

/**
 * @param {string} name
 * @param {string} details Whatever stands after the name, such as `index=0 type=text`.
 * @param {number} line
 * @param {Spec} spec
 */
function sketch(name, details, line, spec) {
  const wordAmong = (/** @type {object} */ known) =>
    wordsOf(details).find((word) => has(known, word));
  /** @type {import("../stream/builtins.js").Json} */
  const data = {};
  const index = has(spec.events[name].fields, "index") && INDEX.exec(details);
  if (index) data.index = Number(index[1] ?? index[2]);
  const [block, delta, reason] = [spec.blocks, spec.deltas, spec.stop_reasons].map(wordAmong);
  if (name === "content_block_start" && block) data.content_block = { type: block };
  if (name === "content_block_delta" && delta) data.delta = { type: delta };
  if (name === "message_delta" && reason) data.delta = { stop_reason: reason };
  return new StreamEvent(line, name, data, { hasHoles: true });
}
