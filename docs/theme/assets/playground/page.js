/** Wires the playground's form to the editor, the reader's shelves and the runtime. */

import { element, fill, find, prose } from "../dom.js";
import { isUtf8, readable } from "./bytes.js";
import {
  afterSwitchingTo,
  areKnown,
  callOf,
  commandOf,
  FIRST,
  isSnippet,
  isTyped,
  jobOf,
  keepChoicesOf,
  programOf,
  streamOf,
} from "./choices.js";
import { OpenDocument } from "./document.js";
import { FOLDER } from "../run/download.js";
import { readLink } from "./link.js";
import { migrate } from "./migrate.js";
import { showNotice } from "./notice.js";
import { Probe } from "./probe.js";
import { Prompt } from "./prompt.js";
import { share } from "./share.js";
import { programs, streams } from "./shelf.js";
import { split, withQuotesClosed } from "./shell.js";
import { holdsKey, keep, MAX_CHARACTERS, parsed, recall } from "./store.js";
import { data, Terminal, words } from "../run/terminal.js";
import { Traffic } from "./traffic.js";

/** @typedef {import("./choices.js").Choices} Choices */

// A line of server-sent events, a status line, or the response in a HAR file.
const LOOKS_AS_SENT = /^data:|HTTP\/[\d.]+ \d{3}|"response"\s*:/m;
const READS_ARGUMENTS = /argv|argparse|getopt/;
const READS_INPUT = /(?<![.\w])input\(|\(input,|stdin|fileinput|getpass/;

const form = find(document, ".sr-playground", HTMLFormElement);
const part = (/** @type {string} */ name) => find(form, `[data-part="${name}"]`, HTMLElement);
const button = (/** @type {string} */ name) => find(form, `[data-action="${name}"]`, HTMLElement);
const select = (/** @type {string} */ name) => find(form, `[name="${name}"]`, HTMLSelectElement);
const input = (/** @type {string} */ name) => find(form, `[name="${name}"]`, HTMLInputElement);
const area = (/** @type {string} */ name) => find(form, `[name="${name}"]`, HTMLTextAreaElement);
const shared = find(form, ".sr-shared", HTMLElement);

let choices = FIRST;
const program = new OpenDocument("program", programs, select("snippet"), { link: "linked code" });
const stream = new OpenDocument("stream", streams, select("stream"), {
  link: "stream link",
  inspector: "stream inspector",
});
const traffic = new Traffic(find(form, ".sr-traffic", HTMLElement));
const prompt = new Prompt(part("prompt"), (line) => terminal.answer(line));
const probe = new Probe(find(form, ".sr-probe", HTMLElement), (name, target) => {
  choose({ ...choices, stream: `case=${name}${target ? ` ${target + 1}` : ""}`, fault: "" });
  run();
});
const terminal = new Terminal(form, (update) => {
  traffic.add(update);
  if (update.type === "prompt") prompt.show();
  if (!terminal.isBusy) part("prompt").hidden = true;
  if (update.topic === "input") part("input").hidden = false;
  if (update.type !== "traceback" || !update.line) return;
  const jump = element("button", { type: "button" }, fill(words.go_to_line, update.line));
  jump.onclick = () => editor.goToLine(update.line);
  terminal.after.prepend(jump);
});

form.hidden = false;
/** @type {typeof import("../../bundled/editor.js")} */
const { Editor } = await import(new URL(data.files.editor.file, FOLDER).href).catch((error) => {
  form.replaceChildren(element("p", { class: "sr-notice", role: "alert" }, words.no_editor));
  throw error;
});
const editor = new Editor(
  find(form, ".sr-editor", HTMLElement),
  { "aria-label": words.code, "aria-describedby": "sr-keys" },
  // Reset puts an original in the editor, which reports that as an edit, with its own line ends.
  (code) => code !== program.text.replace(/\r\n?/g, "\n") && edit(program, code),
);
const openCode = editor.open.bind(editor);

/** @param {string | null} key of a message, or null for none */
function notify(key) {
  showNotice(key ? fill(words[key], MAX_CHARACTERS) : "");
}

/**
 * @param {OpenDocument} edited
 * @param {string} text
 */
function edit(edited, text) {
  notify(edited.edit(text));
  if (edited === program) probe.clear();
  remember(choices);
}

/**
 * Other choices are another run, so this ends the one that is under way.
 * @param {Choices} chosen
 * @param {(code: string) => void} [showCode] how to put the chosen program in the editor, if at all
 */
function choose(chosen, showCode) {
  terminal.clear();
  traffic.clear();
  if (showCode) {
    probe.clear();
    program.open(chosen.snippet);
    showCode(program.text);
  }
  // Reading the open slot again could bring in another tab's edits.
  if (chosen.stream !== stream.name || !stream.saved) stream.open(chosen.stream);
  area("text").value = readable(stream.text);
  area("input").value = chosen.input;
  select("fault").value = chosen.fault;
  for (const name of /** @type {const} */ (["after", "arguments", "call"]))
    input(name).value = chosen[name];
  input("arguments").setCustomValidity("");
  for (const name of /** @type {const} */ (["wire", "once", "check"]))
    input(name).checked = chosen[name];
  remember(chosen);
}

/**
 * Stores the choices, and updates everything that follows from them and the code.
 * @param {Choices} chosen
 */
function remember(chosen) {
  const [group, names] = streamOf(chosen.stream);
  const menu = select("stream");
  // The menu lacks a run on two recordings, and a case that goes to a later request.
  if (names.length > 1 && ![...menu.options].some(({ value }) => value === chosen.stream)) {
    const list = find(menu, `[data-group="${group}"]`, HTMLElement);
    const label = group === "case" ? fill(words.later_case, ...names) : names.join(" + ");
    list.append(new Option(label, chosen.stream));
  }
  choices = chosen;
  updateMenus();
  keep("choices", JSON.stringify(choices));
  if (program.saved) keepChoicesOf(program.name, choices);
  const about = {
    recording: data.recordings[names[0]],
    example: fill(words.about_example, names[0]),
    case: data.cases[names[0]]?.about,
  }[group];
  const sentences = [
    about,
    !isUtf8(stream.text) && words.not_utf8,
    words[`fault_${choices.fault}`],
  ];
  find(form, "#sr-about", HTMLElement).replaceChildren(
    ...prose(sentences.filter(Boolean).join(" ")),
  );
  part("saved").textContent = program.saved ? fill(words.saved_as, program.title) : "";
  button("delete-program").hidden = !program.saved;
  button("delete-stream").hidden = !stream.saved;
  part("command").textContent = commandOf(choices);
  part("fault").hidden = part("check").hidden = group === "case";
  part("after-events").hidden = part("once").hidden = ["", "bytes"].includes(choices.fault);
  part("arguments").hidden = !choices.arguments && !READS_ARGUMENTS.test(editor.code);
  const needsCall = group === "case" && data.cases[names[0]].is_agent;
  const isCallWrong = choices.call.trim() ? !callOf(choices.call) : needsCall;
  input("call").setCustomValidity(isCallWrong ? words.bad_call : "");
  part("call").hidden = !choices.call && !needsCall && !/tool/.test(editor.code);
  part("input").hidden = !choices.input && !READS_INPUT.test(editor.code);
  find(form, ".sr-own", HTMLElement).hidden = !isTyped(choices.stream);
  shared.hidden = true;
}

function updateMenus() {
  program.updateMenu();
  stream.updateMenu();
  choices = { ...choices, snippet: program.name, stream: stream.name };
}

/** @param {string} snippet */
function chooseProgram(snippet) {
  notify(snippet === "link" ? "from_link" : null);
  choose(afterSwitchingTo(snippet, choices), openCode);
}

function run() {
  if (!form.reportValidity()) return;
  if (Math.max(editor.code.length, stream.text.length) > MAX_CHARACTERS) return notify("too_large");
  const isPaste = isTyped(choices.stream) && choices.wire && !LOOKS_AS_SENT.test(stream.text);
  notify(holdsKey(editor.code) ? "has_key" : isPaste ? "not_sse" : null);
  terminal.run(jobOf(choices, editor.code, stream.text), commandOf(choices));
  traffic.clear();
  // On a phone the output is below the editor.
  terminal.output.scrollIntoView({ block: "nearest" });
}

function tryEveryFailure() {
  if (!form.reportValidity()) return;
  if (editor.code.length > MAX_CHARACTERS) return notify("too_large");
  notify(null);
  terminal.stop();
  void probe.start(programOf(choices, editor.code));
}

/** Shows the original again. The reader's version stays on the shelf, and the stream stays. */
function reset() {
  if (!program.saved) return choose(choices);
  const { name, title } = program;
  choose({ ...choices, snippet: program.origin() }, (code) => editor.replace(code));
  showNotice(fill(words.was_reset, title), () => chooseProgram(name));
}

/**
 * @param {OpenDocument} open
 * @param {"snippet" | "stream"} choice
 */
function discard(open, choice) {
  const { saved, title } = open;
  if (!saved) return;
  const show = (/** @type {string} */ name) =>
    choose({ ...choices, [choice]: name }, open === program ? openCode : undefined);
  if (open === program) keepChoicesOf(open.name, null);
  show(open.delete());
  showNotice(fill(words.was_deleted, title), () => show(open.shelf.add(saved).slot));
  button("undo").focus();
}

async function shareLink() {
  if (!form.reportValidity()) return;
  const code = isSnippet(choices.snippet) ? undefined : editor.code;
  const text = isTyped(choices.stream) ? stream.text : undefined;
  const problem = await share(shared, { choices, code, text });
  if (problem) notify(problem);
}

/** Loads what the address holds. It never runs anything. */
async function followLink() {
  const fragment = location.hash.slice(1);
  // The rest are the page's own anchors.
  if (!fragment.includes("=")) return;
  try {
    const { choices: linked, code, text } = await readLink(fragment);
    const isStored = [
      code === undefined || keep(program.received.link, code),
      text === undefined || keep(stream.received.link, text),
    ].every(Boolean);
    choose(linked, openCode);
    notify(code === undefined ? null : "from_link");
    // From here on the store holds the state, and a reload must not undo later choices.
    if (isStored) history.replaceState(null, "", location.pathname);
  } catch {
    notify("bad_link");
  }
}

/** Shows what this tab showed before a reload or, in a new tab, what any tab showed last. */
function resume() {
  migrate();
  const stored = { ...FIRST, ...parsed(recall("choices")) };
  const names = { snippet: programs.reopen(stored.snippet), stream: streams.reopen(stored.stream) };
  const chosen = { ...stored, ...names, arguments: withQuotesClosed(stored.arguments) };
  choose(areKnown(chosen) ? chosen : FIRST, openCode);
  if (names.snippet !== stored.snippet || names.stream !== stored.stream) notify("other_tab");
  else if (choices.snippet === "link") notify("from_link");
}

form.addEventListener("input", ({ target }) => {
  const { name, value, type, checked, validity } = /** @type {HTMLInputElement} */ (target);
  if (name === "text") return edit(stream, value);
  if (name === "snippet") return chooseProgram(value);
  if (!Object.hasOwn(choices, name)) return;
  if (name === "arguments") input(name).setCustomValidity(split(value) ? "" : words.open_quote);
  if (name !== "call" && !validity.valid) return;
  const tidy = name === "after" && value ? String(Number(value)) : value;
  const chosen = { ...choices, [name]: type === "checkbox" ? checked : tidy };
  // A case brings its own failure.
  if (chosen.stream.startsWith("case=")) chosen.fault = "";
  if (["arguments", "input", "call"].includes(name)) probe.clear();
  if (target instanceof HTMLSelectElement) choose(chosen);
  else remember(chosen);
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  run();
});
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  if (!event.repeat) run();
});
// Run starts again at any time, but the second click of a double click does not mean that.
button("run").onclick = (event) => {
  if (event.detail > 1 && terminal.isBusy) event.preventDefault();
};
if (Prompt.isSupported) area("input").placeholder = words.input_later;
button("probe").onclick = tryEveryFailure;
button("reset").onclick = reset;
button("share").onclick = shareLink;
button("delete-program").onclick = () => discard(program, "snippet");
button("delete-stream").onclick = () => discard(stream, "stream");
addEventListener("hashchange", followLink);
addEventListener("storage", updateMenus);

resume();
await followLink();
form.dataset.ready = "";
