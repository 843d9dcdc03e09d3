/** Draws a report. */

import { element, fill, localised, prose } from "../dom.js";
import { fact, more } from "./parts.js";
import { timeline } from "./timeline.js";

const MAX_JSON_SHOWN = 30_000;
const KNOWN_ERROR = "known-error";
const SECTION = /troubleshooting\/#([\w-]+)$/;
const ICONS = { complete: "✓", incomplete: "◐", malformed: "✕", unreadable: "?" };

/**
 * What `judged_view` in src/streamref/browser/inspector/view.py returns.
 * @typedef {object} View
 * @property {keyof typeof ICONS} verdict
 * @property {string} reader
 * @property {number} passed_over
 * @property {"as_paste" | "as_sent" | null} hint
 * @property {import("./timeline.js").Chart[]} charts
 * @property {Finding[]} findings
 * @property {Message[]} messages
 * @property {number} hidden_messages
 *
 * @typedef {Record<"rule" | "severity" | "text" | "source" | "request", string>
 *   & {line: number, count: number}} Finding
 * @typedef {{name: string, line: number, text: string}} EventRow
 * @typedef {{label: string, kind: string, count: number, events: EventRow[]}} Group
 * @typedef {{json?: string, facts: Record<string, string>, tokens: (number | null)[],
 *   summed: number[] | null, groups: Group[], hidden_groups: number}} Message
 */

/** @typedef {{url: string, label: string, too_large: string, not_saved: string}} Offer */

/**
 * @typedef {object} PageData
 * @property {Record<string, Record<string, any>>} spec
 * @property {Record<string, string>} words
 * @property {Record<string, string>} pages
 * @property {Record<string, {title: string, href: string}>} sections Those of the troubleshooting page.
 * @property {Offer | null} playground
 * @property {Record<string, {text: string, view: View}>} samples By names like "recording=text".
 * @property {import("../run/download.js").Files | null} files
 * @property {string[]} needed The names of the files that the checker starts from.
 * @property {number} max_bytes
 */

/**
 * @typedef {object} Actions
 * @property {(line: number) => void} goToLine
 * @property {() => void} switchReading
 * @property {(offer: Offer) => Promise<string | null>} runSdk Gives the reason, if it cannot.
 */

/**
 * @param {View["verdict"]} verdict
 * @param {Record<string, string>} words
 */
export const verdictName = (verdict, words) => `${ICONS[verdict]} ${words[verdict]}`;

export class ResultView {
  /** False where the box does not show the input, and so cannot go to one of its lines. */
  #showsInput = true;

  /**
   * @param {PageData} data
   * @param {Actions} actions
   */
  constructor(data, actions) {
    this.data = data;
    this.words = data.words;
    this.actions = actions;
  }

  /**
   * @param {View} view
   * @param {boolean} showsInput
   */
  render(view, showsInput) {
    const { words } = this;
    this.#showsInput = showsInput;
    const sections = view.findings.flatMap(({ rule, text }) =>
      rule === KNOWN_ERROR ? (SECTION.exec(text)?.[1] ?? []) : [],
    );
    const answers = sections.map((section) => this.answer(section));
    // With no message to show, the reader came for the error's cause.
    const leadsWithAnswer = answers.length > 0 && !view.messages.some(({ json }) => json);
    const findings = view.findings.filter(({ rule }) => rule !== KNOWN_ERROR);
    const readable = view.verdict !== "unreadable";
    return [
      leadsWithAnswer ? this.banner(words.symptom, ...answers) : this.verdict(view),
      view.hint ? this.hint(view.hint) : "",
      readable ? this.reading(view) : "",
      ...view.charts.map((chart) => timeline(chart, words)),
      ...(findings.length ? [element("h2", {}, words.findings)] : []),
      ...findings.map((finding) => this.finding(finding, readable)),
      ...(answers.length && !leadsWithAnswer
        ? [element("h2", {}, words.symptom_also), ...answers]
        : []),
      readable && this.data.playground ? this.runButton(this.data.playground) : "",
      ...(readable ? view.messages.flatMap((message, i) => this.message(message, i, view)) : []),
      more(view.hidden_messages, words),
    ];
  }

  /** @param {View} view */
  verdict({ verdict, findings }) {
    const { words } = this;
    const warned = verdict === "complete" && findings.some((f) => f.severity === "warning");
    const meaning = words[`${verdict}_means`] + (warned ? ` ${words.but_warned}` : "");
    return this.banner(verdictName(verdict, words), meaning);
  }

  /**
   * The cause of a known error, its fix, and the link to its section.
   * @param {string} section
   */
  answer(section) {
    const { cause, fix } = this.data.spec.answers[section] ?? {};
    const said = (/** @type {string} */ label, text = "") =>
      text && element("p", {}, element("b", {}, label), " ", ...prose(text));
    return element(
      "div",
      { class: "sr-answer" },
      said(this.words.cause, cause),
      said(this.words.fix, fix),
      element("p", {}, `${this.words.read_more} `, this.sectionLink(section)),
    );
  }

  /** @param {string} section */
  sectionLink(section) {
    const { title, href } = this.data.sections[section] ?? {};
    return href ? element("a", { href }, title) : `troubleshooting/#${section}`;
  }

