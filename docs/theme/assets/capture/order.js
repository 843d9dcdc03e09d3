// Undoes what a log does to the order of events: reversing, doubling and interleaving them.

import { asDict, typeOf } from "../stream/assemble.js";
import { Gap, Notice, StreamEvent, damaged } from "../stream/events.js";

/** @import { Item } from "../stream/events.js" */

/**
 * @param {Item[]} items
 * @param {boolean} isLog
 */
export function inOrder(items, isLog) {
  // The SDK yields no pings, so a log that shows each event twice may show them once.
  const events = items
    .filter((item) => item instanceof StreamEvent)
    .filter(({ name }) => name !== "ping");
  const names = events.map(({ name, data }) => typeOf(data) || name);
  if (names.length < 3) return items;
  const isReversed =
    names.slice(0, 2).join() === "message_stop,message_delta" ||
    names.slice(-2).join() === "content_block_start,message_start";
  if (names[0] !== "message_start" && isReversed) {
    // The name that stood above each was its neighbour's.
    for (const [at, event] of events.entries()) event.name = names[at];
    return [new Notice(events[0].line, "order-unknown"), ...items.toReversed()];
  }
  // A program may print each event as it came, and again as the SDK's object.
  const printed = events.filter(({ raw }) => !raw);
  if (
    areAlike(
      events.filter(({ raw }) => raw),
      printed,
    )
  )
    return without(items, printed, "text-skipped");
  const [even, odd] = [0, 1].map((rest) => events.filter((_, at) => at % 2 === rest));
  if (new Set(names).size > 1 && areAlike(even, odd)) return without(items, odd, "order-unknown");
  return names.filter((name) => name === "message_start").length > 1
    ? withoutOverlaps(items, isLog)
    : items;
}

/**
 * @param {StreamEvent[]} these
 * @param {StreamEvent[]} those
 */
const areAlike = (these, those) =>
  these.length === those.length && these.every((event, at) => gistOf(event) === gistOf(those[at]));

/** @param {StreamEvent} event */
function gistOf({ name, data }) {
  const texts = Object.values(asDict(data.delta)).filter((value) => typeof value === "string");
  return JSON.stringify([name, data.index, asDict(data.message).id, texts.sort()]);
}

/**
 * @param {Item[]} items
 * @param {Item[]} copies
 * @param {string} rule
 */
function without(items, copies, rule) {
  const leftOut = new Set(copies);
  return [new Notice(copies[0].line, rule), ...items.filter((item) => !leftOut.has(item))];
}

/**
 * Leaves out what comes while two messages are open: events do not say whose they are.
 * Outside a log, that takes an ending for each message: a sender that starts twice ends once.
 * @param {Item[]} items
 * @param {boolean} isLog
 */
function withoutOverlaps(items, isLog) {
  /** @type {Item[]} */
  const kept = [];
  /** @type {Item[]} */
  let overlap = [];
  /** @type {string[]} */
  let openIds = [];
  const leftOut = () => damaged(overlap[0].line, "requests-interleaved");
  for (const item of items) {
    const name = item instanceof StreamEvent ? item.name : null;
    if (item instanceof StreamEvent && name === "message_start") {
      const id = JSON.stringify(asDict(item.data.message).id ?? null);
      if (!openIds.slice(-2).includes(id)) openIds.push(id);
    } else if (item instanceof Gap && item.cause !== "other" && !overlap.length) {
      openIds = [];
    }
    (overlap.length || openIds.length > 1 ? overlap : kept).push(item);
    if (name === "message_stop" || name === "error") openIds.pop();
    if (overlap.length && !openIds.length) {
      kept.push(...leftOut());
      overlap = [];
    }
  }
  return kept.concat(overlap.length && isLog ? leftOut() : overlap);
}
