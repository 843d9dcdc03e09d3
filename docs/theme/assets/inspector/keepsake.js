/**
 * Keeps the reader's inputs in the tab's storage, while they visit another page or language.
 *
 * That storage takes about 5 MB of text. Events repeat themselves, so even a very large stream
 * fits once it is compressed. A HAR file or a cassette is kept only without its requests.
 */

import { Entry } from "./entry.js";
import { Input } from "./input.js";

// Both languages share it. Several sites can share one origin, as they do on GitHub Pages.
const STORAGE_KEY = `streamref ${new URL("../../..", import.meta.url).pathname} inspector`;
const MAX_STORED = 4_000_000;
// A text that has this may hold keys, so it is not kept before Python has seen what it is.
const MAY_HOLD_REQUESTS = /"log"\s*:\s*\{|interactions"?\s*:/;

/**
 * Compresses a judged file or large text now, since a page that is being left cannot wait.
 * @param {Entry} entry
 */
export async function pack(entry) {
  const { answer, capture, hidden } = entry;
  const kept = hidden === "archive" ? answer?.kept : capture;
  const isPlain = !hidden && typeof capture === "string" && !Input.isLarge(capture);
  if (!answer || !kept || isPlain || hidden === "oversized") return;
  const packed = await through(kept, new CompressionStream("gzip"));
  if (packed.length > MAX_STORED || entry.capture !== capture) return;
  entry.packed = btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(""));
}

/**
 * @param {Entry[]} entries
 * @param {Entry} current
 */
export function remember(entries, current) {
  let room = MAX_STORED;
  // A file can be opened again, so the reader's own texts get the room first.
  const ownFirst = entries.toSorted(
    (a, b) => Number(a.origin !== "own") - Number(b.origin !== "own"),
  );
  const saved = ownFirst.map((entry) => {
    const { name, wire, packed } = entry;
    const text = textToKeep(entry);
    const size = (packed ?? text)?.length ?? Infinity;
    if (size > room) return { isLost: true };
    room -= size;
    return { name, wire, isCurrent: entry === current, ...(packed ? { packed } : { text }) };
  });
  try {
    // This stays if the storage has no room for the rest.
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify([{ isLost: true }]));
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(saved));
  } catch {
    // Storage is turned off or full. The check works all the same.
  }
}

/** @param {Entry} entry */
function textToKeep({ text, hidden, answer }) {
  if (hidden) return answer?.kept;
  return answer || !MAY_HOLD_REQUESTS.test(text) ? text : null;
}

/** @returns {Promise<{entries: Entry[], current?: Entry, isLost?: boolean}>} */
export async function recall() {
  const entries = [];
  let current, isLost;
  try {
    for (const saved of [JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "[]")].flat()) {
      const { name = "", wire, packed, text } = saved;
      isLost ||= saved.isLost;
      if (!(packed || text)) continue;
      const entry = new Entry(name ? "file" : "own", name, text ?? (await unpack(packed)), wire);
      entries.push(Object.assign(entry, { packed }));
      if (saved.isCurrent) current = entry;
    }
  } catch {
    // Storage is turned off, or holds something else.
  }
  return { entries, current, isLost };
}

/** @param {string} packed */
function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  return through(bytes, new DecompressionStream("gzip"));
}

/**
 * @param {import("./entry.js").Capture} capture
 * @param {CompressionStream | DecompressionStream} filter
 */
async function through(capture, filter) {
  const filtered = new Blob([capture]).stream().pipeThrough(filter);
  return new Uint8Array(await new Response(filtered).arrayBuffer());
}
