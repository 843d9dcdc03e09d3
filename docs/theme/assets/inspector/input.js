/**
 * The capture under inspection, and the box that shows it.
 *
 * A textarea takes seconds to lay out megabytes, so the box shows a large text one part at a time.
 * A HAR file or a cassette is not shown at all, since its requests hold keys.
 */

import { MAX_BYTES } from "../capture/archive.js";
import { containerForm } from "../capture/containers.js";
import { decode } from "../capture/lines.js";

/** @import { Capture } from "../capture/lines.js" */
/** @typedef {"all" | "part" | "archive" | "oversized"} Shown */

const MAX_SHOWN = 200_000;
const PART = 20_000;

export class Input {
  /** @type {Shown} */
  shown = "all";
  /** The line with which the box starts. */
  firstLine = 1;
  /**
   * As it was given, until it is edited: a textarea would change its line ends and its encoding.
   * @type {Capture | null}
   */
  #original = null;
  #before = "";
  #after = "";

  /** @param {HTMLTextAreaElement} box */
  constructor(box) {
    this.box = box;
  }

  get capture() {
    return this.#original ?? this.text;
  }

  get text() {
    return this.#before + this.box.value + this.#after;
  }

  get isHidden() {
    return this.shown === "archive" || this.shown === "oversized";
  }

  /** @param {string} text */
  static isLarge(text) {
    return text.length > MAX_SHOWN;
  }

  /**
   * @param {Capture} capture
   * @param {boolean} isSample The site's own samples hold no keys.
   */
  set(capture, isSample = false) {
    this.#original = capture;
    const text = capture.length > MAX_BYTES ? null : decode(capture).replace(/\r\n?/g, "\n");
    if (text === null) this.shown = "oversized";
    else if (!isSample && isArchive(text)) this.shown = "archive";
    else this.shown = Input.isLarge(text) ? "part" : "all";
    this.#show(text === null || this.isHidden ? "" : text, 0, 1);
  }

  /** Call it before an edit. With everything in the box selected, the edit replaces the whole text. */
  beforeEdit() {
    if (this.box.selectionEnd - this.box.selectionStart < this.box.value.length) return;
    this.#before = this.#after = "";
    this.firstLine = 1;
  }

  afterEdit() {
    this.#original = null;
    this.shown = this.#before || this.#after ? "part" : "all";
  }

  /** Call it once editing has paused, since a browser may insert a text one line at a time. */
  hideIfArchive() {
    if (this.#original === null && isArchive(this.text)) this.set(this.text);
  }

  /**
   * Puts text at the selection without laying it out.
   * @param {string} text
   */
  insert(text) {
    this.beforeEdit();
    const { value, selectionStart, selectionEnd } = this.box;
    this.set(
      this.#before +
        value.slice(0, selectionStart) +
        text +
        value.slice(selectionEnd) +
        this.#after,
    );
  }

  /** @param {number} line */
  select(line) {
    const { box, text } = this;
    let start = 0;
    for (let at = 1; at < line; at++) start = text.indexOf("\n", start) + 1;
    if (this.shown === "part") this.#show(text, start, line);
    start -= this.#before.length;
    const end = box.value.indexOf("\n", start);
    box.focus({ preventScroll: true });
    box.setSelectionRange(start, end < 0 ? box.value.length : end);
    box.scrollTo(0, (line - this.firstLine - 1) * parseFloat(getComputedStyle(box).lineHeight));
    box.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {string} text
   * @param {number} start
   * @param {number} line
   */
  #show(text, start, line) {
    const end = this.shown === "part" ? start + PART : text.length;
    [this.#before, this.#after] = [text.slice(0, start), text.slice(end)];
    this.box.value = text.slice(start, end);
    this.firstLine = line;
  }
}

/** @param {string} text */
const isArchive = (text) => containerForm(text) !== null;
