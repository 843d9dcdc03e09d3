// Picks the Messages API's streams out of a HAR file or a cassette in JSON, and reads each as sent.
//
// An entry is judged if its body is a Messages stream, whatever its path. It is also judged if its
// request asked the API for a stream, whatever came back. Other traffic is passed over.

import { typeOf } from "../stream/assemble.js";
import { exec, get, has, head as firstOf, isDict, removePrefix, trim } from "../stream/builtins.js";
import { damaged } from "../stream/events.js";
import { UnreadableError, parseObject } from "../stream/jsontext.js";
import { Exchange, MAX_BYTES, entriesOf } from "./exchange.js";
import { splitLines } from "./lines.js";
import { isSuccess, readResponse, saysStream } from "./status.js";
import { withTimes } from "./timing.js";
import { nameTheCause } from "./unreadable.js";

/** @import { Spec } from "../stream/schema.js" */
/** @import { Capture, CapturedResponse, Head, Lines } from "./lines.js" */

export { MAX_BYTES, MAX_MEGABYTES } from "./exchange.js";

const RESPONSE_KEY = /(?<!\\)"response"\s*:/g;
const BODY_KEY = /(?<!\\)"(?:text|string|base64_string|body|content)"\s*:\s*"/;
// A body shows whether it is a stream within this many characters.
const OPENING = 20_000;
const OPENS_AS_STREAM = /^[ \t-\r\ufeff]*(?:event:|data:|id:|retry:|:|\{"type")/;
const FIELD = /^[ \t\ufeff]*(?:(event|data): ?)?(.*)/s;
// The name of a header in one of Bedrock's frames, after its length and before its type.
const FRAME_HEADERS = ["\x0b:event-type\x07", "\x0d:message-type\x07", "\x0f:exception-type\x07"];

/**
 * Whether a body is Bedrock's binary event stream.
 * @param {Uint8Array} body
 */
export function isFramed(body) {
  const opening = String.fromCharCode(...body.subarray(0, 200));
  return FRAME_HEADERS.some((name) => opening.includes(name));
}

/** @param {Lines} lines */
export function* exchangesOf(lines) {
  const text = removePrefix(lines.texts.join("\n"), "\ufeff");
  const linesIn = (/** @type {string} */ part) => part.split("\n").length - 1;
  let [position, line] = [0, 1];
  for (const [at, entry] of entriesOf(text).entries()) {
    if (!has(entry, "response")) continue;
    // The JSON parser gives no positions, so the keys are found again in the text.
    const start = exec(RESPONSE_KEY, text, position) ? RESPONSE_KEY.lastIndex : text.length;
    line += linesIn(text.slice(position, start));
    position = start;
    const own = text.slice(start, exec(RESPONSE_KEY, text, start)?.index);
    const bodyLine = line + linesIn(own.slice(0, BODY_KEY.exec(own)?.index ?? 0));
    yield new Exchange(at + 1, entry, line, bodyLine);
  }
}

/**
 * Throws UnreadableError if no entry is to be judged.
 * @param {Lines} archive
 * @param {Spec} spec
 */
export async function readArchive(archive, spec) {
  /** @type {CapturedResponse[]} */
  const responses = [];
  let [cause, room] = ["not-a-stream", MAX_BYTES];
  for (const exchange of exchangesOf(archive)) {
    const head = exchange.head();
    const isOfInterest = exchange.callsTheApi() || saysStream(head);
    let body;
    try {
      body = await exchange.body(room);
    } catch (error) {
      const isDamaged = error instanceof UnreadableError && error.rule === "archive-damaged";
      if (isOfInterest || !isDamaged) throw error;
      continue;
    }
    room -= body?.length ?? 0;
    if (body instanceof Uint8Array && isFramed(body)) throw new UnreadableError("bedrock-binary");
    if (awaitsAStream(exchange, head, body) || isAStream(body ?? "", head, spec)) {
      responses.push({ ...read(exchange, head, body, spec), request: exchange.label });
    } else if (body?.length && isOfInterest) {
      cause = nameTheCause(splitLines(body));
    }
  }
  if (!responses.length) throw new UnreadableError(cause);
  return responses;
}

/**
 * @param {Exchange} exchange
 * @param {Head} head
 * @param {Capture | null} body
 */
function awaitsAStream(exchange, head, body) {
  if (!exchange.callsTheApi()) return false;
  const asked = exchange.asksForStream();
  const hasNoAnswer = !isSuccess(head) || (exchange.times !== null && !body?.length);
  return saysStream(head) || (asked ?? hasNoAnswer);
}

/**
 * Whether it holds an event that only the Messages API has: any stream may have a `ping`.
 * An event that is only quoted, in a script or a page, or inside an app's own event, is none.
 * @param {Capture} body
 * @param {Head} head
 * @param {Spec} spec
 */
function isAStream(body, head, spec) {
  const opening = typeof body === "string" ? firstOf(body, OPENING) : body.subarray(0, OPENING);
  const { texts } = splitLines(opening);
  if (!(saysStream(head) || OPENS_AS_STREAM.test(texts.join("\n")))) return false;
  return texts.some((text) => get(spec.events, eventName(text))?.anywhere === false);
}

/** @param {string} text */
function eventName(text) {
  const [, field, value] = FIELD.exec(text) ?? ["", "", ""];
  if (field === "event") return trim(value, " \t");
  try {
    return typeOf(parseObject(value, 1));
  } catch {
    return "";
  }
}

/**
 * @param {Exchange} exchange
 * @param {Head} head
 * @param {Capture | null} saved
 * @param {Spec} spec
 * @returns {CapturedResponse}
 */
function read(exchange, head, saved, spec) {
  // A browser often leaves a streamed body out of its HAR file.
  const isUnsaved = !saved?.length && (saved === null || isDict(exchange.response.content));
  if (isUnsaved && isSuccess(head) && !exchange.times) {
    return { items: damaged(head.line, "body-not-saved"), head };
  }
  const body = splitLines(saved ?? "");
  if (exchange.times) return readTimed(exchange, head, body, saved ?? "", spec);
  body.numbers.fill(exchange.bodyLine);
  return { items: readResponse(head, body, spec, false), head, body };
}

/**
 * @param {Exchange} exchange
 * @param {Head} head
 * @param {Lines} lines
 * @param {Capture} saved
 * @param {Spec} spec
 */
function readTimed(exchange, head, lines, saved, spec) {
  // A gateway may send comments while it waits. If nothing else came, the stream never began.
  const body = lines.texts.every((text) => !text || text[0] === ":") ? splitLines("") : lines;
  const sent = typeof saved === "string" ? new TextEncoder().encode(saved) : saved;
  return withTimes({ items: readResponse(head, body, spec, false), head, body }, exchange, sent);
}
