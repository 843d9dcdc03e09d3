// Picks the reader for a text with no HTTP headers, and sees that nothing is lost in silence.
//
// A frame's faults are the sender's only in a body that stands as it was pasted. A log, a decoded
// string or a rejoined line shows what some program made of the stream, and so gives gaps instead.

import { typeOf } from "../stream/assemble.js";
import { has, trim } from "../stream/builtins.js";
import { Gap, Notice, StreamEvent, damaged } from "../stream/events.js";
import { isForeignError } from "../stream/naming.js";
import { readBody } from "./body.js";
import { marksOf } from "./marks.js";
import { inOrder } from "./order.js";
import { readOutline } from "./outline.js";
import { unquoted } from "./strings.js";
import { isCutAtOnce } from "./unreadable.js";
import { readValues } from "./values.js";
import { readWire } from "./wire.js";
import { unwrapped } from "./wrap.js";

/** @import { Item } from "../stream/events.js" */
/** @import { Spec } from "../stream/schema.js" */
/** @import { CapturedResponse, Lines, Reader } from "./lines.js" */
/** @typedef {{reader: Reader, items: Item[]}} Reading */

/** A log may quote a line that was already a printed string. */
const MAX_QUOTING = 2;

/**
 * Null if the text shows no stream.
 * @param {Lines} lines
 * @param {Spec} spec
 * @returns {CapturedResponse | null}
 */
export function readPaste(lines, spec) {
  let { reader, items } = read(lines, spec);
  const wrap = !isWhole(items) && unwrapped(lines, reader === "body");
  if (wrap) {
    let more = read(wrap.lines, spec);
    if (more.reader === "body" && !isWhole(more.items))
      more = readLog(wrap.lines, spec, MAX_QUOTING);
    // The model's text may quote events, which a wrapped line lays open to `strings`.
    const wasMisread = reader === "strings" && more.reader === "values" && isWhole(more.items);
    if (wasMisread || isBetter(more.items, items)) {
      [reader, items] = [more.reader, [new Notice(wrap.first, "lines-rejoined"), ...more.items]];
    }
  }
  if (items.some((item) => showsAStream(item, spec))) {
    // Bare JSON, like a body, is what a program saves of one response.
    const isBare = items
      .slice(0, 3)
      .some((item) => item instanceof Notice && item.rule === "framing-not-seen");
    const isLog = reader === "strings" || (reader === "values" && !isBare);
    return settled(reader, inOrder(items, isLog), lines);
  }
  const { items: sketches, isShortened } = readOutline(lines, spec);
  if (sketches.length)
    return { ...settled("outline", inOrder(sketches, false), lines), isShortened };
  return isCutAtOnce(lines) ? { reader: "body", items: [new Gap(lines.numbers[0], "cut")] } : null;
}

/**
 * @param {Lines} lines
 * @param {Spec} spec
 * @returns {Reading}
 */
function read(lines, spec) {
  const items = readBody(lines, spec);
  return items ? { reader: "body", items } : readLog(lines, spec, MAX_QUOTING);
}

/**
 * @param {Lines} lines
 * @param {Spec} spec
 * @param {number} quoting
 * @returns {Reading}
 */
function readLog(lines, spec, quoting) {
  const items = readValues(lines, spec);
  const inner = !isWhole(items) && quoting && unquoted(lines, spec);
  if (inner) {
    const decoded = readLog(inner.lines.asDisplayed(), spec, quoting - 1).items;
    if (inner.isExact && isWhole(decoded) && inner.lines.texts[0] === "event: message_start") {
      return { reader: "strings", items: [...readWire(inner.lines, spec, false)] };
    }
    if (isBetter(decoded, items)) return { reader: "strings", items: decoded };
  }
  return { reader: "values", items };
}

/**
 * How many events there are, and how many texts that look like one and gave none.
 * @param {Item[]} items
 */
const countsOf = (items) => ({
  events: items.filter((item) => item instanceof StreamEvent).length,
  losses: items.filter((item) => item instanceof Gap && ["unread", "damaged"].includes(item.cause))
    .length,
});

/** @param {Item[]} items */
export function isWhole(items) {
  const { events, losses } = countsOf(items);
  return events > 0 && !losses;
}

/**
 * Compares two readings of one text, of which the earlier is not whole.
 * @param {Item[]} items
 * @param {Item[]} earlier
 */
export function isBetter(items, earlier) {
  const [now, before] = [countsOf(items), countsOf(earlier)];
  return now.events > before.events && (now.losses <= before.losses || !before.events);
}

/**
 * @param {Item} item
 * @param {Spec} spec
 */
function showsAStream(item, spec) {
  if (item instanceof StreamEvent) {
    const isKnown = has(spec.events, item.name) || has(spec.events, typeOf(item.data));
    return isKnown || isForeignError(item.data);
  }
  return item instanceof Notice ? item.rule === "http-error" : marksOf(spec).event.test(item.frame);
}

/**
 * Counts the lines that gave no event, and reports those that stand inside a message.
 * @param {Reader} reader
 * @param {Item[]} found
 * @param {Lines} lines
 * @returns {CapturedResponse}
 */
export function settled(reader, found, lines) {
  /** @type {Item[]} */
  const items = [];
  const passedOver = new Set();
  const lastLine = lines.numbers[lines.texts.findLastIndex((text) => trim(text, " \t`"))];
  let [isOpen, isShortened] = [false, false];
  /**
   * Other text is reported only if the message turns out to go on after it.
   * @type {Gap[]}
   */
  let ifMoreComes = [];
  for (const item of found) {
    if (item instanceof StreamEvent) {
      for (const { line, cause } of ifMoreComes)
        if (cause === "other") items.push(new Notice(line, "text-skipped"));
      isShortened ||= item.hasHoles || ifMoreComes.some(({ cause }) => cause === "hidden");
      ifMoreComes = [];
      isOpen =
        item.name !== "message_stop" && item.name !== "error" && (isOpen || item.name !== "ping");
    } else if (item instanceof Gap && item.cause !== "damaged" && item.cause !== "cut") {
      passedOver.add(item.line);
      if (item.cause === "unread")
        items.push(...unread(item.line, isOpen, item === found.at(-1) && item.line === lastLine));
      if (item.cause === "unread" || item.cause === "no event") continue;
      if (isOpen) ifMoreComes.push(item);
    }
    items.push(item);
  }
  return { items, reader, passedOver: passedOver.size, isShortened };
}

/**
 * @param {number} line
 * @param {boolean} isOpen
 * @param {boolean} isLast
 */
function unread(line, isOpen, isLast) {
  if (!isOpen) return [new Notice(line, "text-skipped"), new Gap(line, "other")];
  return isLast ? [new Gap(line, "cut")] : damaged(line, "text-unread");
}
