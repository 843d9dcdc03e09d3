// Judges when a response's events came and who ended it, and sums that up.

import { asDict, typeOf } from "../stream/assemble.js";
import { get, len } from "../stream/builtins.js";
import { Notice, StreamEvent, damaged } from "../stream/events.js";
import { readClock } from "./clock.js";

/** @import { Json } from "../stream/builtins.js" */
/** @import { Item } from "../stream/events.js" */
/** @import { Clock, Span } from "./clock.js" */
/** @import { CapturedResponse } from "./lines.js" */
/** @typedef {{event: StreamEvent, at: number}} Arrival An event, and when its last byte came. */
/** @typedef {CapturedResponse & {clock?: Clock, arrivals?: Arrival[]}} TimedResponse */

// In seconds. Users report a ping about every 30 s from an API that is busy, so a healthy stream
// may be silent for that long.
export const LONG_SILENCE = 35;

// A burst is the deltas that come right after a pause, faster than any model writes them: at least
// BURST_SIZE characters of their JSON (some 22 short deltas, or a page of text in one delta),
// within INSTANT seconds plus the time that a slow network needs to carry them.
const PAUSE = 0.2;
const BURST_SIZE = 2000;
// The JSON around the text of one delta.
const DELTA_SIZE = 80;
const INSTANT = 0.02;
const CHARACTERS_A_SECOND = 500_000;
// Nobody waited for an answer that was over in less than this many seconds.
const NOTICEABLE_WAIT = 1;

const RULE_FOR_LEAVING = { "client-left": "client-left", interrupted: "watch-interrupted" };
const [CR, LF] = [13, 10];

/**
 * For each line, the offset of the end of the next blank line: a client then has its event.
 * The lines after the last blank one are left out.
 * @param {Uint8Array} sent
 */
function frameEnds(sent) {
  const ends = [];
  for (let at = 0, lineStart = 0, count = 0; at < sent.length; at++) {
    if (sent[at] !== CR && sent[at] !== LF) continue;
    const isBlank = at === lineStart;
    if (sent[at] === CR && sent[at + 1] === LF) at++;
    [lineStart, count] = [at + 1, count + 1];
    while (isBlank && ends.length < count) ends.push(lineStart);
  }
  return ends;
}

/**
 * Adds what the entry's times show, and moves each item to the body's line. Until then, an event's
 * line counts from the start of the body.
 * @param {CapturedResponse} response
 * @param {import("./exchange.js").Exchange} exchange
 * @param {Uint8Array} sent
 * @returns {TimedResponse}
 */
export function withTimes(response, { times, label, bodyLine }, sent) {
  const given = [...response.items];
  const clock = readClock(asDict(times), sent.length);
  let [faults, timed] = [[new Notice(1, "times-unreadable")], {}];
  if (clock) {
    const ends = frameEnds(sent);
    const arrivals = given
      .filter((item) => item instanceof StreamEvent)
      .map((event) => ({ event, at: clock.timeOf(ends[event.line - 1] ?? sent.length) }));
    faults = [...longSilence(clock), ...bursts(arrivals)];
    timed = { clock, arrivals, timing: { request: label, ...summary(arrivals, clock) } };
  }
  const items = [...faults, ...withEnding(given, times?.ending)];
  for (const item of items) item.line = bodyLine;
  return { ...response, items, ...timed };
}

/**
 * Says who ended the response, unless it was the server.
 * @param {Item[]} items
 * @param {unknown} ending
 */
function withEnding(items, ending) {
  if (ending === "drop") return [...items, new Notice(1, "connection-dropped")];
  const rule = typeof ending === "string" && get(RULE_FOR_LEAVING, ending);
  if (!rule) return items;
  const kept = items.filter(
    (item) => !(item instanceof Notice && item.rule === "last-event-unfinished"),
  );
  const hasLastEvent = items.some(
    (item) => item instanceof StreamEvent && ["message_stop", "error"].includes(item.name ?? ""),
  );
  // Many clients hang up as soon as they have the last event.
  if (hasLastEvent && kept.length === items.length) return items;
  // The sender had no chance to finish, so the gap keeps the checker from blaming it.
  return [...kept, ...damaged(1, rule)];
}