  /**
   * Advice that ends in `troubleshooting/#symptoms` ends in a link here.
   * @param {string} text
   */
  advice(text) {
    const [before, section] = text.split(SECTION);
    return section ? [...prose(before), this.sectionLink(section), "."] : prose(text);
  }

  /** @param {View} view */
  reading({ reader, passed_over }) {
    const { words } = this;
    return element(
      "p",
      { class: "sr-credit", "data-reader": reader },
      ...prose(`${words[`read_as_${reader}`]} ${fill(words.passed_over, passed_over)}`),
    );
  }

  /** @param {string} reading the other way to read the input */
  hint(reading) {
    const button = element("button", { type: "button" }, this.words[`read_it_${reading}`]);
    button.onclick = this.actions.switchReading;
    const text = prose(this.words[`hint_${reading}`]);
    return element("p", { class: "sr-wire-hint" }, ...text, " ", button);
  }

  /** @param {Offer} offer */
  runButton(offer) {
    const button = element("button", { type: "button", "data-action": "run-sdk" }, offer.label);
    const problem = element("span", { role: "status" });
    button.onclick = async () => {
      problem.textContent = await this.actions.runSdk(offer).catch(() => offer.not_saved);
    };
    return element("p", {}, button, " ", problem);
  }

  /**
   * @param {string} title
   * @param {...(string | Node)} content
   */
  banner(title, ...content) {
    return element("div", { class: "sr-verdict" }, element("strong", {}, title), " ", ...content);
  }

  /**
   * @param {Finding} finding
   * @param {boolean} readable
   */
  finding({ rule, severity, line, text, count, source, request }, readable) {
    const { words } = this;
    const { reader, sender } = this.data.spec.rules[rule];
    return element(
      "div",
      { class: "sr-finding", "data-severity": severity, "data-rule": rule },
      element("span", { class: "sr-badge", "data-severity": severity }, words[severity]),
      " ",
      this.lineButton(line),
      " ",
      element("a", { href: this.data.pages.rules + rule }, element("code", {}, rule)),
      count > 1 && ` · ${fill(words.times, count)}`,
      request &&
        element("p", { class: "sr-request" }, `${words.request} `, element("code", {}, request)),
      element("p", {}, element("strong", {}, ...prose(text))),
      readable && source && element("pre", {}, source),
      element(
        "dl",
        { class: "sr-facts" },
        sender && fact(words.sender, ...prose(sender)),
        fact(words.reader, ...this.advice(reader)),
      ),
    );
  }

  /**
   * @param {Message} message
   * @param {number} position
   * @param {View} view
   */
  message({ json, facts, tokens, summed, groups, hidden_groups }, position, view) {
    const { words } = this;
    const number = view.messages.length > 1 ? ` ${position + 1}` : "";
    const events = [
      element("h2", {}, words.events + (number && ` · ${words.message}${number}`)),
      ...groups.map((group) => this.group(group)),
      more(hidden_groups, this.words),
    ];
    if (!json) return events;
    const [tokensIn, tokensOut] = tokens.map((n) => (n === null ? words.unknown : localised(n)));
    return [
      element("h2", {}, words.message + number),
      element(
        "dl",
        { class: "sr-totals" },
        fact(words.tokens_in, tokensIn),
        fact(words.tokens_out, tokensOut),
        ...Object.entries(facts).map(([name, value]) => fact(name, value)),
      ),
      element("p", { class: "sr-credit" }, summed && fill(words.naive, ...summed)),
      ...events,
      element("h2", {}, words.assembled + number),
      this.copyButton(json),
      element("pre", { class: "sr-json", tabindex: "0" }, json.slice(0, MAX_JSON_SHOWN)),
      element("p", { class: "sr-credit" }, json.length > MAX_JSON_SHOWN && words.clipped),
    ];
  }

  /** @param {Group} group */
  group({ label, kind, count, events }) {
    const summary = element(
      "summary",
      {},
      element("code", {}, label),
      ` ${fill(this.words.event_count, count)}`,
    );
    const details = element("details", { class: "sr-group", "data-kind": kind }, summary);
    const fillIn = () =>
      details.append(
        element("ol", { class: "sr-events" }, ...events.map((event) => this.event(event))),
        more(count - events.length, this.words),
      );
    details.addEventListener("toggle", fillIn, { once: true });
    return details;
  }

  /** @param {EventRow} event */
  event({ name, line, text }) {
    const code = element("code", {}, name);
    const known = Object.hasOwn(this.data.spec.events, name);
    const label = known ? element("a", { href: this.data.pages.events + name }, code) : code;
    return element("li", {}, this.lineButton(line), " ", label, element("samp", {}, text));
  }

  /** @param {number} line */
  lineButton(line) {
    const button = element(
      "button",
      { type: "button", class: "sr-line" },
      `${this.words.line} ${line}`,
    );
    button.onclick = () => this.actions.goToLine(line);
    button.disabled = !this.#showsInput;
    return button;
  }

  /** @param {string} json */
  copyButton(json) {
    const button = element("button", { type: "button", "aria-live": "polite" }, this.words.copy);
    button.onclick = async () => {
      try {
        await navigator.clipboard.writeText(json);
        button.textContent = this.words.copied;
      } catch {
        button.textContent = this.words.copy_failed;
      }
    };
    return button;
  }
}
