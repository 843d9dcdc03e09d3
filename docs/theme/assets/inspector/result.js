/** Draws a report. page.js does what a button's `data-action` names. */

import { element, fill, localised, prose } from "../dom.js";
import { data, fact, more, verdictName, words } from "./parts.js";
import { timeline } from "./timeline.js";

const MAX_JSON_SHOWN = 30_000;
const KNOWN_ERROR = "known-error";
const SECTION = /troubleshooting\/#([\w-]+)$/;

/**
 * What `judged_view` in src/streamref/browser/inspector/view.py returns.
 * @typedef {object} View
 * @property {"complete" | "incomplete" | "malformed" | "unreadable"} verdict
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

/** False where the box does not show the input, and so cannot go to one of its lines. */
let canGoToLines = true;

/**
 * @param {View} view
 * @param {boolean} showsInput
 */
export function report(view, showsInput) {
  canGoToLines = showsInput;
  const sections = view.findings.flatMap(({ rule, text }) =>
    rule === KNOWN_ERROR ? (SECTION.exec(text)?.[1] ?? []) : [],
  );
  const answers = sections.map(answer);
  // With no message to show, the reader came for the error's cause.
  const leadsWithAnswer = answers.length > 0 && !view.messages.some(({ json }) => json);
  const findings = view.findings.filter(({ rule }) => rule !== KNOWN_ERROR);
  const readable = view.verdict !== "unreadable";
  return [
    leadsWithAnswer ? banner(words.symptom, ...answers) : verdictBanner(view),
    view.hint ? hint(view.hint) : "",
    readable ? reading(view) : "",
    ...view.charts.map(timeline),
    ...(findings.length ? [element("h2", {}, words.findings)] : []),
    ...findings.map((one) => finding(one, readable)),
    ...(answers.length && !leadsWithAnswer
      ? [element("h2", {}, words.symptom_also), ...answers]
      : []),
    readable && data.playground ? runButton() : "",
    ...(readable ? view.messages.flatMap((one, i) => message(one, i, view)) : []),
    more(view.hidden_messages),
  ];
}

/** @param {View} view */
function verdictBanner({ verdict, findings }) {
  const warned = verdict === "complete" && findings.some((f) => f.severity === "warning");
  const meaning = words[`${verdict}_means`] + (warned ? ` ${words.but_warned}` : "");
  return banner(verdictName(verdict), meaning);
}

/**
 * The cause of a known error, its fix, and the link to its section.
 * @param {string} section
 */
function answer(section) {
  const { cause, fix } = data.spec.answers[section] ?? {};
  const said = (/** @type {string} */ label, text = "") =>
    text && element("p", {}, element("b", {}, label), " ", ...prose(text));
  return element(
    "div",
    { class: "sr-answer" },
    said(words.cause, cause),
    said(words.fix, fix),
    element("p", {}, `${words.read_more} `, sectionLink(section)),
  );
}

/** @param {string} section */
function sectionLink(section) {
  const { title, href } = data.sections[section] ?? {};
  return href ? element("a", { href }, title) : `troubleshooting/#${section}`;
}

/**
 * Advice that ends in `troubleshooting/#symptoms` ends in a link here.
 * @param {string} text
 */
function advice(text) {
  const [before, section] = text.split(SECTION);
  return section ? [...prose(before), sectionLink(section), "."] : prose(text);
}

/**
 * @param {string} action
 * @param {string} label
 */
function button(action, label, attributes = {}) {
  return element("button", { type: "button", "data-action": action, ...attributes }, label);
}

/** @param {View} view */
function reading({ reader, passed_over }) {
  const said = `${words[`read_as_${reader}`]} ${fill(words.passed_over, passed_over)}`;
  return element("p", { class: "sr-credit", "data-reader": reader }, ...prose(said));
}

/** @param {string} other the other way to read the input */
function hint(other) {
  const offer = button("switch-reading", words[`read_it_${other}`]);
  return element("p", { class: "sr-wire-hint" }, ...prose(words[`hint_${other}`]), " ", offer);
}

function runButton() {
  const problem = element("span", { role: "status" });
  return element("p", {}, button("run-sdk", data.playground.label), " ", problem);
}

/**
 * @param {string} title
 * @param {...(string | Node)} content
 */
function banner(title, ...content) {
  return element("div", { class: "sr-verdict" }, element("strong", {}, title), " ", ...content);
}

/**
 * @param {Finding} finding
 * @param {boolean} readable
 */
function finding({ rule, severity, line, text, count, source, request }, readable) {
  const { reader, sender } = data.spec.rules[rule];
  return element(
    "div",
    { class: "sr-finding", "data-severity": severity, "data-rule": rule },
    element("span", { class: "sr-badge", "data-severity": severity }, words[severity]),
    " ",
    lineButton(line),
    " ",
    element("a", { href: data.pages.rules + rule }, element("code", {}, rule)),
    count > 1 && ` · ${fill(words.times, count)}`,
    request &&
      element("p", { class: "sr-request" }, `${words.request} `, element("code", {}, request)),
    element("p", {}, element("strong", {}, ...prose(text))),
    readable && source && element("pre", {}, source),
    element(
      "dl",
      { class: "sr-facts" },
      sender && fact(words.sender, ...prose(sender)),
      fact(words.reader, ...advice(reader)),
    ),
  );
}

/**
 * @param {Message} message
 * @param {number} position
 * @param {View} view
 */
function message({ json, facts, tokens, summed, groups, hidden_groups }, position, view) {
  const number = view.messages.length > 1 ? ` ${position + 1}` : "";
  const events = [
    element("h2", {}, words.events + (number && ` · ${words.message}${number}`)),
    ...groups.map(group),
    more(hidden_groups),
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
    copyButton(json),
    element("pre", { class: "sr-json", tabindex: "0" }, json.slice(0, MAX_JSON_SHOWN)),
    element("p", { class: "sr-credit" }, json.length > MAX_JSON_SHOWN && words.clipped),
  ];
}

/** @param {Group} group */
function group({ label, kind, count, events }) {
  const summary = element("summary", {}, element("code", {}, label), ` (${localised(count)})`);
  const details = element("details", { class: "sr-group", "data-kind": kind }, summary);
  const fillIn = () =>
    details.append(
      element("ol", { class: "sr-events" }, ...events.map(eventRow)),
      more(count - events.length),
    );
  details.addEventListener("toggle", fillIn, { once: true });
  return details;
}

/** @param {EventRow} event */
function eventRow({ name, line, text }) {
  const code = element("code", {}, name);
  const known = Object.hasOwn(data.spec.events, name);
  const label = known ? element("a", { href: data.pages.events + name }, code) : code;
  return element("li", {}, lineButton(line), " ", label, element("samp", {}, text));
}

/** @param {number} line */
function lineButton(line) {
  const made = button("go-to-line", `${words.line} ${line}`, { class: "sr-line", value: line });
  made.disabled = !canGoToLines;
  return made;
}

/** @param {string} json */
function copyButton(json) {
  const made = element("button", { type: "button", "aria-live": "polite" }, words.copy);
  made.onclick = async () => {
    try {
      await navigator.clipboard.writeText(json);
      made.textContent = words.copied;
    } catch {
      made.textContent = words.copy_failed;
    }
  };
  return made;
}
