/** Runs the code on each case of `streamref probe`, and lists what it did. trials.py judges it. */

import { element, fill, find, prose } from "../dom.js";
import { ENDINGS } from "../run/runtime.js";
import { data, runtime, words } from "../run/terminal.js";

/**
 * @typedef {import("../run/runtime.js").Job} Job
 * @typedef {import("../run/runtime.js").Update} Update
 *
 * @typedef {object} Finished
 * @property {{status: number | null, stdout: string, stderr: string, target: number}} run with the
 *   other fields of `Run` in probe/program/trial.py
 * @property {Update} [cause] advice on the error that ended the run
 *
 * @typedef {{case: string, result: string, outcome: string, text: string, run: number}} Result
 */

const LIMITS_OF_THE_PAGE = ["threads", "system", "module", "file"];
const QUOTED_CHARACTERS = 160;

export class Probe {
  #root;
  #status;
  #list;
  #stopButton;
  #open;
  /** @type {AbortController | null} */
  #underWay = null;

  /**
   * @param {HTMLElement} root
   * @param {(name: string, target: number) => void} open shows one run in full
   */
  constructor(root, open) {
    this.#root = root;
    this.#status = find(root, '[role="status"]', HTMLElement);
    this.#list = find(root, "ol", HTMLElement);
    this.#stopButton = find(root, '[data-action="stop-probe"]', HTMLButtonElement);
    this.#stopButton.onclick = () => this.#underWay?.abort();
    this.#open = open;
  }

  /** Results are of one text of the code, and would mislead beside another. */
  clear() {
    this.#underWay?.abort();
    this.#end("");
    delete this.#root.dataset.verdict;
    this.#list.replaceChildren();
  }

  /** @param {Job} program a job with no stream */
  async start(program) {
    this.clear();
    const underWay = (this.#underWay = new AbortController());
    this.#stopButton.disabled = false;
    /** @type {Finished[]} */
    const finished = [];
    try {
      for (;;) {
        const job = { ...program, judge: finished.map(({ run }) => run) };
        const updates = await this.#updatesOf(job, underWay.signal);
        const { results, next } = ofType(updates, "judged")[0];
        const rows = this.#draw(results, finished);
        if (!next) return this.#conclude(rows);
        this.#status.textContent = fill(words.probe_trying, next.case);
        const trial = await this.#updatesOf({ ...program, trial: next }, underWay.signal);
        finished.push(finishedOf(trial));
      }
    } catch (error) {
      if (!(error instanceof Error && ENDINGS.includes(error.message))) throw error;
      if (this.#underWay === underWay) this.#end(words[error.message]);
    }
  }

  /**
   * Rejects with the name of the ending, unless the job exits or runs out of time.
   * @param {Job} job
   * @param {AbortSignal} signal
   * @returns {Promise<Update[]>}
   */
  #updatesOf(job, signal) {
    return new Promise((resolve, reject) => {
      if (signal.aborted) return reject(new Error("stopped"));
      /** @type {Update[]} */
      let updates = [];
      let timer = 0;
      const stop = runtime.run(job, (update) => {
        // Each report of a trial holds all its requests, so it replaces the one before.
        if (update.type === "trial") updates = updates.filter(({ type }) => type !== "trial");
        updates.push(update);
        if (update.type === "running" && job.trial)
          timer = setTimeout(() => stop(), data.probe_seconds * 1000);
        if (["download", "start"].includes(update.type) && job.judge?.length === 0)
          this.#status.textContent = words[update.type];
        if (!ENDINGS.includes(update.type)) return;
        clearTimeout(timer);
        const isLate = update.type === "stopped" && !signal.aborted;
        if (update.type === "exit" || isLate) resolve(updates);
        else reject(new Error(update.type));
      });
      signal.addEventListener("abort", stop);
    });
  }

  /**
   * @param {Result[]} results
   * @param {Finished[]} finished
   */
  #draw(results, finished) {
    const rows = results.map((result) =>
      // An exit status of 1 would pass, though the program noticed nothing.
      LIMITS_OF_THE_PAGE.includes(finished[result.run]?.cause?.topic) && result.outcome === "exited"
        ? { ...result, result: "skip", outcome: "limit" }
        : result,
    );
    // Earlier rows stay, since one of them may have the focus.
    const added = rows.slice(this.#list.children.length);
    this.#list.append(...added.map((row) => this.#row(row, finished[row.run])));
    return rows;
  }

  /**
   * @param {Result} result
   * @param {Finished | undefined} finished
   */
  #row({ case: name, result, outcome, text }, finished) {
    const { about, url, is_agent: isAgent } = data.cases[name];
    const { status = null, stdout = "", stderr = "", target = 0 } = finished?.run ?? {};
    const open = element(
      "button",
      { type: "button" },
      element("b", {}, words[`grade_${result}`]),
      " ",
      element("code", {}, name),
    );
    open.onclick = () => this.#open(name, target);
    const { cause } = finished ?? {};
    const wording = isAgent && outcome === "not-tried" ? "not-fair" : outcome;
    const said = [
      fill(words[`outcome_${wording}`], status ?? ""),
      cause && result !== "pass" && fill(words[`advice_${cause.topic}`], ...cause.values),
    ];
    // After a failure, the output is what a user would have taken for the answer.
    const lastError = stderr.trim().split("\n").at(-1);
    const output = status === 0 ? result === "fail" && stdout.trim() : lastError;
    // The output says little of an agent, so its row has the command's own report.
    const isReported = isAgent ? result !== "pass" : outcome === "not-offered";
    const evidence = isReported ? text : output && clipped(output);
    return element(
      "li",
      { "data-case": name, "data-result": result, "data-outcome": outcome },
      open,
      element(
        "div",
        {},
        element("p", { class: "sr-about" }, ...prose(about)),
        element(
          "p",
          {},
          ...prose(said.filter(Boolean).join(" ")),
          " ",
          name !== "plain" && result === "fail" && element("a", { href: url }, words.probe_read),
        ),
        evidence && element("samp", {}, evidence),
      ),
    );
  }

