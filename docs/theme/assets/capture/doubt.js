// Blame must survive doubt: a paste's errors stand only if no missing event could explain them.
//
// Any line of other text may stand for events that were left out. So if the events break the
// protocol, they are judged again with each such line as a gap. An error that goes away becomes a
// note.

import { Checker } from "../stream/checker.js";
import { Gap, Notice } from "../stream/events.js";
import { Findings } from "../stream/findings.js";

/** @import { Item } from "../stream/events.js" */
/** @import { Spec } from "../stream/schema.js" */

/** These say that an event is missing, which proves nothing in a paste that was shortened elsewhere. */
const ABSENCES = [
  ...["message-start-missing", "delta-without-start", "stop-without-start"],
  ...["index-skipped", "block-left-open", "stop-reason-missing"],
];
/** A log that has cut or split one event may have made another out of the pieces. */
const GARBLED = ["field-missing", "event-after-message-stop"];

/**
 * The items to judge, and the rules not to report of them.
 * @param {import("./lines.js").CapturedResponse} response
 * @param {Spec} spec
 * @returns {{items: Iterable<Item>, muted: string[]}}
 */
export function afterDoubt(response, spec) {
  if (!(response.passedOver || response.isShortened)) return { items: response.items, muted: [] };
  const [items, asSent] = [[...response.items], Boolean(response.body)];
  const errors = errorsOf(items, asSent, [], spec);
  if (!errors.length) return { items, muted: [] };
  const muted = response.isShortened ? [...ABSENCES] : [];
  if (response.reader === "values" || response.reader === "strings") {
    muted.push("name-type-mismatch"); // A log may have dropped the lines between the two.
    if (items.some((item) => item instanceof Notice && item.rule === "text-unread"))
      muted.push(...ABSENCES, ...GARBLED);
  }
  const doubted = items.map((item) =>
    item instanceof Gap && item.cause === "other" ? new Gap(item.line, "hidden") : item,
  );
  const remaining = errorsOf(doubted, asSent, muted, spec).map(({ rule }) => rule);
  const notes = errors
    .filter(({ rule }) => !remaining.includes(rule))
    .map(({ rule, line, text }) => new Notice(line, "fault-unproven", { rule, fault: text }));
  return notes.length ? { items: [...doubted, ...notes], muted } : { items, muted: [] };
}

/**
 * @param {Item[]} items
 * @param {boolean} asSent
 * @param {string[]} muted
 * @param {Spec} spec
 */
function errorsOf(items, asSent, muted, spec) {
  const findings = new Findings(spec);
  findings.muted = muted;
  new Checker(spec, findings, asSent).read(items);
  return findings.inOrder().filter(({ severity }) => severity === "error");
}
