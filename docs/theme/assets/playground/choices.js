/** The playground's choices, and the job and the terminal command that they make. */

import { bytesOf, textOf } from "./bytes.js";
import { Prompt } from "./prompt.js";
import { isSlot } from "./shelf.js";
import { join, split } from "./shell.js";
import { everyTab, parsed } from "./store.js";
import { data } from "../run/terminal.js";

/**
 * Each is the value of the form's field of that name.
 * @typedef {object} Choices
 * @property {string} snippet a file's name, "link" for code from a link, or a slot of shelf.js
 * @property {string} stream "recording=NAME NAME", "example=NAME", "case=NAME" with the number
 *   of a later request if that one gets the case, or a typed stream: "link", "inspector" or a slot
 * @property {boolean} wire whether a typed stream is sent with nothing mended
 * @property {string} fault
 * @property {string} after
 * @property {boolean} once
 * @property {boolean} check
 * @property {string} arguments
 * @property {string} input
 * @property {string} call a tool's name and its JSON arguments, for the probe's agent cases
 */

/** @type {Choices} */
export const FIRST = {
  snippet: "stream_text.py",
  stream: "recording=text",
  wire: true,
  fault: "",
  after: "",
  once: false,
  check: false,
  arguments: "",
  input: "",
  call: "",
};

/** @param {string} stream whether its text is in the box, where the reader can change it */
export function isTyped(stream) {
  return isSlot(stream) || stream === "link" || stream === "inspector";
}

/** @param {string} snippet whether it is one of the site's, and so has a file in the project */
export function isSnippet(snippet) {
  return Object.hasOwn(data.snippets, snippet);
}

/** @type {Record<string, import("../run/runtime.js").Job>} */
const jobs = data.jobs;

/**
 * @param {string} name of a file in snippets/runs/
 * @returns {Choices | null}
 */
export function ofRun(name) {
  if (!Object.hasOwn(jobs, name)) return null;
  const { snippet, recordings = [], fault, ...job } = jobs[name];
  return {
    snippet,
    stream: `recording=${recordings.join(" ")}`,
    wire: FIRST.wire,
    fault: fault?.kind ?? "",
    after: String(fault?.after ?? ""),
    once: fault?.once ?? false,
    check: false,
    arguments: join(job.arguments),
    input: "",
    call: "",
  };
}

/**
 * The choices of the run that a snippet's page shows.
 * @param {string} snippet
 * @returns {Choices}
 */
export function ofSnippet(snippet) {
  const name = [snippet.replace(/\.py$/, ""), ...Object.keys(jobs)].find(
    (run) => jobs[run]?.snippet === snippet,
  );
  return (name && ofRun(name)) || { ...FIRST, snippet };
}

/**
 * @param {string} slot of one of the reader's programs
 * @param {Choices | null} choices what it runs with, or null when it is deleted
 */
export function keepChoicesOf(slot, choices) {
  if (choices) everyTab.set(`choices ${slot}`, JSON.stringify(choices));
  else everyTab.remove(`choices ${slot}`);
}

/**
 * A snippet brings the choices of its page, and the reader's program those that it had last. But a
 * stream that the reader came to try stays, so that one program after another can run on it.
 * @param {string} snippet
 * @param {Choices} now
 * @returns {Choices}
 */
export function afterSwitchingTo(snippet, now) {
  if (isSnippet(snippet)) {
    const typed = isTyped(now.stream) && { stream: now.stream, wire: now.wire, fault: "" };
    return { ...ofSnippet(snippet), ...typed };
  }
  const last = { ...FIRST, ...parsed(everyTab.get(`choices ${snippet}`)), snippet };
  const usual = isSnippet(now.snippet) && ofSnippet(now.snippet);
  const cameWithSnippet = usual && usual.stream === now.stream && usual.fault === now.fault;
  if (cameWithSnippet && areKnown(last)) return last;
  return { ...now, snippet, arguments: last.arguments, input: last.input, call: last.call };
}

/**
 * A link or an earlier visit may name what this build does not have.
 * @param {Choices} choices
 */
