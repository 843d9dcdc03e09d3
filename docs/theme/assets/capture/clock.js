// The times that `streamref watch` saves with a response, under `_streamref` in its HAR entry.

/** @typedef {[start: number, end: number]} Span */

const VERSION = 1;
// Who ended the response: the server as it should, the server or the network by breaking the
// connection, the client, or the person who stopped `streamref watch`.
const ENDINGS = ["end", "drop", "client-left", "interrupted"];
// No response takes a year. The bound also keeps out infinity, and a date in place of a duration.
const MAX_SECONDS = 365 * 24 * 3600;

/** Times are seconds since the request was sent. */
export class Clock {
  /** @param {import("../stream/builtins.js").Json} saved Times that `readClock` has accepted. */
  constructor(saved) {
    /** @type {[at: number, size: number][]} */
    const chunks = saved.chunks;
    /**
     * Null if the response never began.
     * @type {number | null}
     */
    this.headersAt = saved.headers_at ?? null;
    this.chunkTimes = chunks.map(([at]) => at);
    let size = 0;
    /** How many bytes had come with each chunk and before it. */
    this.chunkEnds = chunks.map((chunk) => (size += chunk[1]));
    /** @type {number} */
    this.endedAt = saved.ended_at;
    /** @type {string} */
    this.ending = saved.ending;
  }

  /**
   * When this many bytes of the body had come.
   * @param {number} offset
   */
  timeOf(offset) {
    let [low, high] = [0, this.chunkEnds.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.chunkEnds[middle] < offset) low = middle + 1;
      else high = middle;
    }
    return this.chunkTimes[low];
  }

  /**
   * Each stretch in which nothing came.
   * @returns {Span[]}
   */
  silences() {
    const headers = this.headersAt === null ? [] : [this.headersAt];
    const moments = [0, ...headers, ...this.chunkTimes, this.endedAt];
    return moments.slice(1).map((end, at) => [moments[at], end]);
  }
}

/**
 * Null if the times are damaged, or are not those of this body, as after an edit to it.
 * @param {import("../stream/builtins.js").Json} saved
 * @param {number} bodySize
 */
export function readClock(saved, bodySize) {
  if (saved.version !== VERSION || !ENDINGS.includes(saved.ending)) return null;
  if (!(Array.isArray(saved.chunks) && saved.chunks.every(isChunk))) return null;
  const clock = new Clock(saved);
  const isInOrder = clock.silences().every(([start, end]) => isNumber(end) && start <= end);
  const fits = clock.endedAt <= MAX_SECONDS && (clock.chunkEnds.at(-1) ?? 0) === bodySize;
  return isInOrder && fits ? clock : null;
}

/** @param {unknown} value */
const isNumber = (value) => typeof value === "number" && value >= 0;

/** @param {unknown} chunk */
const isChunk = (chunk) =>
  Array.isArray(chunk) && chunk.length === 2 && chunk.every(isNumber) && Number.isInteger(chunk[1]);
