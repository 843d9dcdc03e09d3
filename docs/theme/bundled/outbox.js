/** Passes on what a run prints and receives, up to a limit, so that a loop cannot flood the page. */

// In characters. Errors have their own allowance, so they still show after a flood of output.
const LIMITS = { stdout: 100_000, stderr: 20_000, traffic: 1_000_000 };
// An update costs the page an element or two, however short it is.
const TRAFFIC_OVERHEAD = 400;
// A run has few of these, and they matter most after a flood.
const ALWAYS_SENT = ["traceback", "advice", "cause", "trial", "judged"];

export class Outbox {
  #post;
  // Nothing is passed on before the first run.
  #left = { stdout: 0, stderr: 0, traffic: 0 };
  #decoders = { stdout: new TextDecoder(), stderr: new TextDecoder() };

  /** @param {(update: object) => void} post */
  constructor(post) {
    this.#post = post;
  }

  begin() {
    this.#left = { ...LIMITS };
    this.#decoders = { stdout: new TextDecoder(), stderr: new TextDecoder() };
  }

  /**
   * @param {"stdout" | "stderr"} type
   * @param {Uint8Array} bytes
   */
  write(type, bytes) {
    const left = this.#left[type];
    if (left > 0) {
      const text = this.#decoders[type].decode(bytes, { stream: true });
      if (text) this.#post({ type, text: text.slice(0, left) });
      this.#spend(type, text.length);
    }
    return bytes.length;
  }

  /** @param {string} json an update from runner.py or server.py */
  add(json) {
    const update = JSON.parse(json);
    if (ALWAYS_SENT.includes(update.type)) return this.#post(update);
    if (this.#left.traffic <= 0) return;
    this.#post(update);
    this.#spend("traffic", json.length + TRAFFIC_OVERHEAD);
  }

  /**
   * @param {keyof typeof LIMITS} channel
   * @param {number} characters
   */
  #spend(channel, characters) {
    this.#left[channel] -= characters;
    if (this.#left[channel] <= 0) this.#post({ type: "limit", channel, limit: LIMITS[channel] });
  }
}
