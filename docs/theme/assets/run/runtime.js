/**
 * One Python for the page, which runs jobs in turn.
 * The other end is docs/theme/bundled/worker.js.
 */

import { download } from "./download.js";
import { openSandbox } from "./sandbox.js";

/**
 * @typedef {object} Job
 * @property {string} snippet the name of the file
 * @property {string} [code] the reader's own, which runs as app.py in place of the snippet
 * @property {string[]} arguments
 * @property {string} [input] standard input
 * @property {boolean} [prompts] whether the reader is asked for each line instead
 * @property {string[]} [recordings]
 * @property {{text: string, wire: boolean}} [capture] read as `streamref replay` reads a file
 * @property {string} [producer] a snippet that prints the stream to send
 * @property {{kind: string, after: number | null, once: boolean}} [fault]
 * @property {boolean} [check_requests]
 * @property {{case: string, target: number}} [trial] a case of `streamref probe` as the stream,
 *   and the request that gets it, counted from 0
 * @property {string[] | null} [call] the tool's name and its JSON, as `--call` takes them
 * @property {object[]} [judge] runs no program, and asks trials.py about these finished trials
 * @property {boolean} [repeat] whether the last response answers every later request too
 *
 * @typedef {{type: string, [field: string]: any}} Update
 * A run's last update has one of the types in ENDINGS.
 *
 * @typedef {{job: object, tell: (update: Update) => void, extras: string[]}} Run
 */

export const ENDINGS = ["exit", "stopped", "crash", "no_download", "unsupported"];
const USES_TIME_ZONES = /zoneinfo|tzdata/i;

export class Runtime {
  #files;
  #needed;
  /** @type {Run[]} */
  #queue = [];
  /** @type {"off" | "starting" | "ready" | "running" | "restoring"} */
  #state = "off";
  /** @type {Worker | undefined} */
  #worker;
  /** @type {ReturnType<typeof openSandbox> | undefined} */
  #sandbox;
  /** What a run that has to wait is told. @type {Update} */
  #phase = { type: "start" };

  /**
   * @param {import("./download.js").Files} files
   * @param {string[]} needed the names of those that Python starts from
   */
  constructor(files, needed) {
    this.#files = files;
    this.#needed = needed;
  }

  /**
   * @param {Record<string, any>} job a Job, or a capture for the inspector's Python
   * @param {Run["tell"]} tell
   * @param {string[]} extras more downloads to take along, since the worker has no network
   * @returns {() => void} stops the run
   */
  run(job, tell, extras = USES_TIME_ZONES.test(job.code ?? "") ? ["zones"] : []) {
    const run = { job, tell, extras };
    this.#queue.push(run);
    tell(
      this.#state === "starting"
        ? this.#phase
        : { type: this.#queue.length > 1 ? "queue" : "start" },
    );
    if (this.#state === "off") void this.#start();
    else if (this.#state === "ready") this.#next();
    return () => this.#stop(run);
  }

  /** @param {string} line for the run that sent a "prompt" */
  answer(line) {
    this.#worker?.postMessage({ line });
  }

  /** @param {Run} run */
  #stop(run) {
    if (!this.#queue.includes(run)) return;
    const isRunning = this.#state === "running" && run === this.#queue[0];
    this.#queue = this.#queue.filter((other) => other !== run);
    run.tell({ type: "stopped" });
    // Nothing else can interrupt Python. The new one starts now, to be ready for the next run.
    if (isRunning) void this.#start();
  }

  async #start() {
    this.#discardWorker();
    this.#state = "starting";
    const needed = ["WebAssembly", "Worker", "DecompressionStream"];
    const missing = needed.find((name) => !Reflect.get(globalThis, name));
    if (missing) return this.#fail({ type: "unsupported", text: `${missing} is undefined` });
    this.#announce({ type: "start" });
    const confinedWorker = await (this.#sandbox ??= openSandbox());
    let files;
    try {
      files = await download(this.#files, this.#needed, (bytes, total) =>
        this.#announce({ type: "download", bytes, total }),
      );
    } catch (error) {
      return this.#fail({ type: "no_download", text: String(error) });
    }
    this.#announce({ type: "start" });
    try {
      this.#worker = confinedWorker(new TextDecoder().decode(files.worker));
      this.#worker.onmessage = ({ data }) => this.#receive(data);
      this.#worker.onerror = ({ message }) => this.#receive({ type: "unsupported", text: message });
      this.#worker.postMessage(files, Object.values(files));
    } catch (error) {
      this.#fail({ type: "unsupported", text: String(error) });
    }
  }

  /** @param {Update} update */
  #receive(update) {
    if (update.type === "ready") this.#next();
    else if (update.type === "spent") void this.#start();
    else if (update.type === "unsupported") this.#fail(update);
    else if (this.#state !== "running") return;
    else if (ENDINGS.includes(update.type)) {
      this.#state = "restoring";
      this.#queue.shift()?.tell(update);
    } else this.#queue[0].tell(update);
  }

  #next() {
    const [run, ...waiting] = this.#queue;
    this.#state = run ? "running" : "ready";
    if (!run) return;
    void this.#send(run);
    // The worker says when it is running, since it may first have to load more of the SDK.
    for (const { tell } of waiting) tell({ type: "queue" });
  }

  /** @param {Run} run */
  async #send({ job, extras }) {
    const worker = this.#worker;
    try {
      const files = extras.length ? await download(this.#files, extras, () => {}) : {};
      // If the run was stopped meanwhile, this worker is gone and the message goes nowhere.
      worker?.postMessage({ job, ...files });
    } catch (error) {
      if (worker !== this.#worker) return;
      this.#queue.shift()?.tell({ type: "no_download", text: String(error) });
      this.#next();
    }
  }

  /** @param {Update} phase */
  #announce(phase) {
    this.#phase = phase;
    for (const { tell } of this.#queue) tell(phase);
  }

  /** @param {Update} update */
  #fail(update) {
    this.#discardWorker();
    this.#state = "off";
    for (const { tell } of this.#queue.splice(0)) tell(update);
  }

  #discardWorker() {
    if (!this.#worker) return;
    this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker.terminate();
    this.#worker = undefined;
  }
}