/** @param {Clock} clock */
function longSilence(clock) {
  // No ping can be sent before the headers, so the wait for them is left out.
  const [start, end] = longest(clock.silences().slice(1));
  const seconds = Math.floor(end - start);
  return seconds >= LONG_SILENCE ? [new Notice(1, "long-silence", { seconds })] : [];
}

/** @param {Arrival[]} arrivals */
function bursts(arrivals) {
  let [total, inBursts] = [0, 0];
  for (const run of runsOf(arrivals)) {
    const size = answerSize(run);
    total += size;
    const deadline = run[0].at + INSTANT + size / CHARACTERS_A_SECOND;
    const sudden = answerSize(run.filter(({ at }) => at <= deadline));
    if (sudden >= BURST_SIZE && run[0].at >= NOTICEABLE_WAIT) inBursts += sudden;
  }
  if (!inBursts || 2 * inBursts < total) return [];
  return [new Notice(1, "answer-in-bursts", { percent: Math.floor((100 * inBursts) / total) })];
}

/**
 * An item of a report's `timing`.
 * @param {Arrival[]} arrivals
 * @param {Clock} clock
 */
function summary(arrivals, clock) {
  const [start, end] = longest(clock.silences());
  const began = clock.headersAt !== null && start >= clock.headersAt;
  const before = arrivals.filter(({ at }) => at <= start).map(({ event }) => event);
  const [block, last] = [openBlock(before), before.at(-1)];
  return {
    headers_at: rounded(clock.headersAt),
    first_content_at: rounded(arrivals.find(({ event }) => isContent(event))?.at ?? null),
    ended_at: rounded(clock.endedAt),
    ending: clock.ending,
    longest_silence: {
      seconds: rounded(end - start),
      at: rounded(start),
      after: last ? last.name || "?" : began ? "headers" : "request",
      block: block.index ?? null,
      block_type: typeOf(block.content_block) || null,
    },
  };
}

/**
 * The first of the longest.
 * @param {Span[]} spans
 */
const longest = (spans) =>
  spans.reduce(
    (best, span) => (span[1] - span[0] > best[1] - best[0] ? span : best),
    spans[0] ?? [0, 0],
  );

/** @param {number | null} seconds */
const rounded = (seconds) => (seconds === null ? null : Math.floor(seconds * 1000 + 0.5) / 1000);

/**
 * A delta that holds something. A tool call's first delta is often empty.
 * @param {StreamEvent} event
 */
function isContent({ name, data }) {
  const fields = Object.entries(name === "content_block_delta" ? asDict(data.delta) : {});
  return fields.some(([key, value]) => key !== "type" && value !== "" && value !== null);
}

/**
 * The start of the block that is open after these events, or an empty object.
 * @param {StreamEvent[]} events
 */
function openBlock(events) {
  /** @type {Json} */
  let block = {};
  for (const { name, data } of events) {
    if (name === "content_block_start" && Number.isInteger(data.index)) block = data;
    if (["content_block_stop", "message_delta", "message_stop"].includes(name ?? "")) block = {};
  }
  return block;
}

/**
 * The starts and the deltas of blocks, split at each pause.
 * @param {Arrival[]} arrivals
 */
function runsOf(arrivals) {
  /** @type {Arrival[][]} */
  const runs = [];
  let previous = -Infinity;
  for (const arrival of arrivals) {
    const { name } = arrival.event;
    if (name !== "content_block_start" && name !== "content_block_delta") continue;
    if (arrival.at - previous >= PAUSE) runs.push([]);
    runs[runs.length - 1].push(arrival);
    previous = arrival.at;
  }
  return runs;
}

/**
 * How much of the run should have come bit by bit.
 *
 * That is all text. Thinking may be summarised or hidden, so it does not count. The API itself
 * holds back a tool's long argument, but only after it has started the block: tool input counts
 * where that start came with it.
 * @param {Arrival[]} run
 */
function answerSize(run) {
  let [size, hasStart] = [0, false];
  for (const { event } of run) {
    hasStart ||= event.name === "content_block_start";
    const delta = asDict(event.data.delta);
    const piece = delta.text ?? (hasStart ? delta.partial_json : null);
    if (typeof piece === "string") size += DELTA_SIZE + len(piece);
  }
  return size;
}
