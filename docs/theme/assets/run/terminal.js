/** Shows one run: its buttons, its state, and what it prints. A snippet and the playground share it. */

import { element, fill, find, prose } from "../dom.js";
import { showProgress } from "./progress.js";
import { ENDINGS, Runtime } from "./runtime.js";
import { Screen } from "./screen.js";

/** @typedef {import("./runtime.js").Update} Update */

/** What the build left for the runs on this page. The playground's page has more. */
export const data = JSON.parse(find(document, "#sr-run-data", HTMLScriptElement).text);
/** @type {Record<string, string>} */
export const words = data.words;
export const runtime = new Runtime(data.files, data.needed);

export class Terminal {
  /** @type {(() => void) | null} */
  #stop = null;
  #command = "";
  #screen;
  /** Output is drawn a moment later, so that a fast loop costs one layout for many writes. */
  #isDrawDue = false;

  /**
   * @param {HTMLElement} root
   * @param {(update: Update) => void} onUpdate
   */
  constructor(root, onUpdate = () => {}) {
    this.root = root;
    this.onUpdate = onUpdate;
    this.runButton = find(root, "button.sr-primary", HTMLButtonElement);
    this.stopButton = find(root, '[data-action="stop"]', HTMLButtonElement);
    this.output = find(root, "[data-output]", HTMLElement);
    /** For what the page says about the run, apart from what the program printed. */
    this.after = find(root, '[data-part="after"]', HTMLElement);
    this.#screen = new Screen(this.output);
    this.stopButton.onclick = () => this.stop();
  }

  get isBusy() {
    return !this.stopButton.disabled;
  }

  /**
   * Ends any run that is under way.
   * @param {import("./runtime.js").Job} job
   * @param {string} command offered if the browser cannot run the job
   */
  run(job, command) {
    this.clear();
    this.#command = command;
    this.#setBusy(true);
    this.#stop = runtime.run(job, (update) => {
      this.#show(update);
      this.onUpdate(update);
    });
  }

  /** @param {string} line for a program that waits for input. "" ends the input. */
  answer(line) {
    this.#setState(words.running, { type: "running" });
    runtime.answer(line);
  }

  stop() {
    this.#stop?.();
  }

  clear() {
    this.stop();
    this.#screen = new Screen(this.output);
    this.after.replaceChildren();
    this.#setState(words.hint, { type: "idle" });
    delete this.output.dataset.exit;
  }

  /** @param {Update} update */
  #show(update) {
    if (ENDINGS.includes(update.type)) return this.#end(update);
    switch (update.type) {
      case "download":
      case "start":
      case "queue":
      case "prompt":
        return this.#setState(words[update.type], update);
      case "running":
        for (const hint of document.querySelectorAll('[data-part="download-hint"]')) hint.remove();
        return this.#setState(words.running, update);
      case "advice": {
        // Only the playground has these words. A snippet's page explains its own run.
        const template = words[`advice_${update.topic}`];
        if (!template) return;
        const text = fill(template, ...update.values);
        const attributes = { role: "note", "data-advice": update.topic };
        return this.after.append(element("p", attributes, ...prose(text)));
      }
      case "stdin":
      case "stdout":
      case "stderr":
        return this.#print(update);
      case "note":
        return this.#print({ type: "stderr", text: `${update.text}\n` });
      case "traceback":
        this.#screen.endLine();
        this.#print({ type: "stderr", text: update.own });
        if (update.full) {
          const summary = element("summary", {}, words.full_traceback);
          this.after.append(
            element("details", { class: "sr-traceback" }, summary, element("pre", {}, update.full)),
          );
        }
        return;
      case "limit":
        if (update.channel !== "traffic")
          this.after.append(element("p", {}, fill(words.limit, update.limit)));
    }
  }

  /** @param {Update} update */
  #print({ type, text }) {
    this.#screen.write(type, text);
    if (!this.#isDrawDue) setTimeout(() => this.#isDrawDue && this.#draw());
    this.#isDrawDue = true;
  }

  #draw() {
    const { output } = this;
    const follows = output.scrollHeight - output.scrollTop - output.clientHeight < 40;
    this.#isDrawDue = false;
    this.#screen.draw();
    if (follows) output.scrollTop = output.scrollHeight;
  }

  /** @param {Update} update */
  #end(update) {
    this.#draw();
    this.#setState(
      update.type === "exit" ? fill(words.exit, update.status) : words[update.type],
      update,
    );
    if (update.text)
      this.after.append(element("p", {}, element("samp", {}, update.text.slice(0, 300))));
    if (!["exit", "stopped"].includes(update.type)) {
      this.after.append(element("p", {}, words.instead), element("pre", {}, this.#command));
    }
    this.#setBusy(false);
    this.output.dataset.exit = String(
      update.status ?? (update.type === "stopped" ? "stopped" : "failed"),
    );
  }

  /**
   * @param {string} text
   * @param {Update} update
   */
  #setState(text, update) {
    showProgress(this.root, text, update, words.progress);
  }

  /** @param {boolean} isBusy */
  #setBusy(isBusy) {
    if (!isBusy && document.activeElement === this.stopButton) this.runButton.focus();
    // Stop keeps its place after a run, so that a late click on it meets no other control.
    this.stopButton.hidden = false;
    this.stopButton.disabled = !isBusy;
  }
}
