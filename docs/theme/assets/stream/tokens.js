// The true token totals of a message.

import { asDict } from "./assemble.js";

const INPUTS = ["input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens"];

/**
 * Input, with the cache included, and output.
 * @param {unknown} usage
 * @returns {[number, number]}
 */
export function totals(usage) {
  const counts = asDict(usage);
  /** @param {string} name */
  const count = (name) => (Number.isSafeInteger(counts[name]) ? counts[name] : 0);
  return [INPUTS.reduce((sum, name) => sum + count(name), 0), count("output_tokens")];
}
