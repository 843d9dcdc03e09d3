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
/** @typedef {{before: string, visible: string, after: string, firstLine: number}} Parts */
/** @typedef {"all" | "part" | "archive" | "binary" | "oversized"} Shown */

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
  /**
   * A large text that an edit replaced whole. The browser's undo brings back only its visible part.
   * @type {Parts | null}
   */
  #replaced = null;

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
    return this.shown !== "all" && this.shown !== "part";
  }

  /** True for text that the box holds whole, and that never was a file. */
  get isPlain() {
    return this.shown === "all" && typeof this.capture === "string";
  }

  /** With everything in the box selected, a copy or an edit is about the whole text. */
  get isWholeSelected() {
    const { selectionStart, selectionEnd, value } = this.box;
    return this.shown === "part" && selectionEnd - selectionStart === value.length;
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
    else if (containerForm(capture) === "bedrock") this.shown = "binary";
    else if (!isSample && isArchive(text)) this.shown = "archive";
    else this.shown = Input.isLarge(text) ? "part" : "all";
    this.#show(text === null || this.isHidden ? "" : text, 0, 1);
  }

  /** @param {string} type The `inputType` of the edit that is about to be made. */
  beforeEdit(type = "") {
    if (this.shown !== "part" || type === "historyUndo") return;
    const visible = this.box.value;
    if (type === "historyRedo" ? visible === this.#replaced?.visible : this.isWholeSelected) {
      const { firstLine } = this;
      this.#replaced = { before: this.#before, visible, after: this.#after, firstLine };
      [this.#before, this.#after, this.firstLine] = ["", "", 1];
    } else if (type !== "historyRedo") {
      // A new edit ends what could be redone.
      this.#replaced = null;
    }
  }

  /** @param {string} type The `inputType` of the edit that was made. */
  afterEdit(type = "") {
    const replaced = this.#replaced;
    if (type === "historyUndo" && this.box.value === replaced?.visible) {
      [this.#before, this.#after] = [replaced.before, replaced.after];
      this.firstLine = replaced.firstLine;
    }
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
    this.#replaced = null;
    this.firstLine = line;
  }
}

/** @param {string} text */
const isArchive = (text) => containerForm(text) !== null;
