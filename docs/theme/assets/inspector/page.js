/**
 * Connects the inspector's form to its checker and its result.
 *
 * The box and the result show one entry at a time. A sample or a file never takes the place of a
 * text that the reader pasted: that text stays in the list, until the reader clears it.
 */

import { fill, find, prose } from "../dom.js";
import { check } from "./checker.js";
import { Entry } from "./entry.js";
import { Input } from "./input.js";
import { pack, recall, remember } from "./keepsake.js";
import { drawList } from "./list.js";
import { data, root, words } from "./parts.js";
import { report } from "./result.js";

const TYPING_PAUSE = 120;

const box = find(root, "textarea", HTMLTextAreaElement);
const picker = find(root, "select", HTMLSelectElement);
const chooser = find(root, "[type=file]", HTMLInputElement);
const wire = find(root, "[type=checkbox]", HTMLInputElement);
const result = find(root, ".sr-result", HTMLElement);
const [status, held, problem] = ["status", "held", "problem"].map((part) =>
  find(root, `[data-part="${part}"]`, HTMLElement),
);

const input = new Input(box, edited);

let current = new Entry("own", "", "");
/** The reader's files and texts. @type {Entry[]} */
let entries = [];
/** What the box held before the samples that the reader is looking at. */
let beforeSamples = current;
/**
 * Files that were opened together. Once all are judged, the first that is not complete is shown.
 * @type {Entry[]}
 */
let opened = [];
/** Whether to scroll to the next verdict, which a phone shows below the fold. */
let reveals = true;

/** @param {Entry} entry */
function show(entry) {
  if (current.origin !== "sample") beforeSamples = current;
  [current, opened, reveals] = [entry, [], true];
  entries = entries.filter(({ isBlank }) => !isBlank);
  if (entry.result === "unchecked") judge(entry);
  wire.checked = entry.wire;
  fillBox();
  result.replaceChildren();
  draw();
}

function fillBox() {
  input.set(current.hidden ? "" : current.text);
}

function describeBox() {
  const shown = current.hidden ?? (input.showsPart && "part");
  held.hidden = !shown;
  held.textContent = shown ? fill(words[`shows_${shown}`], input.firstLine) : "";
}

function draw() {
  const view = current.answer?.view;
  const isWaiting = current.result === "waiting" && (entries.includes(current) || !current.isBlank);
  nameSample();
  describeBox();
  drawList(entries, current);
  result.ariaBusy = String(isWaiting || opened.length > 0);
  delete result.dataset.verdict;
  // While the reader types in a short text, the last report stays in place.
  if (result.ariaBusy === "true" && (input.showsPart || !result.firstChild))
    result.replaceChildren(words.checking);
  if (current.result === "unchecked") result.replaceChildren(...prose(words.failed));
  if (!view) return;
  result.replaceChildren(...report(view, !current.hidden));
  result.dataset.verdict = view.verdict;
  status.textContent = result.firstChild?.textContent ?? "";
  if (reveals) result.firstElementChild?.scrollIntoView({ block: "nearest" });
  reveals = false;
}

/** The address names a sample only while that sample is what the box holds. */
function nameSample() {
  const choice = current.origin === "sample" ? current.name : "";
  picker.value = choice;
  if (!choice && sampleInAddress())
    history.replaceState(null, "", location.pathname + location.search);
}

/**
 * Drops the entry's result, and any check of it that is under way, and starts a new one.
 * @param {Entry} entry
 */
function judge(entry, pause = 0) {
  entry.cancel();
  entry.result = "waiting";
  const timer = setTimeout(() => {
    entry.cancel = check(entry.capture, entry.wire, (answer) => judged(entry, answer));
  }, pause);
  entry.cancel = () => clearTimeout(timer);
}

/**
 * @param {Entry} entry
 * @param {import("./entry.js").Answer | null} answer
 */
function judged(entry, answer) {
  const { hidden } = entry;
  entry.take(answer);
  if (entries.includes(entry)) void pack(entry);
  if (opened.length && opened.every(({ result }) => result !== "waiting"))
    return show(opened.find(({ answer }) => answer?.view.verdict !== "complete") ?? opened[0]);
  if (entry !== current) return drawList(entries, current);
  if (entry.hidden !== hidden) fillBox();
  draw();
}

/** A newer input does not wait for an older one. That is checked if the reader goes back to it. */
function cancelChecks() {
  for (const entry of entries.filter(({ result }) => result === "waiting")) {
    entry.cancel();
    entry.result = "unchecked";
  }
}

/** The box has changed. */
function edited(isPaste = true) {
  if (current.origin !== "own" || current.hidden) current = new Entry("own", "", "", wire.checked);
  if (!entries.includes(current)) entries.push(current);
  current.capture = current.text = input.text;
  [current.packed, current.wire, opened] = [null, wire.checked, []];
  reveals ||= isPaste;
  problem.textContent = "";
  cancelChecks();
  judge(current, TYPING_PAUSE);
  draw();
}

