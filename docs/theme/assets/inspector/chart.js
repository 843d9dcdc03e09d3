/** Works out what the timeline of a timed response shows. `timeline.js` draws it. */

import { LONG_SILENCE } from "../capture/timing.js";
import { blockEntry } from "../stream/schema.js";

/** @import { TimedResponse } from "../capture/timing.js" */
/** @import { Block } from "../stream/assemble.js" */
/** @import { StreamEvent } from "../stream/events.js" */
/** @typedef {NonNullable<ReturnType<typeof chartOf>>} Chart */

const MAX_BARS = 40;
const MAX_SILENCES = 5;
// No screen can tell more marks apart on one row.
const MAX_MARKS = 300;
// A silence is marked if it lasts this many seconds, and this share of the whole response.
const MARKED_SECONDS = 1;
const MARKED_SHARE = 0.05;

/**
 * Null for a response with no times.
 * @param {TimedResponse} response
 * @param {Map<StreamEvent, Block | null>} blockOf
 * @param {import("../stream/schema.js").Spec} spec
 */
export function chartOf({ timing, clock, arrivals }, blockOf, spec) {
  if (!(timing && clock && arrivals)) return null;
  const { endedAt } = clock;
  /** @type {Map<Block, {start: number, end: number, deltas: number[]}>} */
  const spans = new Map();
  for (const { event, at } of arrivals) {
    const block = blockOf.get(event);
    if (!block) continue;
    const span = spans.get(block) ?? { start: at, end: at, deltas: [] };
    spans.set(block, span);
    span.end = block.stopped ? at : endedAt;
    if (event.name === "content_block_delta") span.deltas.push(at);
  }
  const pings = arrivals.filter(({ event }) => event.name === "ping").map(({ at }) => at);
  return {
    timing,
    bars: [...spans].slice(0, MAX_BARS).map(([block, { start, end, deltas }]) => ({
      label: `[${block.index}] ${block.type.slice(0, 60)}`,
      kind: blockEntry(spec, block.type).kind,
      stopped: block.stopped,
      ...{ start, end, count: deltas.length, marks: thinned(deltas, endedAt) },
    })),
    hiddenBars: Math.max(0, spans.size - MAX_BARS),
    pings: { count: pings.length, marks: thinned(pings, endedAt) },
    silences: markedSilences(clock),
  };
}

/**
 * One time for each place on the axis that has any.
 * @param {number[]} times
 * @param {number} length
 */
function thinned(times, length) {
  return [...new Map(times.map((at) => [Math.floor((MAX_MARKS * at) / length), at])).values()];
}

/**
 * The longest ones after the headers, in the order in which they fell.
 * @param {import("../capture/clock.js").Clock} clock
 */
function markedSilences(clock) {
  const shortest = Math.max(MARKED_SECONDS, Math.min(MARKED_SHARE * clock.endedAt, LONG_SILENCE));
  return clock
    .silences()
    .slice(1)
    .filter(([start, end]) => end - start >= shortest)
    .sort((a, b) => b[1] - b[0] - (a[1] - a[0]))
    .slice(0, MAX_SILENCES)
    .sort((a, b) => a[0] - b[0])
    .map(([start, end]) => ({ start, end, isLong: end - start >= LONG_SILENCE }));
}
