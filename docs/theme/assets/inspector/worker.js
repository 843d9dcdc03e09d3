/** Judges a stream off the main thread, and sends back only what the page will draw. */

import { judge } from "../capture/judge.js";
import { typeOf } from "../stream/assemble.js";
import { get } from "../stream/builtins.js";
import { blockEntry } from "../stream/schema.js";
import { seenTotals, totals } from "../stream/tokens.js";
import { chartOf } from "./chart.js";
import { pack } from "./keepsake.js";

/** @import { Placed } from "../stream/checker.js" */
/** @import { Spec } from "../stream/schema.js" */

const MAX_MESSAGES = 20;
const MAX_GROUPS = 100;
const MAX_EVENTS = 50;
const MAX_CHARACTERS = 400;

/** @typedef {{name: string, line: number, text: string}} EventRow */
/** @typedef {{label: string, kind: string, count: number, events: EventRow[]}} Group */
/** @typedef {ReturnType<typeof viewOf>} View */

/** @param {string} text */
const short = (text) => (text.length > MAX_CHARACTERS ? `${text.slice(0, MAX_CHARACTERS)}…` : text);

/**
 * A block's events together, and each run of events outside blocks.
 * @param {Placed[]} placed
 * @param {Spec} spec
 */
function groupsOf(placed, spec) {
  /** @type {Map<object, Group>} */
  const groups = new Map();
  /** @type {Group | undefined} */
  let group;
  for (const { event, block } of placed) {
    const name = short(typeOf(event.data) || event.name || event.raw || "?");
    if (block) group = groups.get(block);
    else if (name !== "ping" && group?.label !== name) group = undefined;
    if (!group) {
      const kind = block ? blockEntry(spec, block.type).kind : get(spec.events, name)?.kind;
      const label = block ? short(`[${block.index}] ${block.type}`) : name;
      groups.set(block ?? event, (group = { label, kind: kind ?? "other", count: 0, events: [] }));
    }
    if (group.count++ < MAX_EVENTS) {
      const text = short(event.raw || JSON.stringify(event.data));
      group.events.push({ name, line: event.line, text });
    }
  }
  return [...groups.values()];
}

/**
 * The line that a finding points at, with its data line if it is a name.
 * @param {string[]} texts
 * @param {number} line
 */
function sourceAt(texts, line) {
  const [first = "", second = ""] = texts.slice(line - 1, line + 1);
  const shown = second.includes("data:") && !first.includes("data:") ? [first, second] : [first];
  return shown.map(short).join("\n");
}

/**
 * @param {import("../capture/judge.js").Judgement} judgement
 * @param {Spec} spec
 * @param {boolean} dependsOnWire Read as a paste, the capture would get another verdict.
 */
function viewOf({ report, messages, placed, responses, lines }, spec, dependsOnWire) {
  const positions = new Map(messages.map((message, at) => [message, at]));
  /** @type {Placed[][]} */
  const byMessage = Array.from({ length: messages.length || Math.min(placed.length, 1) }, () => []);
  let current = 0;
  for (const one of placed) {
    current = (one.message && positions.get(one.message)) ?? current;
    byMessage[current].push(one);
  }
  const timed = responses.filter(({ timing }) => timing).slice(0, MAX_MESSAGES);
  const blockOf = new Map(timed.length ? placed.map(({ event, block }) => [event, block]) : []);
  return {
    verdict: report.verdict,
    dependsOnWire,
    reader: report.reader,
    passedOver: report.passed_over,
    charts: timed.flatMap((response) => chartOf(response, blockOf, spec) ?? []),
    findings: report.findings.map((finding) => ({
      ...finding,
      source: sourceAt(lines?.texts ?? [], finding.line),
    })),
    hiddenMessages: Math.max(0, byMessage.length - MAX_MESSAGES),
    messages: byMessage.slice(0, MAX_MESSAGES).map((own, i) => {
      const message = report.messages.at(i);
      const groups = groupsOf(own, spec);
      const counts = own.map(({ event: { data } }) => totals(data.usage ?? data.message?.usage));
      return {
        json: message && JSON.stringify(message, null, 2),
        facts: ["model", "stop_reason"].map((name) => [
          name,
          short(JSON.stringify(message?.[name] ?? null)),
        ]),
        tokens: message ? seenTotals(messages[i]) : [null, null],
        naiveTokens: [0, 1].map((side) => counts.reduce((sum, count) => sum + count[side], 0)),
        groups: groups.slice(0, MAX_GROUPS),
        hiddenGroups: Math.max(0, groups.length - MAX_GROUPS),
      };
    }),
  };
}

/**
 * @param {object} job
 * @param {import("../capture/lines.js").Capture} job.capture
 * @param {boolean} job.wire
 * @param {Spec} job.spec
 * @param {boolean} job.packs The page wants the capture packed for the tab's storage.
 */
async function answer({ capture, wire, spec, packs }) {
  const judgement = await judge(capture, spec, wire);
  const { verdict } = judgement.report;
  const dependsOnWire =
    wire && verdict !== "complete" && (await judge(capture, spec)).report.verdict !== verdict;
  const packed = packs ? await pack(capture, judgement.responses) : null;
  postMessage({ report: viewOf(judgement, spec, dependsOnWire), packed });
}

// Only an error that is reported reaches the page.
addEventListener("message", ({ data }) => answer(data).catch(reportError));
