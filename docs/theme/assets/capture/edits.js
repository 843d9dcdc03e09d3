// Reads the data of a frame that a person shortened or wrote a remark on.

import { exec, isDict, removeSuffix } from "../stream/builtins.js";
import { DONE, Gap, Notice, StreamEvent } from "../stream/events.js";
import { outsideStrings, parseObject } from "../stream/jsontext.js";
import { Literal } from "./literal.js";
import { ASIDE, DOTS, STARTS_WITH_DOTS, marksOf } from "./marks.js";

/** `{`, or a printed object such as `RawMessageStopEvent(`. */
export const OPENS_A_VALUE = / *(?:\{|\w+(?:\[[\w~., ]*\])?\()/y;
/** What programs write, though it looks like a person's remark in brackets. */
const NO_REMARK = [DONE, "[object Object]"];
const MORE_JSON = /^(?:[ \t]*\}|[{[\]",])/;
const CUT_SHORT = new RegExp(String.raw`(?:${DOTS}|${ASIDE})\W{0,3}$`);
const HAS_HOLE = new RegExp(String.raw`${DOTS}|(?=[\[(<][\w ]*[A-Za-z])${ASIDE}`);

/**
 * For data that is not JSON. If no edit explains it, this gives nothing: it was sent so.
 * @param {string | null} name
 * @param {string} raw
 * @param {number} line
 * @param {import("../stream/schema.js").Spec} spec
 * @returns {import("../stream/events.js").Item[]}
 */
export function readEdited(name, raw, line, spec) {
  const [texts, opening] = [raw.split("\n"), exec(OPENS_A_VALUE, raw, 0)?.[0]];
  const literal = opening && new Literal({ texts, numbers: [line] }, 0, opening.length - 1);
  if (!(opening && literal && isDict(literal.value))) {
    const isEdited = CUT_SHORT.test(raw.slice(-110)) || HAS_HOLE.test(outsideStrings(raw));
    return isEdited && !NO_REMARK.includes(raw) ? [new Gap(line, "hidden")] : [];
  }
  const remark = texts.slice(literal.row).join("\n").slice(literal.column);
  if (MORE_JSON.test(remark) || marksOf(spec).event.test(remark)) return [];
  const after = STARTS_WITH_DOTS.test(remark) ? [new Gap(line, "hidden")] : [];
  const source = removeSuffix(raw, remark);
  const data = parseObject(source, line);
  if (data) return [new StreamEvent(line, name, data, { raw: source }), ...after];
  const [hasHoles, reprinted] = [literal.hasHoles, opening.endsWith("(")];
  const event = new StreamEvent(line, name, literal.value, { hasHoles, reprinted });
  if (reprinted) return [new Notice(line, "data-reprinted"), event, ...after];
  return hasHoles ? [event, ...after] : [];
}
