/**
 * The reader's own programs, and their own streams.
 *
 * A snippet, a link's code and a handed-over stream are originals, which no edit changes: the first
 * edit puts a copy on a shelf, in a slot of its own. Nothing but editing or deleting that copy
 * changes the slot. If two tabs come to differ about a slot, one of them moves to a new slot.
 */

import { everyTab, parsed, thisTab } from "./store.js";

/**
 * @typedef {object} Saved
 * @property {string} text
 * @property {string} [from] the name of the original that it began as
 * @property {string} [original] that original's text, if it came from a link
 */

const SLOT = /^own(?:-(\d+))?$/;

/** @param {string} name "own", "own-2" and so on are slots. Any other name is an original's. */
export function isSlot(name) {
  return SLOT.test(name);
}

/** @param {string} slot */
export function numberOf(slot) {
  return Number(SLOT.exec(slot)?.[1] ?? 1);
}

export class Shelf {
  #kind;

  /** @param {"programs" | "streams"} kind */
  constructor(kind) {
    this.#kind = kind;
  }

  /** @returns {[string, Saved][]} */
  list() {
    return everyTab
      .names()
      .filter((name) => name.startsWith(this.#key("")))
      .map((name) => name.slice(this.#key("").length))
      .sort((one, other) => numberOf(one) - numberOf(other))
      .map((slot) => [slot, savedIn(everyTab.get(this.#key(slot)))]);
  }

  freeSlot() {
    for (let number = 1; ; number++) {
      const slot = number === 1 ? "own" : `own-${number}`;
      if (everyTab.get(this.#key(slot)) === null) return slot;
    }
  }

  /**
   * Makes a slot the one that this tab shows.
   * @param {string} name of a slot or an original
   * @returns {Saved | null} null for an original or a free slot
   */
  open(name) {
    const stored = isSlot(name) ? everyTab.get(this.#key(name)) : null;
    if (stored === null) thisTab.remove(this.#kind);
    else thisTab.set(this.#kind, stored);
    return stored === null ? null : savedIn(stored);
  }

  /**
   * After a reload, finds what this tab showed, even if another tab has since changed its slot.
   * @param {string} name of what the tab had open
   */
  reopen(name) {
    const shown = thisTab.get(this.#kind);
    return shown === null || this.#isAsShown(name) ? name : this.add(savedIn(shown)).slot;
  }

  /**
   * Saves an edit, in another slot if `name` is an original or another tab has changed it.
   * @param {string} name of what this tab has open
   * @param {Saved} saved
   */
  save(name, saved) {
    const result = this.#isAsShown(name) ? this.#put(name, saved) : this.add(saved);
    this.open(result.slot);
    return result;
  }

  /**
   * Overwrites nothing, and makes no second copy of what is there already.
   * @param {Saved} saved
   */
  add(saved) {
    const same = this.list().find(([, other]) => JSON.stringify(other) === JSON.stringify(saved));
    return this.#put(same?.[0] ?? this.freeSlot(), saved);
  }

  /** @param {string} slot that this tab has open. Another tab's version of it stays. */
  remove(slot) {
    if (this.#isAsShown(slot)) everyTab.remove(this.#key(slot));
  }

  /**
   * @param {string} slot
   * @param {Saved} saved
   */
  #put(slot, saved) {
    return { slot, isStored: everyTab.set(this.#key(slot), JSON.stringify(saved)) };
  }

  /** @param {string} name */
  #isAsShown(name) {
    return isSlot(name) && everyTab.get(this.#key(name)) === thisTab.get(this.#kind);
  }

  /** @param {string} slot */
  #key(slot) {
    return `${this.#kind} ${slot}`;
  }
}

/**
 * @param {string | null} stored
 * @returns {Saved}
 */
function savedIn(stored) {
  return { text: "", ...parsed(stored) };
}

export const programs = new Shelf("programs");
export const streams = new Shelf("streams");
