/** Starts Python, has it judge captures, and shows how far its download is. */

import { find } from "../dom.js";
import { showProgress } from "../run/progress.js";
import { ENDINGS, Runtime } from "../run/runtime.js";

/** @import { Answer, Capture } from "./entry.js" */

// Only a new Python can end a check, and that takes seconds. Most checks end sooner by themselves.
const MILLISECONDS_TO_END = 1000;

export class Checker {
  #runtime;
  #spec;
  #isReady = false;

  /**
   * @param {HTMLElement} root
   * @param {import("./result.js").PageData} data
   */
  constructor(root, { files, needed, spec, words }) {
    this.root = root;
    this.words = words;
    this.#spec = JSON.stringify(spec);
    // A site that was built without Node has no Python, and its page says so.
    this.#runtime = files && new Runtime(files, needed);
  }

  /**
   * @param {Capture} capture
   * @param {boolean} wire
   * @param {(answer: Answer | null) => void} done gets null if the check could not run
   * @returns {() => void} cancels the check
   */
  check(capture, wire, done) {
    let [stop, isCancelled] = [() => {}, false];
    const run = (/** @type {string[]} */ extras) => {
      if (!this.#runtime) return done(null);
      /** @param {import("../run/runtime.js").Update} update */
      const tell = (update) => {
        this.#show(update);
        if (isCancelled || !ENDINGS.includes(update.type)) return;
        if (update.lacks && !extras.includes(update.lacks)) run([...extras, update.lacks]);
        else done(update.answer ?? null);
      };
      stop = this.#runtime.run({ capture, wire, spec: this.#spec }, tell, extras);
    };
    run([]);
    return () => {
      isCancelled = true;
      setTimeout(stop, MILLISECONDS_TO_END);
    };
  }

  /** @param {import("../run/runtime.js").Update} update */
  #show(update) {
    const text = this.words[`python_${update.type}`];
    // Every check reports a start, also where Python is there already.
    if (!text || (update.type === "start" && this.#isReady)) return;
    this.#isReady = update.type === "exit";
    showProgress(this.root, text, update, this.words.progress);
    find(this.root, '[data-action="retry"]', HTMLElement).hidden = update.type !== "no_download";
  }
}
