/**
 * Draws a timed response: a row for each block, for the pings and for each pause.
 *
 * The words of a row say all that its bar shows, so a screen reader gets the words alone.
 */

import { element, fill } from "../dom.js";
import { fact, more, words } from "./parts.js";

/**
 * What `chart_of` in src/streamref/browser/inspector/chart.py returns.
 * @typedef {{timing: Record<string, any>, bars: Bar[], hidden_bars: number, pings: Marks,
 *   pauses: Pause[]}} Chart
 * @typedef {{count: number, marks: number[]}} Marks
 * @typedef {Marks & {label: string, kind: string, stopped: boolean, start: number, end: number}} Bar
 * @typedef {{start: number, end: number, pings?: number, is_long?: boolean}} Pause
 * A pause with `pings` is a wait for content in which something else came. Any other is a silence.
 */

const MAX_TICKS = 6;

/** @param {Chart} chart */
export function timeline(chart) {
  const { timing, bars, pings, pauses } = chart;
  // A response that took no time still needs an axis.
  const length = timing.ended_at || 0.001;
  const waited = timing.headers_at ?? timing.ended_at;
  const rows = [
    row("message", words.wait_for_headers, [between(0, waited)], { start: 0, end: waited }),
    ...bars.map((bar) => {
      const said = [between(bar.start, bar.end), fill(words.delta_count, bar.count)];
      const label = element("code", {}, bar.label);
      return row(bar.kind, label, bar.stopped ? said : [...said, words.not_stopped], bar);
    }),
    row("other", element("code", {}, "ping"), [pingTimes(pings)], pings),
    ...pauses.map((pause) => {
      const { start, end, pings, is_long } = pause;
      const label = fill(pings === undefined ? words.silence : words.wait, rounded(end - start));
      const said = [between(start, end), ...(pings ? [fill(words.ping_count, pings)] : [])];
      return row(is_long ? "error" : "other", label, said, pause, "sr-silence");
    }),
  ];
  return element(
    "section",
    { class: "sr-timeline", style: `--length: ${length}` },
    element("h2", {}, `${words.timeline} · `, element("code", {}, timing.request)),
    summary(timing),
    // Safari drops the role of a list that has no bullets.
    element("ol", { role: "list" }, ...rows),
    axis(length),
    more(chart.hidden_bars),
    element("p", { class: "sr-credit" }, words.timeline_key),
  );
}

/** @param {Chart["timing"]} timing */
function summary(timing) {
  const { headers_at, first_content_at, longest_wait, longest_silence, ended_at, ending } = timing;
  const time = (/** @type {number | null} */ at) =>
    at === null ? words.never : fill(words.seconds, rounded(at));
  /**
   * @param {Record<string, any>} stretch
   * @param {string} first The place of a stretch that began with the request.
   */
  const longest = ({ seconds, after, block, block_type }, first) => {
    const event = `${words.after} ${after}${block_type ? `, [${block}] ${block_type}` : ""}`;
    const place = after === "request" ? first : after === "headers" ? words.after_headers : event;
    return [time(seconds), " ", element("small", {}, place.slice(0, 120))];
  };
  return element(
    "dl",
    { class: "sr-totals" },
    fact(words.headers, time(headers_at)),
    fact(words.first_content, time(first_content_at)),
    fact(words.longest_wait, ...longest(longest_wait, words.from_the_start)),
    fact(words.longest_silence, ...longest(longest_silence, words.after_request)),
    fact(words.ended, time(ended_at), " ", element("small", {}, words[`ending_${ending}`])),
  );
}

/** @param {Chart["pings"]} pings */
function pingTimes({ count, marks }) {
  if (count < 2) return count ? fill(words.one_ping, rounded(marks[0])) : words.no_ping;
  return fill(words.pings, count, rounded(marks[0]), rounded(marks[marks.length - 1]));
}

/**
 * @param {string} kind
 * @param {string | Node} label
 * @param {string[]} said
 * @param {{start?: number, end?: number, marks?: number[]}} shown
 */
function row(kind, label, said, { start, end, marks = [] }, shape = "sr-bar") {
  const bar = start !== undefined && placed(shape, start, end);
  const moments = marks.map((at) => placed("sr-moment", at));
  const track = element("div", { class: "sr-track", "aria-hidden": "true" }, bar, ...moments);
  const name = element("b", {}, label);
  return element("li", { "data-kind": kind }, name, ` ${said.join(" · ")}`, track);
}

/** @param {number} length */
function axis(length) {
  const unit = 10 ** Math.floor(Math.log10(length / MAX_TICKS));
  const step = unit * ([1, 2, 5].find((times) => length / (unit * times) <= MAX_TICKS) ?? 10);
  // A label in the last tenth would stand out past the edge.
  const ticks = Array.from({ length: Math.floor((0.9 * length) / step) + 1 }, (_, at) => {
    const tick = placed("sr-tick", at * step);
    tick.append(fill(words.seconds, at * step));
    return tick;
  });
  return element("div", { class: "sr-axis", "aria-hidden": "true" }, ...ticks);
}

/**
 * @param {string} shape
 * @param {number} start
 */
function placed(shape, start, end = start) {
  return element("span", { class: shape, style: `--start: ${start}; --end: ${end}` });
}

/**
 * @param {number} start
 * @param {number} end
 */
function between(start, end) {
  const [from, to] = [rounded(start), rounded(end)];
  return fill(from === to ? words.all_at : words.from_to, from, to);
}

/** @param {number} seconds */
const rounded = (seconds) => Number(seconds.toFixed(seconds < 10 ? 2 : 1));