/**
 * @param {File[]} files
 * @param {string[]} problems
 */
async function open(files, problems = []) {
  const read = [];
  for (const file of files) {
    try {
      // One byte past the limit is enough for the checker to refuse it.
      const bytes = new Uint8Array(await file.slice(0, data.max_bytes + 1).arrayBuffer());
      read.push(new Entry("file", file.name, bytes, wire.checked));
    } catch {
      problems.push(`${file.name}: ${words.not_opened}`);
    }
  }
  problem.textContent = problems.join("\n");
  if (!read.length) return;
  cancelChecks();
  entries = [...entries.filter(({ origin }) => origin === "own"), ...read];
  for (const entry of read) judge(entry);
  show(new Entry("own", "", "", wire.checked));
  opened = read;
  draw();
}

function sampleInAddress() {
  const choice = location.hash.slice(1);
  if (!Object.hasOwn(data.samples, choice)) return null;
  const { text, view } = data.samples[choice];
  return Object.assign(new Entry("sample", choice, text), { result: { view } });
}

/** Shows the sample that the address names. Where it names none, as after Back, the sample goes. */
function followAddress() {
  const sample = sampleInAddress();
  if (sample) show(sample);
  else if (current.origin === "sample" && entries.includes(beforeSamples)) show(beforeSamples);
}

function clear() {
  cancelChecks();
  entries = entries.filter((entry) => entry !== current && entry.origin === "own");
  problem.textContent = "";
  show(new Entry("own", "", ""));
  box.focus();
}

function switchReading() {
  const isFile = current.origin === "file" || opened.length > 0;
  current.wire = wire.checked;
  for (const entry of isFile ? entries.filter(({ origin }) => origin === "file") : [current]) {
    entry.wire = wire.checked;
    if (!entry.isBlank) judge(entry);
  }
  draw();
}

/** Starts the download, and has Python load the checker before the reader's first paste. */
function startChecker() {
  check(data.samples["recording=text"].text, false, () => {});
  // On a second try. Any other unchecked input waits until the reader goes back to it.
  if (current.result === "unchecked") show(current);
}

async function restore() {
  const saved = await recall();
  entries.unshift(...saved.entries);
  for (const entry of saved.entries) judge(entry);
  if (saved.isLost) problem.textContent = words.not_kept;
  addEventListener("pagehide", () => remember(entries, current));
  beforeSamples = saved.current ?? saved.entries[0] ?? current;
  // The reader may have pasted or opened something in the meantime, even before this script ran.
  if (!current.isBlank || opened.length) return drawList(entries, current);
  if (box.value && box.value !== beforeSamples.text) return edited();
  current = beforeSamples;
  show(sampleInAddress() ?? current);
  reveals = false;
}

document.addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  root.classList.add("sr-dropping");
});
document.addEventListener("dragleave", () => root.classList.remove("sr-dropping"));
document.addEventListener("drop", (event) => {
  root.classList.remove("sr-dropping");
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  const items = [...event.dataTransfer.items].filter(({ kind }) => kind === "file");
  const isFolder = items.map((item) => item.webkitGetAsEntry()?.isDirectory);
  const all = [...event.dataTransfer.files];
  void open(
    all.filter((_, at) => !isFolder[at]),
    all.filter((_, at) => isFolder[at]).map(({ name }) => `${name}: ${words.is_folder}`),
  );
});
chooser.onchange = () => open([...(chooser.files ?? [])]).then(() => (chooser.value = ""));
picker.onchange = () => {
  // A new address, so that Back leads to what the box holds now.
  history.pushState(null, "", `#${picker.value}`);
  followAddress();
};
wire.onchange = switchReading;

/** What each button does, by its `data-action`. @type {Record<string, (button: any) => void>} */
const ACTIONS = {
  open: () => chooser.click(),
  clear,
  retry: startChecker,
  show: ({ value }) => show(entries[value]),
  "go-to-line"({ value }) {
    input.select(Number(value));
    describeBox();
  },
  "switch-reading"() {
    wire.focus({ preventScroll: true });
    wire.click();
  },
  async "run-sdk"({ nextElementSibling: problem }) {
    const { answer, capture, wire } = current;
    // Only the answer says whether the input has requests, which must be taken out.
    if (!answer) return;
    problem.textContent = await import("../playground/hand-over.js").then(
      ({ handOver }) => handOver(data.playground, answer.kept ?? capture, wire),
      () => data.playground.not_saved,
    );
  },
};
root.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("button");
  if (button) ACTIONS[button.dataset.action ?? ""]?.(button);
});
addEventListener("hashchange", followAddress);

startChecker();
void restore();
