// The true token totals of a message.

import { asDict } from "./assemble.js";

const INPUTS = ["input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens"];

/**
 * Input, with the cache included, and output. A list under `iterations` has every run of the
 * model, and so replaces the counts beside it.
 * @param {unknown} usage
 * @returns {[number, number]}
 */
export function totals(usage) {
  const listed = asDict(usage).iterations;
  const runs = (Array.isArray(listed) && listed.length ? listed : [usage]).map(asDict);
  /** @param {string[]} names */
  const sum = (names) =>
    runs
      .flatMap((run) => names.map((name) => run[name]))
      .filter(Number.isSafeInteger)
      .reduce((total, count) => total + count, 0);
  return [sum(INPUTS), sum(["output_tokens"])];
}

/**
 * The totals, with null for one that the capture does not show.
 * @param {import("./assemble.js").Message} message
 * @returns {[number | null, number | null]}
 */
export function seenTotals({ fields, hasOutputCount }) {
  const [tokensIn, tokensOut] = totals(fields.usage);
  const hasInputCount = (asDict(fields.usage).input_tokens ?? null) !== null;
  return [hasInputCount ? tokensIn : null, hasOutputCount ? tokensOut : null];
}
