// The patterns by which readers recognise an event, or a place where one was left out.
//
// They hold the protocol's own names and punctuation, and no word of any human language.

import { trimEnd } from "../stream/builtins.js";

/** @import { Spec } from "../stream/schema.js" */

/** Patterns that could take long on a huge line see only this much of it. */
export const GLANCE = 400;
export const SPACES = " \t\xa0";
export const DOTS = String.raw`(?:\.\.\.|\. \. \.|…|⋮)`;
/** A remark in brackets, such as `[cut]` or `(40 more)`. */
export const ASIDE = String.raw`[\[(<][^\[\]()<>{}"]{1,100}[\])>]`;
export const STARTS_WITH_DOTS = new RegExp(String.raw`^[ \t\[(<#/*>-]*${DOTS}`);
const ELISION = new RegExp(
  String.raw`${STARTS_WITH_DOTS.source}|[ \[(]${DOTS}[\])]?$|^[ \t>*]*${ASIDE}\**$`,
);

/**
 * Whether a line stands for something left out: `...` or `[cut]`, but not `Thinking...`.
 * @param {string} text
 */
export const isElision = (text) => ELISION.test(trimEnd(text.slice(0, GLANCE), SPACES));

export class Marks {
  /**
   * @param {string[]} events
   * @param {string[]} deltas
   */
  constructor(events, deltas) {
    const names = events.join("|");
    // `ping` and `error` are everyday words too, so alone they show nothing.
    const telling = [...events.filter((name) => name.includes("_")), ...deltas].join("|");
    // In any notation, escaped or not: `"type":"`, `type='` or `\"type\": \"`.
    const typeIs = String.raw`\btype[\\"']*[ \t]*(?:[:=]|=>)[ \t]*[\\"']+`;
    this.name = new RegExp(String.raw`\b(${names})\b`, "g");
    /** An event's name, as an `event:` field or as its type. */
    this.event = new RegExp(
      String.raw`event:[ \t\xa0]*(${names})(?:\b|data:)|${typeIs}(${names})\\*["']`,
    );
    /** Text that can only be part of an event's data. */
    this.fragment = new RegExp(String.raw`${typeIs}(?:${telling})\b`);
  }

  /** @param {string} text */
  typeIn(text) {
    const found = this.event.exec(text);
    return found && (found[1] || found[2]);
  }
}

/** @type {WeakMap<Spec, Marks>} */
const made = new WeakMap();

/** @param {Spec} spec */
export function marksOf(spec) {
  const marks = made.get(spec) ?? new Marks(Object.keys(spec.events), Object.keys(spec.deltas));
  made.set(spec, marks);
  return marks;
}
