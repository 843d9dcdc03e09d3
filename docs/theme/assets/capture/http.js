// The response reader: HTTP headers and a body, as `curl -i`, `curl -v` or a log prints them.
//
// Headers show where a body starts, so the body is read as sent. What curl, a terminal or a quote
// added to it is taken off first, since none of that is the sender's doing.

import { removePrefix, removeSuffix, trim, trimEnd, trimStart } from "../stream/builtins.js";
import { Gap, Notice } from "../stream/events.js";
import { MAX_MARGIN, PLAIN_MARGIN, afterMargin } from "./margin.js";
import { SPACES, isElision, marksOf } from "./marks.js";
import { isBetter, isWhole, readPaste, settled } from "./paste.js";
import { contentTypeFaults, isSuccess, readResponse, saysStream } from "./status.js";
import { holdsEvents } from "./unreadable.js";
import { unwrapped } from "./wrap.js";

/** @import { Spec } from "../stream/schema.js" */
/** @import { CapturedResponse, Head, Lines, Pair } from "./lines.js" */

/**
 * @typedef {object} Found
 * @property {Head} head
 * @property {string} margin
 * @property {Lines} written The body as it stands in the input.
 * @property {Lines} body The body without what curl and the margin added.
 */

// A backslash before it means that it is the model's own text, in a wrapped line.
const STATUS =
  /^([^\\]*?)(?<![A-Za-z"'])HTTP\/\d(?:\.\d)?[ \xa0](\d{3})(?:[ \xa0][A-Za-z \xa0'-]*[A-Za-z])?[ \t\xa0]*$/;
const HEADER = /^(?:< )?([\w-]+):[ \t]*(.*)/s;
const BODY_STARTS = /^[ \t]*(?:(?:event|data):|\{(?! \[))/;
const OF_AN_EVENT = /^[ \t]*(?:(?:event|data) ?:|\{ ?"(?:type|error)")/i;
const CURL_LINE = /^(?:\* |[{}] \[\d+ bytes data\]$|> |>$|curl: \(\d+\))/;
const CURL_METER = /^(?: +[\d.]+[kMG]?|100)(?: +[\d.]+[kMG]?){7} +(?:[-\d:]{7,8} +){3}[\d.]+[kMG]?/;
const IS_PLAIN = new RegExp(`^${PLAIN_MARGIN}$`);
const CHUNK_SIZE = /^[0-9a-fA-F]{1,8}$/;

/** @param {Lines} lines */
export const statusLines = ({ texts }) =>
  [...texts.keys()].filter((at) => {
    const text = texts[at];
    return text.includes("HTTP/") && text.length < MAX_MARGIN && STATUS.test(text);
  });

/**
 * @param {Lines} lines
 * @param {number[]} starts
 * @param {Spec} spec
 * @param {boolean} wire
 */
export function* readHttp(lines, starts, spec, wire) {
  for (const [at, start] of starts.entries()) {
    const end = starts.at(at + 1);
    const found = find(lines.part(start, end), wire);
    // `curl -iv` prints each head twice.
    const isEcho = end && lines.texts[start] === `< ${lines.texts[end]}`;
    if (!end || !(isInterim(found, spec) || (isEcho && !found.body.texts.some(Boolean)))) {
      yield read(found, spec, wire);
    }
  }
}

/**
 * `100 Continue`, a redirect, or a proxy's answer to CONNECT: the real response follows.
 * @param {Found} found
 * @param {Spec} spec
 */
const isInterim = ({ head, body }, spec) =>
  (head.status < 400 || head.status === 407) &&
  !(saysStream(head) || holdsEvents(body, marksOf(spec)));

/**
 * @param {Lines} lines
 * @param {boolean} wire
 * @returns {Found}
 */
function find(lines, wire) {
  const [, before, status] = /** @type {RegExpExecArray} */ (STATUS.exec(lines.texts[0]));
  const margin = removeSuffix(before.replace(CURL_METER, ""), "< ");
  let texts = lines.texts.map((text) => withoutMargin(text, margin));
  const headEnd = texts.findIndex(
    (text, at) => at && (!trim(text, " \t<") || BODY_STARTS.test(text)),
  );
  const inHead = texts.slice(1, headEnd < 0 ? undefined : headEnd);
  const headers = new Map();
  for (const header of inHead.map((text) => HEADER.exec(text))) {
    if (header) headers.set(header[1].toLowerCase(), trimEnd(header[2], " \t"));
  }
  const hasAll = wire || (headers.size > 0 && !inHead.some(isElision));
  const head = { line: lines.numbers[0], status: Number(status), headers, isWhole: hasAll };
  if (!wire && inHead.length && inHead.every((text) => text.endsWith(" "))) {
    texts = texts.map((text) => trimEnd(text, SPACES)); // The terminal padded every line.
  }
  let start = Math.min(inHead.length + 1, texts.length - 1);
  if (start + 1 < texts.length && !trim(texts[start], " \t<")) start += 1;
  /** @type {Pair[]} */
  let pairs = texts.slice(start).map((text, at) => [lines.numbers[start + at], text]);
  const end = wire ? -1 : proseStart(texts.slice(start));
  if (end >= 0) pairs = [...pairs.slice(0, end), [pairs[end][0], ""]];
  pairs = pairs.filter(([, text], at, all) => at === all.length - 1 || !CURL_LINE.test(text));
  if (headers.get("transfer-encoding")?.includes("chunked") && CHUNK_SIZE.test(pairs[0][1])) {
    pairs = withoutChunkSizes(pairs);
  }
  return { head, margin, written: lines.part(start), body: lines.renumbered(pairs) };
}

/**
 * A person's own text follows a code fence, or the blank line that ends the last event.
 * @param {string[]} texts
 */
function proseStart(texts) {
  const fence = texts.findIndex((text) => text.startsWith("```"));
  const body = fence < 0 ? texts : texts.slice(0, fence);
  const last = body.findLastIndex((text) => OF_AN_EVENT.test(text));
  const blank = last < 0 ? -1 : body.slice(0, -1).indexOf("", last);
  return blank < 0 ? fence : blank + 1;
}

/**
 * @param {string} line
 * @param {string} margin
 */
function withoutMargin(line, margin) {
  const text = line.replace(CURL_METER, "");
  // An editor or a mail program trims the margin of an empty line.
  if (IS_PLAIN.test(margin))
    return text === trimEnd(margin, " \t") ? "" : removePrefix(text, margin);
  return trimStart(text.slice(afterMargin(text, margin)), SPACES);
}

/**
 * `curl --raw` shows each chunk's size on a line of its own, even in the middle of a line.
 * @param {Pair[]} pairs
 */
function withoutChunkSizes(pairs) {
  /** @type {Pair[]} */
  const joined = [[pairs[0][0], ""]];
  let goesOn = true;
  for (const [number, text] of pairs) {
    if (CHUNK_SIZE.test(text)) {
      goesOn = true;
    } else if (goesOn) {
      const [beforeNumber, before] = joined[joined.length - 1];
      joined[joined.length - 1] = [before ? beforeNumber : number, before + text];
      goesOn = false;
    } else {
      joined.push([number, text]);
    }
  }
  return joined;
}

/**
 * @param {Found} found
 * @param {Spec} spec
 * @param {boolean} wire
 * @returns {CapturedResponse}
 */
function read({ head, margin, written, body }, spec, wire) {
  if (wire) return { items: readResponse(head, body, spec, false), head, body, reader: "response" };
  let items = [...readResponse(head, body, spec, true)];
  // A log drops blank lines and adds its own, so it does not show the framing. Nor does a
  // program that prints the headers, and then each event as an object.
  const isLog = !IS_PLAIN.test(margin) || items.every((item) => item instanceof Gap);
  const log = isLog && isSuccess(head) && readPaste(written, spec);
  if (log) return { ...log, items: [...contentTypeFaults(head), ...log.items], head };
  const wrap = !isWhole(items) && unwrapped(body, true);
  const more = wrap ? [...readResponse(head, wrap.lines, spec, true)] : [];
  if (wrap && isBetter(more, items))
    [body, items] = [wrap.lines, [new Notice(wrap.first, "lines-rejoined"), ...more]];
  return { ...settled("response", items, body), head, body };
}
