/** The program or the stream that this tab has open, and the menu that it is chosen from. */

import { fill, find } from "../dom.js";
import { isSlot, numberOf } from "./shelf.js";
import { holdsKey, keep, MAX_CHARACTERS, recall } from "./store.js";
import { data, words } from "../run/terminal.js";

/** @typedef {import("./shelf.js").Saved} Saved */

export class OpenDocument {
  /** A slot, or the name of an original. */
  name = "";
  /** Null while the text is an original, or the starter in a free slot. @type {Saved | null} */
  saved = null;
  text = "";

  /**
   * @param {"program" | "stream"} kind
   * @param {import("./shelf.js").Shelf} shelf
   * @param {HTMLSelectElement} menu
   * @param {Record<string, string>} received for each original that comes from outside the site,
   *   such as "link", its name in the store
   */
  constructor(kind, shelf, menu, received) {
    this.kind = kind;
    this.shelf = shelf;
    this.menu = menu;
    this.received = received;
  }

  /** What the menu calls it, without its origin. */
  get title() {
    return fill(words[`own_${this.kind}`], numberOf(this.name));
  }

  /** @param {string} name */
  open(name) {
    this.name = name;
    this.saved = this.shelf.open(name);
    this.text = this.saved?.text ?? this.#original(name);
  }

  /**
   * @param {string} text
   * @returns {string | null} the key of what the reader must be told
   */
  edit(text) {
    const before = this.name;
    const from = isSlot(before) ? undefined : before;
    const original = from === "link" ? this.text : undefined;
    const hadSlot = Boolean(this.saved);
    this.saved = { ...(this.saved ?? { text, from, original }), text };
    this.text = text;
    const { slot, isStored } = this.shelf.save(before, this.saved);
    this.name = slot;
    if (text.length > MAX_CHARACTERS) return "too_large";
    if (!isStored) return "not_saved";
    if (holdsKey(text)) return "has_key";
    return hadSlot && slot !== before ? "other_tab" : null;
  }

  /** Readies what the saved text began as, and returns the name to open it by. */
  origin() {
    const { from = "", original } = this.saved ?? {};
    if (original !== undefined) keep(this.received[from], original);
    const isOffered = [...this.menu.options].some(({ value }) => value === from);
    return isOffered ? from : this.shelf.freeSlot();
  }

  /** Returns the name of what to open in its place. */
  delete() {
    this.shelf.remove(this.name);
    const origin = this.origin();
    this.saved = null;
    return origin;
  }

  /** Lists the shelf, which another tab may have changed, and shows what is open. */
  updateMenu() {
    const own = this.shelf.list().map(([slot, { from }]) => {
      const origin = from && Object.hasOwn(this.received, from) ? words[`origin_${from}`] : from;
      const title = fill(words[`own_${this.kind}`], numberOf(slot));
      return new Option(origin ? `${title} (${origin})` : title, slot);
    });
    const fresh = new Option(words[`new_${this.kind}`], this.shelf.freeSlot());
    // Another tab may have filled the free slot that this one shows.
    if (isSlot(this.name) && !this.saved) this.name = fresh.value;
    find(this.menu, "[data-own]", HTMLElement).replaceChildren(...own, fresh);
    for (const [name, stored] of Object.entries(this.received)) {
      const option = find(this.menu, `[value="${name}"]`, HTMLOptionElement);
      option.hidden = option.disabled = recall(stored) === null;
    }
    this.menu.value = this.name;
  }

  /** @param {string} name */
  #original(name) {
    if (isSlot(name)) return data.starters[this.kind];
    if (Object.hasOwn(this.received, name)) return recall(this.received[name]) ?? "";
    return data.snippets[name] ?? "";
  }
}
