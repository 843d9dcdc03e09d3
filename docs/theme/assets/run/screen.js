/** Draws output as a terminal does: with colours, and with lines that a program can write over. */
/* eslint-disable no-control-regex */

import { element } from "../dom.js";

/** @typedef {{letter: string, style: string}} Cell */

// A program can move back over this many lines. Earlier ones are drawn once, and then left alone.
const ROWS = 50;
const MAX_COLUMN = 500;
const TOKEN = new RegExp(
  [
    /(?<text>[^\0-\x08\n-\x1f]+)/,
    /\x1b\[(?<numbers>[0-?]*)[ -/]*(?<command>[@-~])/,
    /\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)/, // A window's title, or the address of a link.
    /\x1b[ -/]*[0-~]/,
    /(?<control>.|\n|\r)/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);
// The rest of such a sequence comes with the next write.
const UNFINISHED = /\x1b(?:\[[0-?]*[ -/]*|\][^\x07\x1b\n]*\x1b?|[ -/]*)$/;
/** By their numbers in an escape sequence. Black and white would be unreadable in one theme. */
const COLOURS = ["", "red", "green", "yellow", "blue", "magenta", "cyan", ""];
/** What each number of a sequence such as ESC[1;4m sets. @type {Record<number, object>} */
const STYLES = {
  1: { weight: "bold" },
  2: { weight: "dim" },
  3: { slant: "italic" },
  4: { line: "underline" },
  22: { weight: "" },
  23: { slant: "" },
  24: { line: "" },
  39: { colour: "" },
};

export class Screen {
  #settled = element("span");
  #live = element("span");
  /** @type {Cell[][]} */
  #lines = [[]];
  #row = 0;
  #column = 0;
  /** @type {Record<string, string>} */
  #style = {};
  #unfinished = "";

  /** @param {HTMLElement} root */
  constructor(root) {
    root.replaceChildren(this.#settled, this.#live);
  }

  /**
   * @param {string} channel "stdout", "stderr" or "stdin"
   * @param {string} written
   */
  write(channel, written) {
    const all = this.#unfinished + written;
    this.#unfinished = UNFINISHED.exec(all)?.[0] ?? "";
    for (const { groups } of all.slice(0, all.length - this.#unfinished.length).matchAll(TOKEN)) {
      const { text, control, command, numbers } = groups ?? {};
      if (text) this.#put(text, channel);
      else if (control) this.#control(control);
      else if (command) this.#command(command, numbers.split(/[;:]/).map(Number));
    }
  }

  /** Ends the line that a program left unfinished, if there is one. */
  endLine() {
    if (this.#column) this.#control("\n");
  }

  draw() {
    const settled = this.#lines.splice(0, Math.max(0, this.#lines.length - ROWS));
    this.#row = Math.max(0, this.#row - settled.length);
    if (settled.length) this.#settled.append(drawn([...settled, []]));
    this.#live.replaceChildren(drawn(this.#lines));
  }

  /**
   * @param {string} text
   * @param {string} channel
   */
  #put(text, channel) {
    const names = [channel, ...Object.values(this.#style).filter(Boolean)];
    const style = names.map((name) => `sr-${name}`).join(" ");
    const line = this.#lines[this.#row];
    while (line.length < this.#column) line.push({ letter: " ", style: "" });
    for (const letter of text) line[this.#column++] = { letter, style };
  }

  /** @param {string} letter */
  #control(letter) {
    if (letter === "\n") this.#lines[++this.#row] ??= [];
    if (letter === "\n" || letter === "\r") this.#column = 0;
    if (letter === "\b") this.#column = Math.max(0, this.#column - 1);
  }

  /**
   * @param {string} command the letter that ends the sequence
   * @param {number[]} numbers
   */
  #command(command, numbers) {
    const [first, second] = numbers;
    const count = first || 1;
    const [row, column] = [this.#row, this.#column];
    /** The row and the column to which each command moves the cursor. */
    const place = {
      A: [row - count, column],
      B: [row + count, column],
      C: [row, Math.min(column + count, MAX_COLUMN)],
      D: [row, column - count],
      F: [row - count, 0],
      G: [row, Math.min(count - 1, MAX_COLUMN)],
      H: [count - 1, Math.min((second || 1) - 1, MAX_COLUMN)],
    }[command];
    if (place) {
      this.#row = Math.max(0, Math.min(place[0], this.#lines.length - 1));
      this.#column = Math.max(0, place[1]);
    } else if (command === "m") this.#setStyle(numbers);
    else if (command === "J") {
      // 0 erases from the cursor on, and 2 the whole screen.
      if (first === 2) [this.#lines, this.#row] = [[[]], 0];
      else if (!first) this.#lines.splice(row, Infinity, this.#lines[row].slice(0, column));
    } else if (command === "K") {
      // 0 erases the line from the cursor on, 1 up to the cursor, and 2 all of it.
      if (first === 1) this.#lines[row].fill({ letter: " ", style: "" }, 0, column + 1);
      else this.#lines[row].splice(first ? 0 : column);
    }
  }

  /** @param {number[]} numbers */
  #setStyle(numbers) {
    while (numbers.length) {
      const number = numbers.shift() ?? 0;
      if (number === 0) this.#style = {};
      else if (number === 38 || number === 48) {
        // 38;5;N is one of 256 colours, and 38;2;R;G;B any colour. With 48 it is the background's.
        const values = numbers.splice(0, numbers.shift() === 5 ? 1 : 3);
        if (number === 38) this.#style.colour = nearestColour(values);
      } else if ((number >= 30 && number <= 37) || (number >= 90 && number <= 97)) {
        this.#style.colour = COLOURS[number % 10];
      } else Object.assign(this.#style, STYLES[number]);
    }
  }
}

/** @param {number[]} values a place in the palette of 256 colours, or red, green and blue */
function nearestColour(values) {
  const [place] = values;
  if (values.length === 1 && place < 16) return COLOURS[place % 8];
  // Places 16 to 231 are a cube with six steps of red, green and blue. The rest are greys.
  const inCube = place < 232 ? [36, 6, 1].map((step) => Math.floor((place - 16) / step) % 6) : [];
  const parts = values.length === 1 ? inCube : values;
  const bits = parts.map((part, at) => (part > Math.max(...parts) * 0.6 ? 2 ** at : 0));
  return COLOURS[bits.reduce((sum, bit) => sum + bit, 0)];
}

/**
 * One element for each stretch of one style.
 * @param {Cell[][]} lines
 */
function drawn(lines) {
  /** @type {{text: string, style: string}[]} */
  const stretches = [{ text: "", style: "" }];
  for (const [row, line] of lines.entries()) {
    if (row) stretches[stretches.length - 1].text += "\n";
    for (const { letter, style } of line) {
      if (style !== stretches.at(-1)?.style) stretches.push({ text: "", style });
      stretches[stretches.length - 1].text += letter;
    }
  }
  const made = document.createDocumentFragment();
  for (const { text, style } of stretches)
    if (text) made.append(element("span", { class: style }, text));
  return made;
}
