// The strings reader: events inside quoted strings, such as printed chunks or a JSON log's records.
//
// A string's place is the key or the word before it. Each place whose strings, joined, show an
// event is the stream's. Those strings are decoded and take the place of their lines. Every other
// line stays as it is, so that reading the result loses nothing.

import { exec, has, removePrefix, trim } from "../stream/builtins.js";
import { stringEnd } from "../stream/jsontext.js";
import { LINE_END } from "./lines.js";
import { unescape } from "./literal.js";
import { GLANCE, SPACES, marksOf } from "./marks.js";

/** @import { Spec } from "../stream/schema.js" */
/** @import { Lines, Pair } from "./lines.js" */

/**
 * @typedef {object} Quoted
 * @property {string} place
 * @property {string} text
 * @property {boolean} isBytes
 * @property {boolean} goesOn It is a further part of the string before it, as Node writes a long one.
 * @property {boolean} isClosed
 */

const OPENING = /(?<![\w\\])b?["']/g;
const CHUNK = /\n(?:$|\r?\n|data:)/;

/**
 * `isExact` says that these are a body's own bytes, line ends included, with nothing between them.
 * @param {Lines} lines
 * @param {Spec} spec
 */
export function unquoted(lines, spec) {
  const rows = [...stringsByRow(lines, spec)];
  /** @type {Map<string, string>} */
  const joined = new Map();
  for (const { place, text } of rows.flat()) joined.set(place, (joined.get(place) ?? "") + text);
  for (const [place, text] of joined) if (!marksOf(spec).event.test(text)) joined.delete(place);
  const taken = rows.map((row) => ofTheStream(row, joined));
  const strings = taken.flat();
  if (!strings.length) return null;
  // Chunks keep their line ends. Other strings are one line each.
  const joiner = new Joiner(strings.some(({ text }) => CHUNK.test(text)));
  for (const [at, text] of lines.texts.entries()) {
    for (const string of taken[at]) joiner.add(lines.numbers[at], string);
    if (!taken[at].length && trim(text, `${SPACES}{}[],`)) {
      joiner.keep(lines.numbers[at], text, rows[at].length > 0 && /["']$/.test(text));
    }
  }
  const isExact =
    strings.every(({ isBytes, isClosed }) => isBytes && isClosed) &&
    strings.some(({ text }) => text.slice(0, -1).includes("\n")) &&
    !joiner.keptLines;
  return {
    lines: lines.renumbered(joiner.finish(lines.numbers[lines.numbers.length - 1])),
    isExact,
  };
}

/**
 * A record may hold its text twice, bare and formatted. The shorter is the bare one.
 * @param {Quoted[]} row
 * @param {Map<string, string>} joined
 */
function ofTheStream(row, joined) {
  const own = row.filter(({ place }) => joined.has(place));
  const sizeOf = (/** @type {Quoted} */ { place }) => joined.get(place)?.length ?? 0;
  const bare = own.reduce(
    (least, string) => (sizeOf(string) < sizeOf(least) ? string : least),
    own[0],
  );
  return own.filter(({ place, text }) => place === bare.place || !text.includes(bare.text));
}

/**
 * @param {Lines} lines
 * @param {Spec} spec
 */
function* stringsByRow(lines, spec) {
  const isType = (/** @type {string} */ text) =>
    has(spec.events, text) || spec.helper_events.includes(text);
  let place = "";
  // Whether another part may follow the last string. None follows a key, or an item and its comma.
  let isJoinable = false;
  for (const line of lines.texts) {
    /** @type {Quoted[]} */
    const row = [];
    for (let position = 0, opening; (opening = exec(OPENING, line, position));) {
      const between = line.slice(Math.max(position, opening.index - GLANCE), opening.index);
      const { text, after, isClosed } = stringAt(
        line,
        opening.index + opening[0].length,
        opening[0].slice(-1),
      );
      position = after;
      if (line[position] === ":") {
        [place, position, isJoinable] = [text, position + 1, false];
        continue;
      }
      place = between.match(/[A-Za-z_]+/g)?.at(-1) ?? (opening.index ? place : "");
      const goesOn = isJoinable && Boolean(between) && !trim(between, `${SPACES}+`);
      isJoinable = line[position] !== ",";
      const isBytes = opening[0][0] === "b";
      row.push({ place: `${isBytes} ${place}`, text, isBytes, goesOn, isClosed });
    }
    // The strings of an event that stands in the open are the model's own text.
    yield row.some((string) => string.place === "false type" && isType(string.text)) ? [] : row;
  }
}

/**
 * @param {string} line
 * @param {number} start
 * @param {string} quote
 */
function stringAt(line, start, quote) {
  let end = stringEnd(line, start, quote);
  if (!(end > start && line.startsWith('""', end))) {
    return {
      text: unescape(line.slice(start, end)),
      after: end + 1,
      isClosed: line[end] === quote,
    };
  }
  // CSV doubles each quote inside a string, and has no other escape.
  end = line.indexOf('"', start);
  while (end >= 0 && line[end + 1] === '"') end = line.indexOf('"', end + 2);
  const text = line.slice(start, end < 0 ? undefined : end).replaceAll('""', '"');
  return { text, after: end < 0 ? line.length + 1 : end + 1, isClosed: end >= 0 };
}

/** Joins strings into lines. Each line has the number of the one on which its text began. */
class Joiner {
  keptLines = false;
  #afterCr = false;
  /** A chunk may end inside a character. */
  #decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  /** @type {Pair[]} */
  #done = [];
  #number = 0;
  #open = "";
  /**
   * Other lines that came while a line was open. They follow it.
   * @type {Pair[]}
   */
  #waiting = [];

  /** @param {boolean} areChunks */
  constructor(areChunks) {
    this.areChunks = areChunks;
  }

  /**
   * @param {number} number
   * @param {Quoted} string
   */
  add(number, { text: source, isBytes, goesOn, isClosed }) {
    const bytes = () => Uint8Array.from(source, (c) => (c > "\xff" ? "?" : c).charCodeAt(0));
    const text = isBytes ? this.#decoder.decode(bytes(), { stream: true }) : source;
    if (this.#open && !(this.areChunks || goesOn)) this.#endLine();
    const parts = removePrefix(text, this.#afterCr ? "\n" : "").split(LINE_END);
    this.#afterCr = text.endsWith("\r");
    for (const [at, part] of parts.entries()) {
      if (at) this.#endLine();
      if (!this.#open) this.#number = number;
      this.#open += part;
    }
    if (!isClosed) {
      this.#waiting.push([number, "..."]);
      this.#endLine();
    }
  }

  /**
   * If the line may hold a piece of the open one, that is ended, and so gives no event.
   * @param {number} number
   * @param {string} text
   * @param {boolean} mayBeAChunk
   */
  keep(number, text, mayBeAChunk) {
    this.keptLines = true;
    (this.#open ? this.#waiting : this.#done).push([number, text]);
    if (this.#open && (mayBeAChunk || !this.areChunks)) this.#endLine();
  }

  #endLine() {
    this.#done.push([this.#number, this.#open]);
    for (const pair of this.#waiting) this.#done.push(pair);
    [this.#open, this.#waiting] = ["", []];
  }

  /** @param {number} lastNumber */
  finish(lastNumber) {
    if (!this.#open) this.#number = lastNumber;
    this.#endLine();
    return this.#done;
  }
}
