// Tells which form a capture has, and hands it to the reader of that form.

import { UnreadableError } from "../stream/jsontext.js";
import { MAX_BYTES, MAX_MEGABYTES } from "./archive.js";
import { readContainer } from "./containers.js";
import { readHttp, statusLines } from "./http.js";
import { splitLines } from "./lines.js";
import { readPaste } from "./paste.js";
import { readResponse } from "./status.js";
import { nameTheCause } from "./unreadable.js";

/** @import { Spec } from "../stream/schema.js" */
/** @import { Capture, CapturedResponse, Lines } from "./lines.js" */

// The comment that stands before each response of a streamref recording.
const TURN = ": streamref-turn";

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
      isBareBody ? asSent(part, spec) : (readPaste(part, spec) ?? []),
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
const asSent = (body, spec) => ({
  items: readResponse(undefined, body, spec, false),
  body,
  reader: "response",
});
