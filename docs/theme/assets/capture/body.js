// The body reader: `event:` and `data:` frames, behind nothing but an indent or quote marks.
//
// It mends what copying does to a body's spaces and blank lines, and reports each mend, since the
// sender may have done the same. Each frame's data is then judged as `wire` judges it. Text between
// frames is passed over. Text inside a frame, or an event outside one, shows that this is a log.

import { typeOf } from "../stream/assemble.js";
import { exec, has, len, removePrefix, trim, trimEnd, trimStart } from "../stream/builtins.js";
import { Gap, Notice, StreamEvent, damaged } from "../stream/events.js";
import { parseObject, stringEnd } from "../stream/jsontext.js";
import { errorMessage, isForeignError } from "../stream/naming.js";
import { OPENS_A_VALUE, readEdited } from "./edits.js";
import { Literal } from "./literal.js";
import { PLAIN_MARGIN } from "./margin.js";
import { SPACES, isElision, marksOf } from "./marks.js";
import { readOddData, readWire } from "./wire.js";

/** @import { Item } from "../stream/events.js" */
/** @import { Spec } from "../stream/schema.js" */
/** @import { Lines } from "./lines.js" */

/**
 * @typedef {object} Frame
 * @property {number} start The row of its first line.
 * @property {number} end The row of its last line.
 * @property {number} dataRow
 * @property {string} [name]
 * @property {string} [raw]
 * @property {boolean} [isRunTogether]
 */

