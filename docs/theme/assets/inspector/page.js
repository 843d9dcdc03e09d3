/** Connects the inspector's form to its worker and its result. */

import { MAX_BYTES } from "../capture/archive.js";
import { embedded, fill, find } from "../dom.js";
import { Input } from "./input.js";
import { unpack } from "./keepsake.js";
import { ResultView } from "./result.js";

const TYPING_PAUSE = 120;
// A change of more characters than this, with no pause, was not typed.
const TYPED_AT_ONCE = 20;
// Both languages share it. Several sites can share one origin, as they do on GitHub Pages.
const STORAGE_KEY = `streamref ${new URL("../../..", import.meta.url).pathname} inspector`;

const root = find(document, ".sr-inspector", HTMLElement);
/** @type {import("./result.js").PageData} */
const data = embedded(root);
const box = find(root, "textarea", HTMLTextAreaElement);
const picker = find(root, "select", HTMLSelectElement);
const chooser = find(root, "[type=file]", HTMLInputElement);
const wire = find(root, "[type=checkbox]", HTMLInputElement);
const result = find(root, ".sr-result", HTMLElement);
const status = find(root, '[data-part="status"]', HTMLElement);
const held = find(root, '[data-part="held"]', HTMLElement);

const input = new Input(box);
const view = new ResultView(data, {
  goToLine(line) {
    input.select(line);
    describeBox();
  },
  readAsPaste() {
    wire.checked = false;
    wire.focus({ preventScroll: true });
    inspect();
  },
  async runSdk(offer) {
    const { handOver } = await import("../playground/hand-over.js");
    return handOver(offer, input.capture, wire.checked);
  },
});

/** @type {Worker | null} */
let worker = null;
let timer = 0;
let checkedLength = 0;
/**
 * The input as the worker packed it, if it is a file or is large.
 * @type {string | null}
 */
let packed = null;

function describeBox() {
  held.hidden = input.shown === "all";
  held.textContent = held.hidden ? "" : fill(data.words[`shows_${input.shown}`], input.firstLine);
}

/** Drops the result, and any check that is under way. */
function reset() {
  clearTimeout(timer);
  if (result.ariaBusy === "true") {
    worker?.terminate();
    worker = null;
  }
  delete result.dataset.verdict;
  packed = null;
  describeBox();
}

/** @param {boolean} reveal Scrolls to the verdict, which a phone shows below the fold. */
function inspect(reveal = true) {
  reset();
  result.ariaBusy = "true";
  if (input.shown !== "all") result.replaceChildren(data.words.checking);
  timer = setTimeout(() => {
    input.hideIfArchive();
    describeBox();
    checkedLength = input.text.length;
    worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onmessage = (event) => {
      packed = event.data.packed;
      show(event.data.report, reveal);
    };
    worker.onerror = () => result.replaceChildren(data.words.failed);
    const packs = !input.isPlain && input.shown !== "oversized";
    worker.postMessage({ capture: input.capture, wire: wire.checked, spec: data.spec, packs });
  }, TYPING_PAUSE);
}

/**
 * @param {import("./worker.js").View} report
 * @param {boolean} reveal
 */
function show(report, reveal) {
  result.replaceChildren(...view.render(report, !input.isHidden));
  result.dataset.verdict = report.verdict;
  result.ariaBusy = "false";
  status.textContent = result.firstChild?.textContent ?? "";
  if (reveal) result.firstElementChild?.scrollIntoView({ block: "nearest" });
}

/** The input outlives a language switch and a visit to another page, but not the tab. */
function remember() {
  input.hideIfArchive();
  const state = { wire: wire.checked, sample: picker.value };
  const content = packed ? { packed } : input.isHidden ? { isLost: true } : { text: input.text };
  try {
    // This stays if the content is too large to replace it.
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ isLost: true }));
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ ...state, ...content }));
  } catch {
    // Storage is turned off or full. The check works all the same.
  }
}

