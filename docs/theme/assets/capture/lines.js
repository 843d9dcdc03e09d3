// A capture as numbered lines, and a response as a reader finds it there.

import { removePrefix } from "../stream/builtins.js";

/** @typedef {string | Uint8Array<ArrayBuffer>} Capture */
/** @typedef {"container" | "response" | "body" | "strings" | "values" | "outline" | "message"} Reader */
/** @typedef {[number, string]} Pair A line's number and its text. */

/**
 * What stands before the body of an HTTP response.
 * @typedef {object} Head
 * @property {number} line
 * @property {number} status
 * @property {Map<string, string>} headers By their names in lower case.
 * @property {boolean} isWhole False where headers may have been left out.
 */

/**
 * @typedef {object} CapturedResponse
 * @property {Iterable<import("../stream/events.js").Item>} items
 * @property {Head} [head]
 * @property {Lines} [body] Where the capture holds one response from its start, and not a paste.
 * @property {string} [request] Which of a container's requests it answers.
 * @property {import("../stream/builtins.js").Json | null} [timing] When its parts arrived.
 * @property {Reader} [reader] A container's responses need not say so.
 * @property {number} [passedOver] How many lines that are not blank gave no event.
 * @property {boolean} [isShortened] A person has visibly left something out.
 */

export const LINE_END = /\r\n|\r|\n/;
// eslint-disable-next-line no-control-regex
const COLOUR = /\x1b(?:\[[0-9;?]*[A-Za-z]|\(B)/g;
/** @type {Record<string, string>} */
const BYTE_ORDER_MARKS = { "255,254": "utf-16le", "254,255": "utf-16be" };

/** The last text is what follows the last line end, so it is empty if the input ends in one. */
export class Lines {
  /**
   * @param {string[]} texts
   * @param {number[]} numbers The line of the input as given that each text comes from.
   * @param {boolean} undecodable Some bytes were not UTF-8, and now stand as U+FFFD.
   */
  constructor(texts, numbers, undecodable) {
    this.texts = texts;
    this.numbers = numbers;
    this.undecodable = undecodable;
  }

  /**
   * A part that ends before the input does, ends in a line end.
   * @param {number} start
   */
  part(start, end = Infinity) {
    const texts = this.texts.slice(start, end);
    if (end < this.texts.length) texts.push("");
    return new Lines(texts, this.numbers.slice(start, end + 1), this.undecodable);
  }

  /** @param {Pair[]} pairs */
  renumbered(pairs) {
    return new Lines(
      pairs.map((pair) => pair[1]),
      pairs.map((pair) => pair[0]),
      this.undecodable,
    );
  }

  /** @returns {Pair[]} */
  pairs() {
    return this.texts.map((text, at) => [this.numbers[at], text]);
  }

  /** Without the byte order mark and the colour codes, which a reader does not see. */
  asDisplayed() {
    const texts = this.texts.map((text) => text.replace(COLOUR, ""));
    texts[0] = removePrefix(texts[0], "\ufeff");
    return new Lines(texts, this.numbers, this.undecodable);
  }
}

/**
 * A byte order mark stays, as U+FEFF: in a body as sent it is a fault.
 * @param {Capture} capture
 */
export function decode(capture, fatal = false) {
  if (typeof capture === "string") return capture;
  const encoding = BYTE_ORDER_MARKS[capture.subarray(0, 2).join()];
  return new TextDecoder(encoding, { ignoreBOM: true, fatal }).decode(capture);
}

/** @param {Capture} capture */
export function splitLines(capture) {
  const text = decode(capture);
  const texts = text.split(LINE_END);
  return new Lines(
    texts,
    texts.map((_, at) => at + 1),
    text.includes("\ufffd") && !decodes(capture),
  );
}

/** @param {Capture} capture */
function decodes(capture) {
  try {
    decode(capture, true);
    return true;
  } catch {
    return false;
  }
}
