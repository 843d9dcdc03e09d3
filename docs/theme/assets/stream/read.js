// Picks the events of a stream as people paste it: raw, logged, quoted, wrapped or as JSON.

import { typeOf } from "./assemble.js";
import { has, isDict, removePrefix } from "./builtins.js";
import { hasWords, shape } from "./prefix.js";
import { Record } from "./record.js";
import { Scanner } from "./scan.js";

/** @import { Json } from "./builtins.js" */

// eslint-disable-next-line no-control-regex -- Colour codes start with ESC.
const COLOUR = /\x1b(?:\[[0-9;?]*[A-Za-z]|\(B)/g;
const ENVELOPE_KEYS = ["event", "data", "events", "chunk", "payload"];

/**
 * @param {string} text
 * @param {Json} spec
 */
export function read(text, spec) {
  const plain = removePrefix(text, "\ufeff").replace(COLOUR, "");
  const lines = plain.replace(/\r\n?/g, "\n").split("\n");
  let scanner = new Scanner(lines, spec.events);
  if (scanner.sse.concat(scanner.bare).some((record) => record.rejoined && record.data)) {
    scanner = new Scanner(lines, spec.events, scanner.widest);
  }
  const [sse, bare] = [scanner.sse, unwrapped(scanner.bare, spec)];
  // A log may echo each event, and prose may quote one in the other form.
  if (2 * count(sse, spec) < count(bare, spec)) return withoutProse(bare);
  return withFirstName(withoutStrays(withoutProse(sse)));
}

/**
 * @param {Record} record
 * @param {Json} spec
 */
export function isEvent(record, spec) {
  return has(spec.events, record.name) || has(spec.events, typeOf(record.data));
}

/**
 * @param {Record[]} records
 * @param {Json} spec
 */
function count(records, spec) {
  return records.filter((record) => record.form !== "no-data" && isEvent(record, spec)).length;
}

/**
 * Data with no name is a fault, unless it is set out unlike the data that has one.
 * @param {Record[]} records
 */
function withoutStrays(records) {
  if (records.every((record) => record.name || !record.raw)) return records;
  const shapes = new Set(records.filter((r) => r.name && r.raw).map((r) => shape(r.prefix)));
  if (shapes.size === 0 || shapes.size > 2) return records;
  return records.filter((r) => r.name || !r.raw || shapes.has(shape(r.prefix)));
}

/**
 * Around a stream with no words before its lines, an event after words is being quoted.
 * @param {Record[]} records
 */
function withoutProse(records) {
  const worded = records.filter((record) => hasWords(record.prefix));
  const plain = records.flatMap((r, at) => (!hasWords(r.prefix) && (r.raw || r.data) ? [at] : []));
  if (plain.length <= worded.length || worded.some((record) => record.rejoined)) return records;
  let first = plain[0];
  if (records[first - 1]?.name === "message_start" && records[first].name !== "message_start") {
    first -= 1; // As in "Output: {...}".
  }
  const last = plain[plain.length - 1];
  return records.filter((record, at) => (first <= at && at <= last) || !hasWords(record.prefix));
}

/**
 * A paste may begin between an event's two lines, or in the middle of one.
 * @param {Record[]} records
 */
function withFirstName(records) {
  if (records[0]?.line === 1 && !records[0].name && records.some((record) => record.name)) {
    records = records.filter((record) => record.line > 1 || record.name || typeOf(record.data));
  }
  if (!records.length || records[0].name || records[0].form !== "sse") return records;
  const kind = typeOf(records[0].data);
  if (records.length > 1 ? records[1].name : kind !== "message_start") {
    records[0].name = kind || null;
  }
  return records;
}

/**
 * Events written as bare JSON, without the other objects that stand between them.
 * @param {Record[]} records
 * @param {Json} spec
 */
function unwrapped(records, spec) {
  const events = [];
  let inside = false;
  for (const record of records) {
    if (record.form !== "json") {
      events.push(record);
      continue;
    }
    for (const data of contents(record.data)) {
      if (has(spec.events, data.type)) inside = data.type !== "message_stop";
      else if (spec.helper_events.includes(data.type) || !inside) continue;
      // One of Claude Code's own lines.
      else if (data === record.data && has(data, "session_id")) continue;
      const event = new Record("json", record.line, record.prefix);
      events.push(Object.assign(event, { name: data.type, data, rejoined: record.rejoined }));
    }
  }
  return events;
}

/**
 * @param {Json} data
 * @returns {Json[]}
 */
function contents(data) {
  const inner = ENVELOPE_KEYS.map((key) => data[key]).find((v) => isDict(v) || Array.isArray(v));
  const wraps = inner && (!has(data, "type") || data.type === "stream_event");
  return (wraps ? [inner].flat() : [data]).filter(typeOf);
}
