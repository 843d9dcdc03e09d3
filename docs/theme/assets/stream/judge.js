// From a capture to its report. The spec is the JSON of Python's `make_spec`.

import { trim } from "./builtins.js";
import { Findings } from "./findings.js";
import { UnreadableError } from "./jsontext.js";
import { Lifecycle } from "./lifecycle.js";
import { isEvent, read } from "./read.js";
import { Record } from "./record.js";
import { nameTheCause } from "./unreadable.js";

/** @import { Message } from "./assemble.js" */
/** @import { Json } from "./builtins.js" */
/** @import { Finding, Verdict } from "./findings.js" */
/** @typedef {{verdict: Verdict, messages: Json[], findings: Finding[]}} Report */
/** @typedef {{report: Report, messages: Message[], records: Record[]}} Judgement */

export const MAX_MEGABYTES = 50;
export const MAX_BYTES = MAX_MEGABYTES * 1_000_000;
const OPENS_MESSAGE = '"message_start"';
// A body cut this early is still a stream.
const OPENINGS = [
  "event: message_start\ndata:",
  "event: message_start\r\ndata:",
  '{"type":"message_start"',
];

/**
 * @param {string} text
 * @param {Json} spec
 * @returns {Judgement}
 */
export function judge(text, spec) {
  try {
    const records = recordsOf(text, spec);
    const lifecycle = new Lifecycle(spec);
    for (const [at, record] of records.entries()) {
      const following = records.at(at + 1);
      lifecycle.feed(record, !following || ["gap", "response"].includes(following.form));
    }
    lifecycle.finish();
    const messages = lifecycle.messages.map((message) => message.value());
    const findings = lifecycle.findings;
    if (!messages.length && findings.verdict() === "complete") {
      findings.add("ends-early", lifecycle.lastLine); // Pings alone.
    }
    const report = { verdict: findings.verdict(), messages, findings: findings.inOrder() };
    return { report, messages: lifecycle.messages, records };
  } catch (error) {
    if (!(error instanceof UnreadableError)) throw error;
    return refuse(error.rule, error.values, spec, error.line);
  }
}

/**
 * @param {string} rule
 * @param {Json} values What the rule's text names, such as `{limit: MAX_MEGABYTES}`.
 * @param {Json} spec
 * @returns {Judgement}
 */
export function refuse(rule, values, spec, line = 1) {
  const findings = new Findings(spec);
  findings.add(rule, line, values);
  /** @type {Report} */
  const report = { verdict: "unreadable", messages: [], findings: findings.inOrder() };
  return { report, messages: [], records: [] };
}

/**
 * @param {string} text
 * @param {Json} spec
 */
function recordsOf(text, spec) {
  if (isTooLarge(text)) throw new UnreadableError("too-large", 1, { limit: MAX_MEGABYTES });
  const records = read(text, spec);
  if (records.some((record) => isEvent(record, spec) || record.raw.includes(OPENS_MESSAGE))) {
    return records;
  }
  const begun = trim(text, " \t\r\n\ufeff");
  if (begun && OPENINGS.some((opening) => opening.startsWith(begun))) {
    return [Object.assign(new Record("unfinished", 1), { raw: begun })];
  }
  throw new UnreadableError(nameTheCause(text));
}

/** @param {string} text */
function isTooLarge(text) {
  // A UTF-16 unit takes one to three bytes, so most texts need not be encoded.
  if (text.length * 3 <= MAX_BYTES) return false;
  return text.length > MAX_BYTES || new TextEncoder().encode(text).length > MAX_BYTES;
}
