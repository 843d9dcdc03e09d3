// Tells whether an input holds events at all, and names what it is when it does not.

import { trim } from "../stream/builtins.js";

/** @import { Lines } from "./lines.js" */

// The first sign that an input has names it.
/* eslint-disable no-control-regex */
const SIGNS = Object.entries({
  "bedrock-binary": /:event-type[\x00-\x1f]|:message-type[\x00-\x1f]/,
  "binary-data": /[\x00-\x06]/,
  "sdk-debug-log": /anthropic\._base_client|Request options: \{|\[log_\w+\] sending request/,
  "claude-code-messages": /"type" ?: ?"(?:assistant|result)" ?[,}]/,
  "converse-events": /\b(?:message(?:Start|Stop)|contentBlock(?:Start|Delta|Stop))[\\"']* ?:/,
  "other-api": /"chat\.completion|"choices" ?:|"type" ?: ?"response\./,
  "escaped-text": /\\"type\\" ?:|\\ndata: /,
  "whole-message": /["']type["'] ?: ?["']message["']|Message(?:\[\w+\])?\(id=/,
  "python-repr": /(?:Event|Delta|Block)(?:\[\w+\])?\(\w+=/,
  "web-page": /<!doctype html|<html|<body|<title|<h1/i,
});
// A body cut this early is still a stream.
const OPENINGS = ["event: message_start\ndata:", '{"type":"message_start"'];
const FOREIGN_ERROR = /^data: ?\{ ?"error"/;
const SAMPLE = 100_000;

/**
 * @param {Lines} lines
 * @param {import("./marks.js").Marks} marks
 */
export const holdsEvents = (lines, marks) =>
  lines.texts.some((text) => marks.event.test(text) || FOREIGN_ERROR.test(text)) ||
  isCutAtOnce(lines);

/** @param {Lines} lines */
export function isCutAtOnce(lines) {
  const begun = trim(sampleOf(lines), " \t\n\ufeff");
  return Boolean(begun) && OPENINGS.some((opening) => opening.startsWith(begun));
}

/** @param {Lines} lines */
export function nameTheCause(lines) {
  if (!lines.texts.some((text) => trim(text, " \t\ufeff"))) return "empty-input";
  const sample = sampleOf(lines);
  return SIGNS.find(([, sign]) => sign.test(sample))?.[0] ?? "not-a-stream";
}

/** @param {Lines} lines */
export const sampleOf = (lines) => lines.texts.slice(0, 1000).join("\n").slice(0, SAMPLE);