function recall() {
  try {
    return JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "{}");
  } catch {
    return {};
  }
}

async function restore() {
  const saved = recall();
  const kept = saved.packed ? await unpack(saved.packed) : saved.text;
  // The reader may have pasted or opened something in the meantime, even before this script ran.
  if (result.ariaBusy !== null || pick(location.hash.slice(1))) return;
  if (box.value || kept) {
    const isKept = !box.value || box.value === kept;
    input.set(box.value || kept, isKept && Boolean(saved.sample));
    if (isKept) wire.checked = Boolean(saved.wire);
    inspect(false);
  } else if (saved.isLost) {
    held.hidden = false;
    held.textContent = data.words.not_kept;
  }
}

/** The address names a sample only while that sample is what the box holds. */
function nameSample(choice = "") {
  picker.value = choice;
  // Safari limits how often a page may change its address.
  if (location.hash.slice(1) === choice) return;
  history.replaceState(null, "", location.pathname + location.search + (choice && `#${choice}`));
}

/** @param {File | undefined} file */
async function open(file) {
  if (!file) return;
  try {
    // One byte past the limit is enough for the worker to refuse it.
    input.set(new Uint8Array(await file.slice(0, MAX_BYTES + 1).arrayBuffer()));
  } catch {
    return result.replaceChildren(data.words.failed);
  }
  nameSample();
  inspect();
}

/** @param {string} choice such as "recording=text" */
function pick(choice) {
  const [group, name] = choice.split("=");
  if (!(Object.hasOwn(data.samples, group) && Object.hasOwn(data.samples[group], name)))
    return false;
  input.set(data.samples[group][name], true);
  wire.checked = false;
  nameSample(choice);
  inspect();
  return true;
}

function clear() {
  input.set("");
  wire.checked = false;
  nameSample();
  reset();
  checkedLength = 0;
  result.replaceChildren();
  result.ariaBusy = "false";
  box.focus();
}

/**
 * @param {Event} event
 * @param {string | null | undefined} text
 */
function insertIfLarge(event, text) {
  if (!Input.isLarge(text ?? "")) return;
  event.preventDefault();
  input.insert(text ?? "");
  nameSample();
  inspect();
}

/**
 * The browser would copy only the part of a large text that the box shows.
 * @param {ClipboardEvent} event
 */
function copyWhole(event) {
  if (!input.isWholeSelected) return false;
  event.preventDefault();
  event.clipboardData?.setData("text/plain", input.text);
  return true;
}

box.addEventListener("paste", (event) =>
  insertIfLarge(event, event.clipboardData?.getData("text")),
);
box.addEventListener("copy", copyWhole);
box.addEventListener("cut", (event) => {
  if (!copyWhole(event)) return;
  // Only this command deletes in a way that can be undone. It sends no `beforeinput`.
  input.beforeEdit();
  document.execCommand("delete");
});
box.addEventListener("beforeinput", (event) => {
  input.beforeEdit(event.inputType);
  insertIfLarge(event, event.data);
});
box.addEventListener("input", (event) => {
  const type = event instanceof InputEvent ? event.inputType : "";
  const isPaste = type === "insertFromPaste";
  input.afterEdit(type);
  nameSample();
  inspect(isPaste || Math.abs(input.text.length - checkedLength) > TYPED_AT_ONCE);
});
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
  open(event.dataTransfer.files[0]);
});
chooser.onchange = () => open(chooser.files?.[0]).then(() => (chooser.value = ""));
picker.onchange = () => pick(picker.value);
wire.onchange = () => input.capture.length && inspect();
find(root, '[data-action="open"]', HTMLElement).onclick = () => chooser.click();
find(root, '[data-action="clear"]', HTMLElement).onclick = clear;
addEventListener("pagehide", remember);
addEventListener("hashchange", () => pick(location.hash.slice(1)));

restore();