  /** @param {Result[]} rows */
  #conclude(rows) {
    const [passed, failed, skipped] = ["pass", "fail", "skip"].map(
      (grade) => rows.filter(({ result }) => result === grade).length,
    );
    const isTestable = rows[0].result === "pass";
    this.#end(
      isTestable ? fill(words.probe_done, passed, failed, skipped) : words.probe_untestable,
    );
    this.#root.dataset.verdict = isTestable ? (failed ? "fail" : "pass") : "untestable";
  }

  /** @param {string} text */
  #end(text) {
    this.#underWay = null;
    this.#status.textContent = text;
    if (document.activeElement === this.#stopButton)
      find(this.#root, '[data-action="probe"]', HTMLElement).focus();
    this.#stopButton.disabled = true;
  }
}

/**
 * @param {Update[]} updates of one trial
 * @returns {Finished}
 */
function finishedOf(updates) {
  const printed = (/** @type {string[]} */ ...types) =>
    ofType(updates, ...types)
      .map(({ text, own }) => text ?? own)
      .join("");
  const run = {
    ...ofType(updates, "trial").at(-1)?.run,
    status: updates.at(-1)?.status ?? null,
    stdout: printed("stdout"),
    stderr: printed("stderr", "traceback"),
  };
  return { run, cause: ofType(updates, "cause")[0] };
}

/**
 * @param {Update[]} updates
 * @param {...string} types
 */
function ofType(updates, ...types) {
  return updates.filter(({ type }) => types.includes(type));
}

/** @param {string} text */
function clipped(text) {
  // eslint-disable-next-line no-control-regex -- Colour codes would show as litter.
  const plain = text.replace(/\x1b\[[0-?]*[@-~]/g, "");
  return plain.length > QUOTED_CHARACTERS ? `…${plain.slice(-QUOTED_CHARACTERS)}` : plain;
}
