/** The text under inspection. A textarea takes seconds to lay out megabytes, so those are held aside. */

const MAX_SHOWN = 200_000;
const WINDOW = 20_000;

export class Input {
  /** @type {string | null} */
  #held = null;

  /**
   * @param {HTMLTextAreaElement} box
   * @param {(firstLine: number | null) => void} onWindow told which part of a held text shows
   */
  constructor(box, onWindow) {
    this.box = box;
    this.onWindow = onWindow;
  }

  get text() {
    return this.#held ?? this.box.value;
  }

  get isHeld() {
    return this.#held !== null;
  }

  /** @param {string} text */
  set(text) {
    this.#held = this.isLarge(text) ? text.replace(/\r\n?/g, "\n") : null;
    if (this.#held !== null) return this.#showFrom(0, 1);
    if (this.box.value !== text) this.box.value = text;
    this.onWindow(null);
  }

  /** @param {string} text */
  isLarge(text) {
    return text.length > MAX_SHOWN;
  }

  /** @param {number} line */
  select(line) {
    const text = this.text;
    let start = 0;
    for (let at = 1; at < line; at++) start = text.indexOf("\n", start) + 1;
    if (this.isHeld) {
      this.#showFrom(start, line);
      [start, line] = [0, 1];
    }
    const end = this.box.value.indexOf("\n", start);
    this.box.focus({ preventScroll: true });
    this.box.setSelectionRange(start, end < 0 ? this.box.value.length : end);
    this.box.scrollTo(0, (line - 2) * parseFloat(getComputedStyle(this.box).lineHeight));
    this.box.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {number} start
   * @param {number} line
   */
  #showFrom(start, line) {
    this.box.value = this.text.slice(start, start + WINDOW);
    this.onWindow(line);
  }
}
