// Collects findings, counting a flood instead of listing it.

import { get, has, head, trimEnd } from "./builtins.js";

/** @import { Json } from "./builtins.js" */
/** @typedef {"complete" | "incomplete" | "malformed" | "unreadable"} Verdict */
/** @typedef {{rule: string, severity: string, line: number, text: string, count: number, request?: string}} Finding */

const MAX_LISTED = 10;
const MAX_VALUE = 200;

export class Findings {
  /** The request whose response is being judged, if the capture names it. */
  request = "";
  /**
   * Rules that cannot be proved of the response that is being judged.
   * @type {string[]}
   */
  muted = [];
  #rules;
  /** @type {Map<string, Finding[]>} */
  #listed = new Map();

  /** @param {import("./schema.js").Spec} spec */
  constructor(spec) {
    this.#rules = spec.rules;
  }

  /**
   * @param {string} rule
   * @param {number} line
   * @param {Json} values
   */
  add(rule, line, values = {}) {
    if (!has(this.#rules, rule)) return; // A rule that the reference drops is switched off.
    if (this.muted.includes(rule)) return;
    const listed = this.#listed.get(rule) ?? [];
    this.#listed.set(rule, listed);
    if (listed.length === MAX_LISTED) {
      listed[MAX_LISTED - 1].count += 1;
      return;
    }
    const { text: template, severity } = this.#rules[rule];
    const filled = template.replace(/\{(\w+)\}/g, (whole, name) =>
      head(String(get(values, name) ?? whole), MAX_VALUE),
    );
    const text = trimEnd(filled, " ");
    const { request } = this;
    const same = listed.find((other) => other.text === text && (other.request ?? "") === request);
    if (same) same.count += 1;
    else listed.push({ rule, severity, line, text, count: 1, ...(request && { request }) });
  }

  inOrder() {
    return [...this.#listed.values()].flat().sort((a, b) => a.line - b.line);
  }

  /** @returns {Verdict} */
  verdict() {
    const rules = [...this.#listed.keys()].map((name) => this.#rules[name]);
    if (rules.some((rule) => rule.severity === "error" && !rule.verdict)) return "malformed";
    if (rules.some((rule) => rule.verdict === "unreadable")) return "unreadable";
    return rules.some((rule) => rule.verdict) ? "incomplete" : "complete";
  }
}
