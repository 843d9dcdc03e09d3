/** Starts Python, has it judge captures, and shows how far its download is. */

import { find } from "../dom.js";
import { showProgress } from "../run/progress.js";
import { ENDINGS, Runtime } from "../run/runtime.js";
import { data, root, words } from "./parts.js";

// Only a new Python can end a check, and that takes seconds. Most checks end sooner by themselves.
const MILLISECONDS_TO_END = 1000;

// A site that was built without Node has no Python, and its page says so.
const runtime = data.files ? new Runtime(data.files, data.needed) : null;
const spec = JSON.stringify(data.spec);
let isReady = false;

/**
 * @param {import("./entry.js").Capture} capture
 * @param {boolean} wire
 * @param {(answer: import("./entry.js").Answer | null) => void} done null: the check could not run
 * @returns {() => void} cancels the check
 */
export function check(capture, wire, done) {
  let [stop, isCancelled] = [() => {}, false];
  /** @param {string[]} extras the downloads that Python has said it lacks */
  function run(extras) {
    if (!runtime) return done(null);
    /** @param {import("../run/runtime.js").Update} update */
    const tell = (update) => {
      showState(update);
      if (isCancelled || !ENDINGS.includes(update.type)) return;
      if (update.lacks && !extras.includes(update.lacks)) run([...extras, update.lacks]);
      else done(update.answer ?? null);
    };
    stop = runtime.run({ capture, wire, spec }, tell, extras);
  }
  run([]);
  return () => {
    isCancelled = true;
    setTimeout(stop, MILLISECONDS_TO_END);
  };
}

/** @param {import("../run/runtime.js").Update} update */
function showState(update) {
  const text = words[`python_${update.type}`];
  // Every check reports a start, also where Python is there already.
  if (!text || (update.type === "start" && isReady)) return;
  isReady = update.type === "exit";
  showProgress(root, text, update, words.progress);
  find(root, '[data-action="retry"]', HTMLElement).hidden = update.type !== "no_download";
}
