/** Takes the inspector's stream to the playground. The inspector loads this on the click. */

import { fill } from "../dom.js";
import { textOf } from "./bytes.js";
import { holdsKey, keep, MAX_BYTES, MAX_CHARACTERS } from "./store.js";

/** @type {Record<string, string>} */
const UTF_16 = { "255,254": "utf-16le", "254,255": "utf-16be" };

/**
 * The stream goes through the browser's storage, since an address would stay in its history.
 * @param {{url: string, too_large: string, not_saved: string}} offer from `hand_over` in views.py
 * @param {string | Uint8Array} capture a paste, or a file's bytes
 * @param {boolean} wire whether it is a response exactly as it was sent
 * @returns {string | null} why the playground was not opened
 */
export function handOver(offer, capture, wire) {
  const tooLarge = fill(offer.too_large, MAX_CHARACTERS);
  if (capture.length > MAX_BYTES) return tooLarge;
  const text = typeof capture === "string" ? capture : fileAsText(capture, wire);
  if (text.length > MAX_CHARACTERS) return tooLarge;
  if (!keep("stream inspector", text)) return offer.not_saved;
  location.assign(`${offer.url}#stream=inspector${wire ? "" : "&mend=1"}`);
  return null;
}

/**
 * @param {Uint8Array} bytes
 * @param {boolean} wire
 */
function fileAsText(bytes, wire) {
  const encoding = UTF_16[bytes.subarray(0, 2).join()];
  const decoded = encoding && new TextDecoder(encoding).decode(bytes);
  // PowerShell saves `curl -v` as UTF-16, where the store would not find the key to remove it.
  return decoded && (!wire || holdsKey(decoded)) ? decoded : textOf(bytes);
}
