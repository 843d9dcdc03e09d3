// Tells which form a capture has, and hands it to the reader of that form.

import { typeOf } from "../stream/assemble.js";
import { has } from "../stream/builtins.js";
import { Gap, Notice, StreamEvent } from "../stream/events.js";
import { UnreadableError } from "../stream/jsontext.js";
import { isForeignError } from "../stream/naming.js";
import { MAX_BYTES, MAX_MEGABYTES } from "./archive.js";
import { readContainer } from "./containers.js";
import { readHttp, statusLines } from "./http.js";
import { splitLines } from "./lines.js";
import { marksOf } from "./marks.js";
import { readPaste } from "./paste.js";
import { unquoted } from "./quoted.js";
import { readResponse } from "./status.js";
import { isCutAtOnce, nameTheCause } from "./unreadable.js";

/** @import { Spec } from "../stream/schema.js" */
/** @import { Capture, CapturedResponse, Lines } from "./lines.js" */

// The comment that stands before each response of a streamref recording.
const TURN = ": streamref-turn";
// A log may quote a line that was already a printed string.
const MAX_QUOTING = 2;

/** @param {Capture} capture */
export function linesOf(capture) {
  if (capture.length > MAX_BYTES || new Blob([capture]).size > MAX_BYTES) {
    throw new UnreadableError("too-large", 1, { limit: MAX_MEGABYTES });
  }
  return splitLines(capture);
}

/**
 * The responses in a capture. Throws UnreadableError if it holds none.
 * @param {Capture} capture
 * @param {Lines} given
 * @param {Spec} spec
 * @param {boolean} wire
 * @returns {Promise<CapturedResponse[]>}
 */
export async function read(capture, given, spec, wire) {
  const contained = await readContainer(capture, spec);
  if (contained) return contained;
  const isBareBody = wire && !statusLines(given).length;
  const lines = isBareBody ? given : given.asDisplayed();
  const starts = statusLines(lines);
  const responses = [
    ...turnsOf(lines.part(0, starts[0])).flatMap((part) =>
      isBareBody ? [bodyOf(part, spec)] : pasted(part, spec, MAX_QUOTING),
    ),
    ...readHttp(lines, starts, spec, wire),
  ];
  if (!responses.length) throw new UnreadableError(nameTheCause(lines));
  return responses;
}

/** @param {Lines} lines */
function turnsOf(lines) {
  if (!lines.texts.includes(TURN)) return [lines];
  const starts = [0, ...[...lines.texts.keys()].filter((at) => lines.texts[at] === TURN)];
  const parts = starts.map((start, at) => lines.part(start, starts[at + 1]));
  return parts.filter((part) => part.texts.some((text) => text && text[0] !== ":"));
}

/**
 * @param {Lines} body
 * @param {Spec} spec
 * @returns {CapturedResponse}
 */
const bodyOf = (body, spec) => ({ items: readResponse(undefined, body, spec, false), body });

/**
 * @param {Lines} lines
 * @param {Spec} spec
 * @param {number} quoting
 * @returns {CapturedResponse[]}
 */
function pasted(lines, spec, quoting) {
  const inner = quoting ? unquoted(lines, marksOf(spec)) : null;
  if (inner?.isExact) return [...messagesOf(inner.lines)].map((part) => bodyOf(part, spec));
  if (inner) return pasted(inner.lines.asDisplayed(), spec, quoting - 1);
  const items = readPaste(lines, spec);
  if (items.some((item) => showsAStream(item, spec))) return [{ items }];
  return isCutAtOnce(lines) ? [{ items: [new Gap(lines.numbers[0], "cut")] }] : [];
}

/**
 * A program may print the chunks of several responses. Each ends at its `message_stop`.
 * @param {Lines} lines
 */
function* messagesOf(lines) {
  let [start, hasEnded] = [0, false];
  for (const [at, text] of lines.texts.entries()) {
    if (hasEnded && text === "event: message_start") {
      yield lines.part(start, at);
      [start, hasEnded] = [at, false];
    }
    hasEnded ||= text === "event: message_stop" || text === "event: error";
  }
  yield lines.part(start);
}

/**
 * @param {import("../stream/events.js").Item} item
 * @param {Spec} spec
 */
function showsAStream(item, spec) {
  if (item instanceof StreamEvent) {
    return (
      has(spec.events, item.name) ||
      has(spec.events, typeOf(item.data)) ||
      isForeignError(item.data)
    );
  }
  return item instanceof Notice ? item.rule === "http-error" : marksOf(spec).event.test(item.frame);
}
