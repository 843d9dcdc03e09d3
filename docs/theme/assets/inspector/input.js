/**
 * The box that shows a text.
 *
 * A textarea takes seconds to lay out megabytes, so the box shows a large text one part at a time.
 */

/** @typedef {{before: string, visible: string, after: string, firstLine: number}} Parts */

const MAX_SHOWN = 200_000;
const PART = 20_000;

export class Input {
  /** The line with which the box starts. */
  firstLine = 1;
  #before = "";
  #after = "";
  /**
   * A large text that an edit replaced whole. The browser's undo brings back only its visible part.
   * @type {Parts | null}
   */
  #replaced = null;

  /**
   * @param {HTMLTextAreaElement} box
   * @param {(isPaste: boolean) => void} onEdit
   */
  constructor(box, onEdit) {
    this.box = box;
    box.onpaste = (event) => {
      if (this.#insertIfLarge(event, event.clipboardData?.getData("text"))) onEdit(true);
    };
    box.oncopy = (event) => void this.#copyWhole(event);
    box.oncut = (event) => {
      if (!this.#copyWhole(event)) return;
      // Only this command deletes in a way that can be undone. It sends no `beforeinput`.
      this.#beforeEdit();
      document.execCommand("delete");
    };
    box.onbeforeinput = (event) => {
      if (this.#insertIfLarge(event, event.data)) onEdit(true);
      else this.#beforeEdit(event.inputType);
    };
    box.oninput = (event) => {
      const { inputType: type, data } = /** @type {InputEvent} */ (event);
      if (type === "historyUndo") this.#undoReplacing();
      // A phone's keyboard pastes as if it typed, many characters at once.
      onEdit(type === "insertFromPaste" || (data?.length ?? 0) > 20);
    };
  }

  get text() {
    return this.#before + this.box.value + this.#after;
  }

  get showsPart() {
    return Boolean(this.#before || this.#after);
  }

  /** With everything in the box selected, a copy or an edit is about the whole text. */
  get #isWholeSelected() {
    const { selectionStart, selectionEnd, value } = this.box;
    return this.showsPart && value !== "" && selectionEnd - selectionStart === value.length;
  }

  /** @param {string} text */
  static isLarge(text) {
    return text.length > MAX_SHOWN;
  }

  /** @param {string} text */
  set(text) {
    this.#show(text.replace(/\r\n?/g, "\n"), 0, 1);
  }

  /** @param {string} type The `inputType` of the edit that is about to be made. */
  #beforeEdit(type = "") {
    if (!this.showsPart || type === "historyUndo") return;
    const visible = this.box.value;
    if (type === "historyRedo" ? visible === this.#replaced?.visible : this.#isWholeSelected) {
      const { firstLine } = this;
      this.#replaced = { before: this.#before, visible, after: this.#after, firstLine };
      [this.#before, this.#after, this.firstLine] = ["", "", 1];
    } else if (type !== "historyRedo") {
      // A new edit ends what could be redone.
      this.#replaced = null;
    }
  }

  #undoReplacing() {
    if (this.box.value !== this.#replaced?.visible) return;
    ({ before: this.#before, after: this.#after, firstLine: this.firstLine } = this.#replaced);
  }

  /**
   * Puts a large text at the selection without laying it out. Returns whether it did.
   * @param {Event} event
   * @param {string | null | undefined} text
   */
  #insertIfLarge(event, text) {
    if (!text || !Input.isLarge(text)) return false;
    event.preventDefault();
    this.#beforeEdit();
    const [whole, offset] = [this.text, this.#before.length];
    const { selectionStart, selectionEnd } = this.box;
    this.set(whole.slice(0, offset + selectionStart) + text + whole.slice(offset + selectionEnd));
    return true;
  }

  /**
   * The browser would copy only the part of a large text that the box shows.
   * @param {ClipboardEvent} event
   */
  #copyWhole(event) {
    if (!this.#isWholeSelected) return false;
    event.preventDefault();
    event.clipboardData?.setData("text/plain", this.text);
    return true;
  }

  /** @param {number} line */
  select(line) {
    const { box, text } = this;
    let start = 0;
    for (let at = 1; at < line; at++) start = text.indexOf("\n", start) + 1;
    if (this.showsPart) {
      // The part is never the line alone, even at the text's end or for a very long line. With
      // all of the box selected, the next key would replace the whole text.
      const from = Math.max(0, Math.min(start, text.length - PART));
      this.#show(text, from, line + 1 - text.slice(from, start).split("\n").length);
    }
    start -= this.#before.length;
    const end = `${box.value}\n`.indexOf("\n", start);
    box.focus({ preventScroll: true });
    box.setSelectionRange(start, this.showsPart ? Math.min(end, start + PART / 2) : end);
    box.scrollTo(0, (line - this.firstLine - 1) * parseFloat(getComputedStyle(box).lineHeight));
    box.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {string} text
   * @param {number} start
   * @param {number} line
   */
  #show(text, start, line) {
    const end = Input.isLarge(text) ? start + PART : text.length;
    [this.#before, this.#after] = [text.slice(0, start), text.slice(end)];
    this.box.value = text.slice(start, end);
    this.#replaced = null;
    this.firstLine = line;
  }
}
