// Names what an input is when it holds no events.

import { head, trim } from "./builtins.js";

/* eslint-disable no-control-regex -- Control characters are the signs of binary data. */
/** @type {[string, RegExp][]} */
const SIGNS = [
  ["bedrock-binary", /:event-type[\x00-\x1f]|:message-type[\x00-\x1f]/],
  ["binary-data", /[\x00-\x06]/],
  ["other-api", /"chat\.completion|"choices" ?:|"type" ?: ?"response\./],
  ["escaped-text", /\\"type\\" ?:|\\ndata: /],
  ["python-repr", /Event(?:\[\w+\])?\(\w+=|\{'\w+': /],
  ["whole-message", /"type" ?: ?"message"/],
  ["web-page", /<!doctype html|<html|<body|<title|<h1/i],
];
const SAMPLE = 100_000;

/** @param {string} text */
export function nameTheCause(text) {
  if (!trim(text, " \t\r\n\ufeff")) return "empty-input";
  const sample = head(text, SAMPLE);
  return SIGNS.find(([, sign]) => sign.test(sample))?.[0] ?? "not-a-stream";
}
