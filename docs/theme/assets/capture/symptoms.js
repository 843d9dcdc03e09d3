// Finds the error messages that the troubleshooting page explains.
//
// Quotes, numbers, colours and line breaks vary from one paste to the next, so only words are
// compared. A message may also lack its last words, as it does when a log or a person cuts it short.

import { Notice } from "../stream/events.js";

// In a known string, this stands for text that varies, such as an id.
const WILDCARD = "…";
const MAX_BETWEEN = 100;
// Fewer words than this could come from anywhere.
const MIN_WORDS = 4;
const EXCEPTION_CLASS = /^[A-Za-z ]*Error: /;
const UP_TO_FIRST_QUOTED_NAME = /^(?:.*? )??(['"`])[\w.…]+\1/;
// Colour codes, and the escapes of a logged string: in "\nIndexError", the n is no letter.
// eslint-disable-next-line no-control-regex
const NOT_TEXT = /(?:\x1b|\\u001b|\\x1b)\[[0-9;]*m|\\[nrt]|\\u[0-9a-fA-F]{4}/g;
// Where a message can end inside a line: at a closing quote or bracket, at dots, or before a dash.
const STOP = /(?<=[A-Za-z])(?:["')\].…]+(?![A-Za-z])| [-|—] | ?\.\.\.| …)/;

/**
 * @typedef {object} Match
 * @property {string} section
 * @property {number} firstLine
 * @property {number} lastLine
 * @property {number} length how much of the known string is there, in characters
 * @property {boolean} isWhole
 */

/** @param {string} text */
const wordsOf = (text) =>
  text
    .replace(/[^A-Za-z]+/g, " ")
    .trim()
    .toLowerCase();

/** @param {string} text */
const countWords = (text) => text.match(/[A-Za-z]+/g)?.length ?? 0;

/**
 * A line holds one error, which is the longest that matches it. A cut message that two sections
 * share, such as "'NoneType' object has no attribute", yields on both sides, and so leads to neither.
 * @param {Match} match
 * @param {Match} other
 */
function yieldsTo(match, other) {
  const sharesALine = match.firstLine <= other.lastLine && other.firstLine <= match.lastLine;
  const isBeaten = match.isWhole ? other.length > match.length : other.length >= match.length;
  return other.section !== match.section && sharesALine && isBeaten;
}

/** The words of an input as one string, with a space on each side of each word. */
class Words {
  text = "";
  /**
   * The line of each clause, by the offset at which the clause ends.
   * @type {Map<number, number>}
   */
  ends = new Map();

  /** @param {Iterable<[number, string]>} lines */
  constructor(lines) {
    for (const [line, text] of lines) {
      for (const words of text.replace(NOT_TEXT, " ").split(STOP).map(wordsOf).filter(Boolean)) {
        this.text += ` ${words}`;
        this.ends.set(this.text.length, line);
      }
    }
    this.text += " ";
  }

  /** @param {number} offset */
  lineAt(offset) {
    let end = offset + 1;
    while (end < this.text.length && !this.ends.has(end)) end++;
    return this.ends.get(end) ?? 1;
  }
}

/**
 * One notice for each section that explains a message in these lines.
 * @param {Iterable<[number, string]>} lines
 * @param {import("../stream/schema.js").Spec} spec
 */
export function* findSymptoms(lines, spec) {
  const words = new Words(lines);
  const matches = Object.entries(spec.symptoms).flatMap(([section, strings]) =>
    strings.flatMap((string) => find(section, string, words) ?? []),
  );
  const kept = matches.filter((match) => !matches.some((other) => yieldsTo(match, other)));
  for (const section of new Set(kept.map((match) => match.section))) {
    const line = Math.min(...kept.filter((m) => m.section === section).map((m) => m.firstLine));
    const answer = spec.answers[section] ?? { cause: "", fix: "" };
    yield new Notice(line, "known-error", { section, ...answer });
  }
}

/**
 * @param {string} section
 * @param {string} string
 * @param {Words} words
 * @returns {Match | undefined}
 */
function find(section, string, words) {
  const [needed, ending] = split(string);
  if (!needed) return undefined;
  const pattern = new RegExp(needed.replaceAll(WILDCARD, `.{0,${MAX_BETWEEN}}?`), "g");
  for (const found of words.text.matchAll(pattern)) {
    const after = found.index + found[0].length;
    let shared = 0;
    while (shared < ending.length && words.text[after + shared] === ending[shared]) shared++;
    const isWhole = shared === ending.length;
    const there = ending.slice(0, shared).trimEnd();
    const end = after + there.length;
    // "received number" is another message than "received undefined", not a part of it.
    if (isWhole || words.ends.has(end)) {
      const [firstLine, lastLine] = [words.lineAt(found.index), words.lineAt(end - 1)];
      return { section, firstLine, lastLine, length: needed.length + there.length, isWhole };
    }
  }
  return undefined;
}

/**
 * A known string's words: those that a paste must have, and the ending that it may lack.
 * A paste needs half of the words, and the first quoted name: "Cannot read properties of
 * undefined" says nothing without "(reading 'input_tokens')".
 * @param {string} string
 */
function split(string) {
  const bare = string.replace(EXCEPTION_CLASS, "");
  // "Extra data" is known only as "JSONDecodeError: Extra data".
  const message = countWords(bare) < MIN_WORDS ? string : bare;
  const parts = message.split(WILDCARD).map(wordsOf).filter(Boolean);
  if (!parts.length) return ["", ""];
  const words = parts.join(` ${WILDCARD}`).split(" ");
  const count = Math.max(
    MIN_WORDS,
    Math.floor(words.length / 2),
    countWords(UP_TO_FIRST_QUOTED_NAME.exec(message)?.[0] ?? ""),
    words.length - countWords(parts[parts.length - 1]) + 1,
  );
  // After a wildcard, a word may be the end of a longer one: '…Delta' matches 'TextDelta'.
  const start = new RegExp(`^\\W*${WILDCARD}`).test(message) ? "" : " ";
  return [start + words.slice(0, count).join(" "), ["", ...words.slice(count), ""].join(" ")];
}
