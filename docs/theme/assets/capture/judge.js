// From a capture to its report. The spec is the JSON of Python's `make_spec`.

import { Checker } from "../stream/checker.js";
import { Findings } from "../stream/findings.js";
import { UnreadableError } from "../stream/jsontext.js";
import { containerForm } from "./containers.js";
import { afterDoubt } from "./doubt.js";
import { linesOf, read } from "./forms.js";
import { findSymptoms } from "./symptoms.js";

/** @import { Message } from "../stream/assemble.js" */
/** @import { Json } from "../stream/builtins.js" */
/** @import { Placed } from "../stream/checker.js" */
/** @import { Finding, Verdict } from "../stream/findings.js" */
/** @import { Spec } from "../stream/schema.js" */
/** @import { Capture, CapturedResponse, Lines, Pair, Reader } from "./lines.js" */

/**
 * @typedef {object} Report
 * @property {Verdict} verdict
 * @property {Json[]} messages
 * @property {Finding[]} findings
 * @property {Reader} reader
 * @property {number} passed_over How many lines that are not blank gave no event.
 * @property {Json[]} [timing]
 */

/**
 * The report, and what the inspector shows beside it.
 * @typedef {object} Judgement
 * @property {Report} report
 * @property {Message[]} messages
 * @property {Placed[]} placed
 * @property {CapturedResponse[]} responses
 * @property {Lines} [lines]
 */

// An error message stands at the start or the end of a long text.
const SYMPTOM_LINES = 300;
const SYMPTOM_LENGTH = 2000;
const MODEL_TEXT = /type\\?["']?[:=] ?\\?["'](?:\w+_delta|text|thinking)\\?["']/;
const QUOTE_THE_SERVER = ["error-event", "error-not-an-event", "http-error"];

/**
 * @param {Capture} capture
 * @param {Spec} spec
 * @param {boolean} wire The capture is a response exactly as sent, so its framing is judged too.
 * @returns {Promise<Judgement>}
 */
export async function judge(capture, spec, wire = false) {
  let findings = new Findings(spec);
  let lines, found;
  try {
    lines = linesOf(capture);
    found = checkAll(await read(capture, lines, spec, wire), spec, findings);
  } catch (error) {
    if (!(error instanceof UnreadableError)) throw error;
    findings = new Findings(spec);
    findings.add(error.rule, error.line, error.values);
  }
  const verdict = found ? findings.verdict() : "unreadable";
  if (lines && verdict !== "complete") {
    for (const { rule, line, values } of findSymptoms(errorTexts(capture, lines, findings), spec)) {
      findings.add(rule, line, values);
    }
  }
  const { values, ...shown } = found ?? checkAll([], spec, findings);
  const { responses } = shown;
  const timing = responses.flatMap((response) => response.timing ?? []);
  /** @type {Report} */
  const report = {
    verdict,
    messages: values,
    findings: findings.inOrder(),
    reader: responses.length ? (responses.at(-1)?.reader ?? "container") : "message",
    passed_over: responses.reduce((sum, { passedOver = 0 }) => sum + passedOver, 0),
    ...(timing.length > 0 && { timing }),
  };
  return { report, lines, ...shown };
}

/**
 * @param {CapturedResponse[]} responses
 * @param {Spec} spec
 * @param {Findings} findings
 */
function checkAll(responses, spec, findings) {
  const checkers = responses.map((response) => {
    const { items, muted } = afterDoubt(response, spec);
    [findings.request, findings.muted] = [response.request ?? "", muted];
    return new Checker(spec, findings, Boolean(response.body)).read(items);
  });
  findings.request = "";
  const messages = checkers.flatMap((checker) => checker.messages);
  const placed = checkers.flatMap((checker) => checker.placed);
  return { responses, messages, placed, values: messages.map((message) => message.value()) };
}

/**
 * Where an error message may stand. The model's own words and a saved request are no place.
 * @param {Capture} capture
 * @param {Lines} lines
 * @param {Findings} findings
 * @returns {Pair[]}
 */
function errorTexts(capture, lines, findings) {
  /** @type {Pair[]} */
  const texts = findings
    .inOrder()
    .filter(({ rule }) => QUOTE_THE_SERVER.includes(rule))
    .map(({ line, text }) => [line, text]);
  if (containerForm(capture)) return texts;
  for (const [at, whole] of lines.texts.entries()) {
    if (at >= SYMPTOM_LINES && at < lines.texts.length - SYMPTOM_LINES) continue;
    // A traceback in one record of a JSON log has its error at the end.
    const ends = [whole.slice(0, SYMPTOM_LENGTH), whole.slice(-SYMPTOM_LENGTH)];
    const text = whole.length > 2 * SYMPTOM_LENGTH ? ends.join(" ") : whole;
    if (!MODEL_TEXT.test(text)) texts.push([lines.numbers[at], text]);
  }
  return texts;
}
