// Reads a response body by the SSE standard, with no repair.
//
// A frame is the lines up to an empty line. Where a client would lose or misread an event because
// of how its frame is written, the cause is named and the frame becomes a gap.

import { typeOf } from "../stream/assemble.js";
import { has, removePrefix, trim } from "../stream/builtins.js";
import { DONE, Gap, Notice, StreamEvent, damaged } from "../stream/events.js";
import { parseObject } from "../stream/jsontext.js";
import { isForeignError } from "../stream/naming.js";
import { readEdited } from "./edits.js";
import { GLANCE, SPACES, isElision } from "./marks.js";

/** @import { Item } from "../stream/events.js" */
/** @import { Spec } from "../stream/schema.js" */
/** @import { Lines, Pair } from "./lines.js" */

// The standard ignores a line that is no known field. One like this was meant as part of an event.
const MEANT_AS_EVENT =
  /^[ \t-\r\ufeff]*(?:(?:event|data)\b[ \t]*[:={]|[{}[]|b?["'])|["']type\\?["'] ?:/i;
const FIELD_OR_JSON = /^\W*(?:event|data)[ \t]*[:={]|["'] ?:/i;
const INDENTED = /^[ \t\xa0]+(?:event|data):/;

class Frame {
  /** @type {Pair[]} */
  names = [];
  /** @type {Pair[]} */
  data = [];
  /** @type {Pair[]} */
  ignored = [];

  /**
   * @param {Lines} lines
   * @param {number} start
   */
  constructor({ texts, numbers }, start) {
    let at = start;
    for (; texts[at]; at += 1) {
      const [key] = texts[at].split(":", 1);
      if (key === "event" || key === "data") {
        const value = removePrefix(texts[at].slice(key.length + 1), " ");
        (key === "event" ? this.names : this.data).push([numbers[at], value]);
      } else if (!["", "id", "retry"].includes(key)) {
        this.ignored.push([numbers[at], texts[at].slice(0, GLANCE)]);
      }
    }
    const firsts = [this.names, this.data].flatMap((fields) => fields[0]?.[0] ?? []);
    /** The position of the empty line after it. */
    this.end = at;
    this.text = texts.slice(start, at).join("\n");
    this.line = firsts.length ? Math.min(...firsts) : numbers[start];
    this.name = this.names.at(-1)?.[1] || null;
    this.raw = this.data.map(([, value]) => value).join("\n");
  }
}

/**
 * @param {Lines} lines
 * @param {Spec} spec
 * @param {boolean} copied Allows for what a person does to a body: dots, remarks, a lost last blank line.
 * @returns {Generator<Item>}
 */
export function* readWire(lines, spec, copied) {
  const last = lines.texts.length - 1;
  const bad = lines.undecodable ? lines.texts.findIndex((text) => text.includes("\ufffd")) : -1;
  if (bad >= 0 && bad < last) yield new Notice(lines.numbers[bad], "not-utf-8");
  for (let start = 0; start <= last; start += 1) {
    if (!lines.texts[start]) continue;
    const frame = new Frame(lines, start);
    const rest = frame.end < last && dataAfterBlank(frame, lines, spec);
    if (rest)
      yield* damaged(frame.line, "blank-line-inside-event", frame.text, { name: frame.name });
    else yield* (frame.end < last ? finished : unfinished)(frame, spec, copied);
    start = (rest || frame).end;
  }
}

/**
 * The next frame, if this one is a name alone and that one is its data alone.
 * @param {Frame} frame
 * @param {Lines} lines
 * @param {Spec} spec
 */
function dataAfterBlank(frame, lines, spec) {
  if (frame.data.length || !has(spec.events, frame.name)) return null;
  let start = frame.end;
  while (lines.texts[start] === "") start += 1;
  const following = new Frame(lines, start);
  if (following.names.length) return null;
  return typeOf(parseObject(following.raw, following.line)) === frame.name ? following : null;
}

/**
 * @param {Frame} frame
 * @param {Spec} spec
 * @param {boolean} copied
 * @returns {Item[]}
 */
function finished(frame, spec, copied) {
  const remarks = copied ? remarksIn(frame) : [];
  const dots = remarks.find(({ cause }) => cause === "hidden");
  if (dots && (frame.names.length > 1 || !frame.data.length)) return [dots];
  const lines = new Set(remarks.map(({ line }) => line));
  return [
    ...remarks.filter(({ line }) => line < frame.line),
    ...contents(
      frame,
      spec,
      copied,
      frame.ignored.filter(([line]) => !lines.has(line)),
    ),
    ...remarks.filter(({ line }) => line >= frame.line),
  ];
}

/**
 * The lines that a person may have written into a frame, or in place of one.
 * @param {Frame} frame
 */
function remarksIn({ data, raw, line: first, ignored }) {
  const isBroken = data.length && !parseObject(raw, first);
  return ignored.flatMap(([line, text]) => {
    if (isElision(text)) return new Gap(line, "hidden");
    return trim(text, SPACES) && !(isBroken || FIELD_OR_JSON.test(text))
      ? new Gap(line, "other")
      : [];
  });
}

/**
 * @param {Frame} frame
 * @param {Spec} spec
 * @param {boolean} copied
 * @param {Pair[]} ignored
 * @returns {Item[]}
 */
function contents(frame, spec, copied, ignored) {
  const { name, raw, line } = frame;
  const data = parseObject(raw, line);
  const edited = !data && copied ? readEdited(name, raw, line, spec) : [];
  // Headers show that the sender wrote this data, so a printed object is no mere mend.
  if (edited.length && !(edited[0] instanceof Notice)) return edited;
  const bare = frame.data.length ? null : parseObject(frame.text, line);
  if (bare && isForeignError(bare)) return [new StreamEvent(line, null, bare)];
  const fault = framingFault(frame, ignored, Boolean(data), spec);
  if (fault) return damaged(fault.line, fault.rule, frame.text, fault.values);
  return data ? [new StreamEvent(line, name, data, { raw })] : readOddData(name, raw, line, spec);
}

/**
 * What a client makes of a frame whose data is not a JSON object.
 * @param {string | null} name
 * @param {string} raw
 * @param {number} line
 * @param {Spec} spec
 * @returns {Item[]}
 */
export function readOddData(name, raw, line, spec) {
  const fault = new Notice(line, raw ? "data-not-json" : "data-missing", { name });
  if (raw === DONE && !name) return [new StreamEvent(line, null, {}, { raw })];
  // The SDK raises whatever the data is, so the request has failed.
  const error = { type: "api_error", message: raw };
  if (name === "error") return [fault, new StreamEvent(line, name, { type: name, error })];
  if (!raw && (name === "ping" || !has(spec.events, name))) return [];
  return [fault, new Gap(line, "damaged", `event: ${name}\n${raw}`)];
}

/**
 * @param {Frame} frame
 * @param {Pair[]} ignored
 * @param {boolean} parses
 * @param {Spec} spec
 */
function framingFault({ names, data, name: lastName }, ignored, parses, spec) {
  const joined = names.find(([, name]) => name.includes("data:"));
  if (joined) return new Notice(joined[0], "lines-run-together");
  for (const [line, text] of ignored) {
    if (text.startsWith("\ufeff") && MEANT_AS_EVENT.test(text))
      return new Notice(line, "byte-order-mark");
    if (INDENTED.test(text)) return new Notice(line, "line-indented");
  }
  if (!parses && data.length > 1 && (names.length > 1 || parseObject(data[0][1], data[0][0]))) {
    const spaces = ignored.find(([, text]) => !trim(text, SPACES));
    if (spaces) return new Notice(spaces[0], "blank-line-not-empty");
    return new Notice((names[1] ?? data[1])[0], "events-not-separated");
  }
  const rest = !parses && data.length && ignored.find(([line]) => line > data[0][0]);
  if (rest) return new Notice(rest[0], "data-line-broken");
  const stray = ignored.find(([, text]) => MEANT_AS_EVENT.test(text));
  if (stray) return new Notice(stray[0], "stray-line");
  const lost = names.find(
    ([, name]) => has(spec.events, name) && name !== lastName && name !== "ping",
  );
  return lost && new Notice(lost[0], "data-missing", { name: lost[1] });
}

/**
 * The body ends before the blank line that would make a client deliver this frame.
 * @param {Frame} frame
 * @param {Spec} spec
 * @param {boolean} copied
 * @returns {Item[]}
 */
function unfinished(frame, spec, copied) {
  const items = finished(frame, spec, copied);
  // These are how any frame looks when the body ends in the middle of it.
  const cuts = ["data-not-json", "data-missing", ...(copied ? ["data-line-broken"] : [])];
  const isCut = items.some((item) => item instanceof Notice && cuts.includes(item.rule));
  if (isCut || !(items.length || frame.name === "ping" || !frame.names.length)) {
    return [new Gap(frame.line, "cut", frame.text)];
  }
  const last = items.at(-1);
  if (!(last instanceof StreamEvent && last.name && last.name !== "ping")) return items;
  const rule = copied ? "last-blank-line-added" : "last-event-unfinished";
  return [...items, new Notice(frame.line, rule, { name: last.name })];
}
