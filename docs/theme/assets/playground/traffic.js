/** Lists each request that the code sent, with the events that were delivered for it. */

import { element, fill } from "../dom.js";
import { words } from "../run/terminal.js";

/** @typedef {import("../run/runtime.js").Update} Update */

const GLANCE = 40;

export class Traffic {
  #root;
  /** By the request's number, since async code can have several open. @type {Map<number, HTMLElement>} */
  #exchanges = new Map();
  #isScrollDue = false;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
  }

  clear() {
    this.#root.replaceChildren();
    this.#exchanges.clear();
  }

  /** @param {Update} update */
  add(update) {
    const exchange = this.#exchanges.get(update.request);
    if (update.type === "request") {
      const made = element("div", { class: "sr-exchange" }, requestRow(update));
      this.#exchanges.set(update.request, made);
      this.#append(this.#root, made);
    } else if (exchange && update.type === "event") {
      this.#append(exchange, eventRow(update.text));
    } else if (exchange && update.type === "ending") {
      this.#append(
        exchange,
        element("p", { "data-ending": update.ending }, words[`ending_${update.ending}`]),
      );
    } else if (update.type === "limit" && update.channel === "traffic") {
      this.#append(this.#root, element("p", {}, words.traffic_limit));
    }
  }

  /**
   * Keeps the newest row in view, unless the reader has scrolled up. One layout a frame is enough.
   * @param {HTMLElement} parent
   * @param {HTMLElement} row
   */
  #append(parent, row) {
    const root = this.#root;
    if (!this.#isScrollDue) {
      this.#isScrollDue = true;
      const follows = root.scrollHeight - root.scrollTop - root.clientHeight < 40;
      requestAnimationFrame(() => {
        this.#isScrollDue = false;
        if (follows) root.scrollTop = root.scrollHeight;
      });
    }
    parent.append(row);
  }
}

/** @param {Update} update */
function requestRow({ request, line, beta, text, status }) {
  const title = element("strong", {}, fill(words.request, request));
  const whole = (beta ? `anthropic-beta: ${beta}\n\n` : "") + text;
  return folded({ class: "sr-request" }, title, status ? `${line} → ${status}` : line, whole);
}

/** @param {string} text one event, as it was sent */
function eventRow(text) {
  let event;
  try {
    event = JSON.parse(/^data:(.*)/m.exec(text)?.[1] ?? "");
  } catch {
    // A broken event has a row like any other.
  }
  const name = /^event: ?(.*)/m.exec(text)?.[1] ?? (/^data:/m.test(text) ? "data" : words.body);
  const { type, ...fields } = Object(event?.delta ?? event?.content_block ?? event?.error);
  // A block or an error is known by its type, and a delta by what it carries.
  const carried = event?.delta && Object.values(fields).find((value) => typeof value === "string");
  const glance =
    typeof carried === "string" ? JSON.stringify(carried) : typeof type === "string" ? type : "";
  const attributes = { class: "sr-event", "data-kind": kindOf(name, type) };
  return folded(attributes, element("b", {}, clipped(name)), clipped(glance), text);
}

/**
 * @param {Record<string, string>} attributes
 * @param {HTMLElement} title
 * @param {string} glance what the closed row shows beside its title
 * @param {string} whole
 */
function folded(attributes, title, glance, whole) {
  const summary = element("summary", {}, title, " ", element("samp", {}, glance));
  return element("details", attributes, summary, element("pre", {}, whole));
}

/**
 * Picks the row's colour.
 * @param {string} name of the event
 * @param {unknown} type of its block or delta
 */
function kindOf(name, type) {
  if (name === "error") return "error";
  if (name.startsWith("message_")) return "message";
  const kinds = { thinking: /thinking|signature/, tool: /tool|json/, text: /text|citation/ };
  return (
    Object.entries(kinds).find(
      ([, pattern]) => typeof type === "string" && pattern.test(type),
    )?.[0] ?? "other"
  );
}

/** @param {string} text */
function clipped(text) {
  return text.length > GLANCE ? `${text.slice(0, GLANCE)}…` : text;
}
