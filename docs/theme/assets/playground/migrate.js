/**
 * Moves edits from the first storage format to the shelves.
 *
 * That format has "code NAME" for the one edit of each snippet, "code link" for the edit of a
 * link's code, and "stream own". Its other entries are the same today. A tab that is still open
 * can write more of them, so this looks at every load.
 */

import { isSnippet, keepChoicesOf, ofSnippet } from "./choices.js";
import { programs, streams } from "./shelf.js";
import { everyTab, parsed } from "./store.js";

export function migrate() {
  for (const name of everyTab.names()) {
    const text = everyTab.get(name) ?? "";
    const from = /^code (.+)/.exec(name)?.[1];
    if (from) {
      const original = from === "link" ? (everyTab.get("linked code") ?? "") : undefined;
      const place = programs.add({ text, from, original });
      if (isSnippet(from)) keepChoicesOf(place.slot, ofSnippet(from));
      moved(name, place, "snippet", from);
    } else if (name === "stream own") {
      moved(name, streams.add({ text }), "stream", "own");
    }
  }
}

/**
 * @param {string} name of the old entry
 * @param {{slot: string, isStored: boolean}} place where its text is now
 * @param {"snippet" | "stream"} choice
 * @param {string} value that this choice had while the reader worked on the text
 */
function moved(name, { slot, isStored }, choice, value) {
  const choices = parsed(everyTab.get("choices"));
  if (choices[choice] === value)
    everyTab.set("choices", JSON.stringify({ ...choices, [choice]: slot }));
  // In a full storage the old entry is still the only copy.
  if (isStored) everyTab.remove(name);
}