const SSE_FIELD = /^(?:event|data|id|retry|):/;
const FIRST_FIELD = new RegExp(String.raw`^(${PLAIN_MARGIN})(?:data:|event: ?\w+[ \t]*$)`);
/** Data right after the name means that a line end was lost. */
const NAME = /^event:[ \t\xa0]*([\w.-]*?)(?<![.-])(data:.*)?$/s;
const WORDS_BEGIN = /_delta", ?"\w+": ?"/g;
const CLIPPED = /^\{[^\n]*[^}]$/;
/** A page or a word processor has joined lines, or replaced the quotes. */
const RETYPESET = /[}\]][ \t]+(?:event:|data:|\{"type")|^\{(?:[“”]|&quot;)/;

/**
 * The line ends inside the model's words, where a careless sender leaves a newline unescaped.
 * @param {string} raw
 */
const endsInWords = (raw) =>
  [...raw.matchAll(WORDS_BEGIN)].some(
    (found) => stringEnd(raw, found.index + found[0].length, '"') === raw.length,
  );

/**
 * @param {Lines} lines
 * @param {Spec} spec
 * @returns {Item[] | null}
 */
export function readBody(lines, spec) {
  const first = FIRST_FIELD.exec(lines.texts.find((text) => FIRST_FIELD.test(text)) ?? "");
  if (!first) return null;
  const items = withNoMending(lines, spec);
  if (items) return items;
  const body = new Body(lines, first[1], spec);
  return body.fits() ? [...body.items()] : null;
}

/**
 * @param {Lines} lines
 * @param {Spec} spec
 */
function withNoMending(lines, spec) {
  if (lines.undecodable || !lines.texts.every((text) => !text || SSE_FIELD.test(text))) return null;
  const items = [];
  for (const item of readWire(lines, spec, false)) {
    if (!(item instanceof StreamEvent && item.name === typeOf(item.data))) return null;
    items.push(item);
  }
  const names = lines.texts.filter((text) => text.startsWith("event:")).length;
  return names && names === items.length ? items : null;
}

class Body {
  /** @type {Frame[]} */
  frames = [];
  /** @type {Set<number>} */
  otherRows = new Set();

  /**
   * @param {Lines} lines
   * @param {string} margin
   * @param {Spec} spec
   */
  constructor({ texts, numbers }, margin, spec) {
    const marks = trimEnd(margin, SPACES);
    this.given = texts;
    this.texts = texts.map((text) => trim(removePrefix(text, marks), SPACES));
    this.numbers = numbers;
    this.spec = spec;
    /** What the search for values that span lines may still read. It keeps the time linear. */
    this.budget = 4 * this.texts.reduce((sum, text) => sum + text.length, 0);
    for (let row = 0; row < texts.length;) row = this.#takeLine(row) + 1;
  }

  /**
   * Returns the last row that it took.
   * @param {number} row
   */
  #takeLine(row) {
    const text = this.texts[row];
    const named = NAME.exec(text);
    let last = this.frames.at(-1);
    if (named && last?.end === row - 1 && last.name === undefined && !this.texts[row + 1]) {
      [last.name, last.end] = [named[1], row]; // SSE allows the name after the data.
    } else if (named) {
      const [, name, raw] = named;
      this.frames.push({
        start: row,
        end: row,
        dataRow: row,
        name,
        raw,
        isRunTogether: Boolean(raw),
      });
    } else if (text.startsWith("data:")) {
      if (!last || last.raw !== undefined)
        this.frames.push((last = { start: row, end: row, dataRow: row }));
      [last.dataRow, last.end] = [row, this.#dataEnd(row)];
      const parts = this.texts.slice(row, last.end + 1);
      last.raw = parts.map((part) => trimStart(removePrefix(part, "data:"), SPACES)).join("\n");
      return last.end;
    } else if (text.startsWith("{") && last?.end === row - 1 && last.raw === undefined) {
      last.end = row; // Its `data:` is missing.
    } else if (text && !/^(?:id|retry|):/.test(text)) {
      this.otherRows.add(row);
    }
    return row;
  }

  /**
   * Pretty-printed JSON goes on over further lines.
   * @param {number} row
   */
  #dataEnd(row) {
    const opening = exec(OPENS_A_VALUE, this.texts[row], "data:".length);
    if (!opening || this.texts[row].endsWith("}") || this.budget < 0) return row;
    const literal = new Literal(this, row, opening.index + opening[0].length - 1);
    this.budget -= literal.cost;
    return literal.value === null ? row : literal.row;
  }

  fits() {
    const { frames, texts } = this;
    const marks = marksOf(this.spec);
    const whole = frames.filter((frame) => frame.raw !== undefined);
    // `data:` lines with no names and no blank lines are what a filter left of a body.
    const isFramed =
      whole.some((frame) => frame.name !== undefined) ||
      whole.slice(0, -1).some(({ end }) => !texts[end + 1]);
    if (!(isFramed || whole.length === 1)) return false;
    const hasStart = whole.some(
      ({ name, raw }) => marks.typeIn(`event: ${name} ${raw}`) === "message_start",
    );
    for (const row of this.otherRows) {
      const isBetween = frames[0].start < row && row < frames[frames.length - 1].end;
      if ((isBetween || !hasStart) && row && marks.fragment.test(texts[row])) return false;
      // A log may write its own words around the name alone, as `INFO event: ping` shows.
      if (texts[row].includes("event:") && texts[row + 1]?.startsWith("data:")) return false;
    }
    // One event with no data may be a sender's fault. Several kinds are someone's outline.
    const bare = frames.slice(0, -1).filter((frame) => frame.raw === undefined);
    return !(new Set(bare.map((frame) => frame.name)).size > 1 || this.#hasBrokenLines(whole));
  }

  /**
   * Whether lines were wrapped, clipped, joined or split, as a terminal or a log does.
   * @param {Frame[]} whole
   */
  #hasBrokenLines(whole) {
    const { texts, otherRows } = this;
    for (const { start, dataRow } of whole) {
      for (let row = start; row < dataRow; row += 1) if (otherRows.has(row)) return true;
    }
    const notJson = whole.filter(({ raw = "" }) => !parseObject(raw, 1));
    if (notJson.some(({ raw = "" }) => RETYPESET.test(raw))) return true;
    const lengthOf = (/** @type {Frame} */ frame) => len(this.given[frame.dataRow]);
    const width = whole.reduce((most, frame) => Math.max(most, lengthOf(frame)), 0);
    const odd = notJson.filter(
      (frame) =>
        frame !== this.frames.at(-1) &&
        !readEdited(frame.name ?? null, frame.raw ?? "", 1, this.spec).length,
    );
    const longest = odd.filter((frame) => lengthOf(frame) === width);
    if (
      longest.length > 1 ||
      longest.some(({ raw = "", end }) => CLIPPED.test(raw) && !texts[end + 1])
    )
      return true;
    // `print(chunk)` splits a line wherever a chunk ends, and adds a blank line elsewhere.
    const split = odd.filter((frame) => otherRows.has(frame.end + 1) && frame !== whole.at(-1));
    const isSpaced = whole.slice(0, -1).some(({ end }) => !(texts[end + 1] || texts[end + 2]));
    return split.some(({ raw = "" }) => isSpaced || !endsInWords(raw));
  }

  /** @returns {Generator<Item>} */
  *items() {
    const { frames } = this;
    const others = [...this.otherRows];
    const hasNames = frames.some((frame) => frame.name);
    let next = 0;
    for (const [at, frame] of frames.entries()) {
      const [before, isLast] = [frames[at - 1], at === frames.length - 1];
      // A paste may begin between an event's two lines, and other text may hide the first.
      const followsText = others[next] < frame.start;
      const lacksStart =
        followsText || !before || (before.raw ?? "").slice(-40).includes("}event:");
      while (others[next] < frame.start) yield this.#other(others[next++]);
      yield* this.#mends(frame, before, isLast);
      if (frame.raw === undefined && !isLast && (followsText || this.texts[frame.end + 1])) {
        yield new Gap(this.numbers[frame.start], "unread"); // A sentence may name an event so.
      } else {
        yield* this.#contents(frame, lacksStart && (hasNames || frames.length === 1), isLast);
      }
    }
    for (const row of others.slice(next)) yield* this.#errorAt(row) ?? [this.#other(row)];
  }

  /** @param {number} row */
  #other(row) {
    const [text, line] = [this.texts[row], this.numbers[row]];
    if (isElision(text)) return new Gap(line, "hidden");
    const isData = marksOf(this.spec).fragment.test(text) || text.startsWith("event:");
    return new Gap(line, isData ? "unread" : "other");
  }

  /**
   * A gateway may end a body that it has begun with the JSON of an ordinary error.
   * @param {number} row
   */
  #errorAt(row) {
    const line = this.numbers[row];
    const data = parseObject(this.texts[row], line) ?? {};
    const isError = isForeignError(data) || (typeOf(data) === "error" && has(data, "error"));
    if (!isError || this.frames.at(-1)?.name === "message_stop") return null;
    return damaged(line, "error-event", "", {
      type: typeOf(data.error) || "?",
      message: errorMessage(data),
    });
  }

  /**
   * @param {Frame} frame
   * @param {Frame | undefined} before
   * @param {boolean} isLast
   */
  *#mends({ start, end, dataRow, name, raw }, before, isLast) {
    const { texts, given } = this;
    const line = this.numbers[start];
    if (raw === undefined) return;
    if (texts.slice(start, dataRow).includes("")) yield new Notice(line, "blank-line-skipped");
    if (raw.includes("\n") && !texts[dataRow + 1].startsWith("data:"))
      yield new Notice(line, "json-rejoined");
    if (before?.raw && before.end === start - 1 && name)
      yield new Notice(line, "blank-lines-missing");
    if (SPACES.includes(given[dataRow][0]) || (given[end + 1] && !trim(given[end + 1], SPACES))) {
      yield new Notice(line, "spaces-ignored");
    }
    const isFinished = end + 2 < texts.length && !texts[end + 1];
    if (isLast && name === "message_stop" && before && before.end < start - 1 && !isFinished) {
      yield new Notice(line, "last-blank-line-added", { name });
    }
  }

  /**
   * @param {Frame} frame
   * @param {boolean} mayLackName
   * @param {boolean} isLast
   * @returns {Item[]}
   */
  #contents(frame, mayLackName, isLast) {
    const { spec } = this;
    const [line, raw] = [this.numbers[frame.start], frame.raw ?? ""];
    const data = parseObject(raw, line);
    const isExcused = mayLackName && !frame.name;
    const name = isExcused ? typeOf(data) || marksOf(spec).typeIn(raw) : frame.name || null;
    if (frame.isRunTogether) return damaged(line, "lines-run-together", this.texts[frame.start]);
    if (data) return [new StreamEvent(line, name, data, { raw })];
    const edited = readEdited(name, raw, line, spec);
    if (edited.length) return edited;
    const isOpen = (!raw || raw[0] === "{") && raw.split("{").length >= raw.split("}").length;
    if (isLast && isOpen) return [new Gap(line, "cut", `event: ${name}\n${raw}`)];
    if (isExcused || !(raw || has(spec.events, name))) return [new Gap(line, "unread")];
    return readOddData(name, raw, line, spec);
  }
}
