// The types of the spec: the part of the reference that the checker needs, as plain JSON.

import { get } from "./builtins.js";

/** @import { Json } from "./builtins.js" */
/** @typedef {{optional: boolean, values: string[], type: string, options: Json}} FieldSpec */
/** @typedef {Record<string, FieldSpec>} Fields */
/** @typedef {{next: string[], anywhere: boolean, kind: string, fields: Fields}} EventSpec */
/** @typedef {{blocks: string[], merge: string, into: Record<string, string>}} DeltaSpec */
/** @typedef {{cuts: boolean, tool_call: string | null}} StopReasonSpec */

/**
 * @typedef {object} BlockSpec
 * @property {string} kind
 * @property {string | null} needs
 * @property {boolean} client_runs
 * @property {Record<string, string>} sets
 * @property {Record<string, string>} incomplete_keeps
 */

/**
 * @typedef {object} RuleSpec
 * @property {string} severity
 * @property {string | null} verdict
 * @property {string} text
 * @property {string | null} sender
 * @property {string} reader
 */

/**
 * @typedef {object} Spec
 * @property {Record<string, EventSpec>} events
 * @property {Json} types
 * @property {Record<string, BlockSpec>} blocks
 * @property {Record<string, DeltaSpec>} deltas
 * @property {Record<string, StopReasonSpec>} stop_reasons
 * @property {string[]} helper_events
 * @property {Record<string, RuleSpec>} rules
 * @property {Record<string, string[]>} symptoms
 * @property {Record<string, {cause: string, fix: string}>} answers
 */

const UNKNOWN_BLOCK = {
  kind: "other",
  needs: null,
  client_runs: false,
  sets: {},
  incomplete_keeps: {},
};

/**
 * @param {Spec} spec
 * @param {string} type
 * @returns {BlockSpec}
 */
export const blockEntry = (spec, type) => get(spec.blocks, type) ?? UNKNOWN_BLOCK;