export function areKnown({ snippet, stream, fault, after }) {
  const [group, names] = streamOf(stream);
  const known = { recording: data.recordings, example: data.examples, case: data.cases }[group];
  if (group === "case" && /^\d{1,3}$/.test(names[1])) names.splice(1, 1);
  return (
    (snippet === "link" || isSlot(snippet) || isSnippet(snippet)) &&
    (known ? names.every((name) => Object.hasOwn(known, name)) : isTyped(stream)) &&
    (!fault || Object.hasOwn(data.words, `fault_${fault}`)) &&
    /^\d{0,7}$/.test(after)
  );
}

/**
 * @param {string} stream
 * @returns {[string, string[]]} the kind of stream, and the names that follow it
 */
export function streamOf(stream) {
  const [group, names = ""] = stream.split("=");
  return [group, names.split(" ")];
}

/**
 * The part of a job that says what to run.
 * @param {Choices} choices
 * @param {string} code
 * @returns {import("../run/runtime.js").Job}
 */
export function programOf({ snippet, input, ...choices }, code) {
  const words = split(choices.arguments) ?? [];
  const call = callOf(choices.call);
  return { snippet, code: isSnippet(snippet) ? undefined : code, arguments: words, input, call };
}

/**
 * @param {string} text such as `get_tide {"port": "Natal"}`, with or without a shell's quotes
 * @returns {string[] | null} the name and the JSON, if the text has both
 */
export function callOf(text) {
  const [, name, , json] = /^\s*([\w-]+)\s*('?)(\{.*\})\2\s*$/.exec(text) ?? [];
  try {
    return JSON.parse(json) && [name, json];
  } catch {
    return null;
  }
}

/**
 * @param {Choices} choices
 * @param {string} code
 * @param {string} text of a typed stream
 * @returns {import("../run/runtime.js").Job}
 */
export function jobOf(choices, code, text) {
  const [group, names] = streamOf(choices.stream);
  if (group === "case") {
    const [name, request = "1"] = names;
    return { ...programOf(choices, code), trial: { case: name, target: Number(request) - 1 } };
  }
  const after = choices.after === "" ? null : Number(choices.after);
  const capture =
    group === "example"
      ? { text: data.examples[names[0]], wire: true }
      : // Through bytes and back, since a paste can hold half of an emoji, which Python cannot encode.
        { text: textOf(bytesOf(text)), wire: choices.wire };
  return {
    ...programOf(choices, code),
    prompts: Prompt.isSupported && !choices.input,
    repeat: repeats(choices),
    ...(group === "recording" ? { recordings: names } : { capture }),
    ...(choices.fault ? { fault: { kind: choices.fault, after, once: choices.once } } : {}),
    check_requests: choices.check,
  };
}

/**
 * Nobody knows how many requests the reader's own code makes, or how often the SDK retries on their
 * own stream. So there the last response answers them all.
 * @param {Choices} choices
 */
function repeats({ snippet, stream }) {
  return !isSnippet(snippet) || isTyped(stream);
}

/** @param {Choices} choices */
export function commandOf(choices) {
  const { snippet, stream, fault, after, once, check } = choices;
  const [group, names] = streamOf(stream);
  const program = join([
    "python",
    isSnippet(snippet) ? `snippets/${snippet}` : "app.py",
    ...(split(choices.arguments) ?? []),
  ]);
  const command = choices.input ? `${program} < input.txt` : program;
  if (group === "case") {
    const call = callOf(choices.call);
    const options = [...(call ? ["--call", ...call] : []), ...data.cases[names[0]].options];
    // The probe gives a program no input of its own, so a shell must open the file for each run.
    const run = choices.input ? join(["sh", "-c", command]) : command;
    return `${join(["streamref", "probe", ...options])} -- ${run}`;
  }
  const file = group === "example" ? `src/streamref/examples/${names[0]}.txt` : "stream.sse";
  return [
    "streamref replay",
    group === "recording" ? names.join(" ") : file,
    (group === "example" || (group !== "recording" && choices.wire)) && "--wire",
    fault && `--fault ${fault}`,
    fault && after && `--after ${after}`,
    fault && once && "--once",
    repeats(choices) && "--repeat",
    check && "--check-requests",
    `-- ${command}`,
  ]
    .filter(Boolean)
    .join(" ");
}
