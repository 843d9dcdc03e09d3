/** One input of the inspector: a text that the reader pasted or typed, a file, or a sample. */

/** @typedef {string | Uint8Array<ArrayBuffer>} Capture */
/** @typedef {"unread" | "archive" | "binary" | "oversized"} Hidden Why the box shows nothing. */

/**
 * What `answer_for` in src/streamref/browser/inspector/answer.py returns.
 * @typedef {object} Answer
 * @property {import("./result.js").View} view
 * @property {Hidden | null} [hidden]
 * @property {string | null} [text] A file's bytes, decoded.
 * @property {string | null} [kept] A HAR file or a cassette, without its requests.
 */

export class Entry {
  /** @type {"waiting" | "unchecked" | Answer} */
  result = "waiting";
  /** The capture as the tab's storage can hold it. @type {string | null} */
  packed = null;
  /** Ends the check that is under way. */
  cancel = () => {};

  /**
   * @param {"own" | "file" | "sample"} origin Only an "own" text cannot be had again.
   * @param {string} name
   * @param {Capture} capture As it was given: the box would change its line ends and its encoding.
   */
  constructor(origin, name, capture, wire = false) {
    this.origin = origin;
    this.name = name;
    this.capture = capture;
    this.wire = wire;
    this.text = typeof capture === "string" ? capture : "";
    /** Until Python has seen a file, it may be one that holds keys. @type {Hidden | null} */
    this.hidden = typeof capture === "string" ? null : "unread";
  }

  get answer() {
    return typeof this.result === "string" ? null : this.result;
  }

  get isBlank() {
    return this.origin === "own" && !this.capture.length;
  }

  /** @param {Answer | null} answer null if the check could not run */
  take(answer) {
    this.result = answer ?? "unchecked";
    // The site's own samples hold no keys.
    if (!answer || this.origin === "sample") return;
    this.hidden = answer.hidden ?? null;
    this.text = answer.text ?? this.text;
  }
}
