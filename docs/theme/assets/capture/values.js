// The values reader: events among any other text.
//
// It tries a literal at each `{` and each `word(`. A value whose `type` names an event is an event,
// at any depth, and so is one that follows an event's name and has only that event's fields. All
// else is other text, which `between` turns into gaps.

import { asDict, typeOf } from "../stream/assemble.js";
import { exec, has, isDict } from "../stream/builtins.js";
import { DONE, Gap, Notice, StreamEvent } from "../stream/events.js";
import { parseObject, stringEnd } from "../stream/jsontext.js";
import { Log } from "./between.js";
import { Literal } from "./literal.js";
import { GLANCE, marksOf } from "./marks.js";
import { httpError } from "./status.js";

/** @import { Json } from "../stream/builtins.js" */
/** @import { Spec } from "../stream/schema.js" */
/** @import { Text } from "./between.js" */
/** @import { Lines } from "./lines.js" */

/**
 * @typedef {object} Found
 * @property {unknown} value Null if the text is no value.
 * @property {string} [source] Its source, if it is JSON on one line.
 * @property {boolean} hasHoles
 * @property {number} row With `column`, where it ends or failed.
 * @property {number} column
 * @property {number} cost
 */

const OPENER = /[{("']/g;
const WORD_END = /[\w\]\\]/;
const OPENS_AN_EVENT = /[{(] ?\\?["']?(?:type|index|delta)\\?["']? ?[:=]/y;
const BEFORE_DATA = /(?:^|stop|data)\W{0,9}$/;
/** As in `Error code: 429 - {'type': 'error', ...`, but not in the time `9:15:00,429`. */
const STATUS_BEFORE = /(?<![\w.,:])([45]\d\d)[ \t:-]{1,9}$/;
const OPENS_AN_ERROR = /^\{\W*(?:type\W+)?error\b/;
/** Whatever these hold is the model's own output, which may look like an event. */
const WHOLE_MESSAGES = ["message", "assistant", "user"];

/**
 * @param {Lines} lines
 * @param {Spec} spec
 */
export function readValues(lines, spec) {
  const values = new Values(lines, spec);
  for (let row = 0; row < lines.texts.length;) row = values.readLine(row) + 1;
  return values.log.finish();
}

class Values {
  /**
   * @param {Lines} lines
   * @param {Spec} spec
   */
  constructor(lines, spec) {
    this.lines = lines;
    this.events = spec.events;
    this.noEvents = new Set([
      ...spec.helper_events,
      ...Object.keys(spec.blocks),
      ...WHOLE_MESSAGES,
    ]);
    this.log = new Log(marksOf(spec));
    // A value that is no event is searched again from inside, as long as the budget lasts.
    // After that the search goes on from its end, which keeps the time linear.
    this.budget = 8 * lines.texts.reduce((sum, text) => sum + text.length, 0) + 100_000;
    this.searched = { row: 0, column: 0 };
  }

  /**
   * Returns the last row that it took.
   * @param {number} row
   */
  readLine(row) {
    const { log, lines } = this;
    let [text, line] = [lines.texts[row], lines.numbers[row]];
    // Other text begins at `start`. It is damaged if it holds what looks like an event.
    let [start, position, isDamaged, isFirst] = [0, 0, false, true];
    let lastLead;
    for (let opener; (opener = exec(OPENER, text, position));) {
      const at = opener.index;
      const followsWord = WORD_END.test(text[at - 1] ?? "");
      position = at + 1;
      if ("\"'".includes(opener[0])) {
        if (followsWord && text[at - 1] !== "b") continue;
        const after = this.#afterQuote(text, at);
        position = after.position;
        isDamaged ||= after.hidesEvent;
        continue;
      }
      const isSearched = (row - this.searched.row || at - this.searched.column) < 0;
      if ((opener[0] === "(" && !followsWord) || isSearched) continue;
      const found = this.#valueAt(row, at, isFirst);
      isFirst = false;
      const refusal = this.#refusal(found.value, row, at);
      if (refusal) {
        log.close("error");
        log.items.push(...refusal);
        return found.value === null ? row : found.row;
      }
      const lead = log.lookAt(text.slice(Math.max(start, at - GLANCE), at));
      const events = this.#eventsIn(found, lead, line);
      if (!events) {
        isDamaged ||= found.value === null && Boolean(exec(OPENS_AN_EVENT, text, at));
        this.budget -= found.cost;
        if (this.budget < 0) this.searched = found;
        continue;
      }
      lastLead = at - start > GLANCE ? log.lookAt(text.slice(start, at)) : lead;
      if (isDamaged || lastLead.cause === "unread") log.addUnread(line);
      if (events.length) log.addEvents(lastLead, events);
      else log.items.push(new Gap(line, "no event"));
      if (events.length && found.source && !at)
        log.items.push(new Notice(line, "framing-not-seen"));
      [row, start, isDamaged] = [found.row, found.column, false];
      [text, line, position] = [lines.texts[row], lines.numbers[row], start];
    }
    if (isDamaged) log.addUnread(line);
    else if (lastLead) log.addTail(line, lastLead, text.slice(start));
    else if (text.endsWith(`data: ${DONE}`))
      log.items.push(new StreamEvent(line, null, {}, { raw: DONE }));
    else log.addLine(line, text);
    return row;
  }

  /**
   * Where to go on, and whether the string holds an event, which only `strings` can read.
   * The quote may be no string's start, so a value inside is still tried.
   * @param {string} text
   * @param {number} at
   */
  #afterQuote(text, at) {
    const end = stringEnd(text, at + 1, text[at]);
    if (text[end] !== text[at]) return { position: at + 1, hidesEvent: false };
    const inside = text.slice(at + 1, end);
    const hidesEvent = this.log.marks.fragment.test(inside);
    return { position: !hidesEvent && /[{(]/.test(inside) ? at + 1 : end + 1, hidesEvent };
  }

  /**
   * A line's first value is nearly always JSON that reaches its last brace.
   * @param {number} row
   * @param {number} at
   * @param {boolean} isFirst
   * @returns {Found}
   */
  #valueAt(row, at, isFirst) {
    const text = this.lines.texts[row];
    const source = isFirst ? text.slice(at, text.lastIndexOf("}") + 1) : "";
    const value = source && parseObject(source, this.lines.numbers[row]);
    if (!value) return new Literal(this.lines, row, at);
    return { value, source, hasHoles: false, row, column: at + source.length, cost: source.length };
  }

  /**
   * An error's JSON right after an HTTP status is no event, even if it is cut or wrapped.
   * @param {unknown} value
   * @param {number} row
   * @param {number} at
   */
  #refusal(value, row, at) {
    const { texts, numbers } = this.lines;
    const status = STATUS_BEFORE.exec(texts[row].slice(Math.max(at - 13, 0), at));
    if (!status) return null;
    const rest = texts.slice(row + 1, row + 5).map((text) => text.slice(0, GLANCE));
    const said = [texts[row].slice(at, at + GLANCE), ...rest].join(" ");
    const isError = has(asDict(value), "error") || OPENS_AN_ERROR.test(said);
    return isError ? httpError(numbers[row], status[1], "", asDict(value), said) : null;
  }

  /**
   * The events that a value is or holds. Null means that it is only other text.
   * @param {Found} found
   * @param {Text} lead
   * @param {number} line
   */
  #eventsIn({ value, source = "", hasHoles }, lead, line) {
    const [kind, data] = [typeOf(value), asDict(value)];
    if (this.#isNoEvent(value)) return [];
    // Claude Code ends even a broken stream with a `message_stop` of its own.
    const isItsStop = kind === "stream_event" && typeOf(data.event) === "message_stop";
    if (isItsStop && this.log.previous.startsWith("content_block")) return [];
    if (this.#isEvent(value)) return [this.#event(data, source, hasHoles, line)];
    const name = lead.name || (this.log.between.at(-1)?.name ?? "");
    // Logs are full of `{}`. It is an event only where `message_stop` has its data.
    const isEmptyStop = name === "message_stop" && !hasHoles && BEFORE_DATA.test(lead.form);
    if (this.#fits(value, name) && (Object.keys(data).length || isEmptyStop)) {
      const typed = { type: name, ...data };
      return [this.#event(typed, "", hasHoles || this.#lacksFields(typed), line)];
    }
    if (hasHoles) return null; // The hole may be a comment that has swallowed an event.
    const inside = [...this.#inside(value)];
    return inside.length ? inside.map((event) => this.#event(event, "", false, line)) : null;
  }

  /**
   * A log may have records of its own with the type `error`.
   * @param {unknown} value
   */
  #isEvent(value) {
    const kind = typeOf(value);
    return has(this.events, kind) && (kind !== "error" || has(asDict(value), "error"));
  }

  /**
   * A WebSocket's `{"type": "message", "data": ...}` only wraps something.
   * @param {unknown} value
   */
  #isNoEvent(value) {
    return this.noEvents.has(typeOf(value)) && !has(asDict(value), "data");
  }

  /**
   * Whether it has only this event's fields. None of them is a string, as a log's are.
   * @param {unknown} value
   * @param {string} name
   */
  #fits(value, name) {
    if (!name.includes("_") || !isDict(value)) return false;
    const { fields } = this.events[name];
    return Object.entries(value).every(
      ([key, item]) => has(fields, key) && typeof item !== "string",
    );
  }

  /**
   * @param {unknown} value
   * @returns {Generator<Json>}
   */
  *#inside(value) {
    if (this.#isEvent(value)) {
      yield asDict(value);
    } else if ((isDict(value) || Array.isArray(value)) && !this.#isNoEvent(value)) {
      for (const member of Object.values(value)) yield* this.#inside(member);
    }
  }

  /**
   * @param {Json} data
   * @param {string} raw
   * @param {boolean} hadHoles
   * @param {number} line
   */
  #event(data, raw, hadHoles, line) {
    // A log's summary has keys of its own in place of the event's, and a sentence quotes only
    // the type. But a block's stop with only its type is a common fault.
    const isQuoted = Object.keys(data).length === 1 && data.type !== "content_block_stop";
    const hasOwnKeys = Object.keys(data).some((key) => !has(this.events[data.type].fields, key));
    const hasHoles = hadHoles || ((isQuoted || hasOwnKeys) && this.#lacksFields(data));
    return new StreamEvent(line, data.type, data, { raw, hasHoles, reprinted: true });
  }

  /** @param {Json} data */
  #lacksFields(data) {
    const fields = Object.entries(this.events[data.type].fields);
    return fields.some(([name, field]) => !has(data, name) && !field.optional);
  }
}
