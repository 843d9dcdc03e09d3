/** The browser's storage, which both languages share. It never holds an API key. */

import { FOLDER } from "../run/download.js";

export const MAX_CHARACTERS = 1_000_000;
// UTF-8 and UTF-16 spend at most three bytes on what a string counts as one character.
export const MAX_BYTES = 3 * MAX_CHARACTERS;

// Several sites can share one origin, as they do on GitHub Pages.
const PREFIX = `streamref ${FOLDER.pathname} `;
const KEY = /sk-ant-[\w-]{16,}/g;

/** @param {string} text */
export function holdsKey(text) {
  return text.search(KEY) >= 0;
}

class Store {
  #area;
  /** What the browser refused to store. It lasts as long as the page. @type {Map<string, string>} */
  #unsaved = new Map();

  /** @param {"localStorage" | "sessionStorage"} area even reading it throws where storage is off */
  constructor(area) {
    this.#area = area;
  }

  names() {
    const stored = this.#attempt((area) => Object.keys(area)) ?? [];
    const own = stored.filter((key) => key.startsWith(PREFIX));
    return [...new Set([...own.map((key) => key.slice(PREFIX.length)), ...this.#unsaved.keys()])];
  }

  /** @param {string} name */
  get(name) {
    return this.#unsaved.get(name) ?? this.#attempt((area) => area.getItem(PREFIX + name));
  }

  /**
   * @param {string} name
   * @param {string} text
   * @returns {boolean} whether it will outlast the page
   */
  set(name, text) {
    const clean = text.replace(KEY, "sk-ant-REMOVED");
    this.#unsaved.set(name, clean);
    this.#attempt((area) => {
      area.setItem(PREFIX + name, clean);
      this.#unsaved.delete(name);
    });
    return !this.#unsaved.has(name);
  }

  /** @param {string} name */
  remove(name) {
    this.#unsaved.delete(name);
    this.#attempt((area) => area.removeItem(PREFIX + name));
  }

  /**
   * @template T
   * @param {(area: Storage) => T} action
   */
  #attempt(action) {
    try {
      return action(globalThis[this.#area]);
    } catch {
      return null;
    }
  }
}

export const everyTab = new Store("localStorage");
export const thisTab = new Store("sessionStorage");

/**
 * For what each tab has one of, such as its choices. A new tab starts with the newest value, and
 * from then on no other tab changes it.
 * @param {string} name
 */
export function recall(name) {
  const newest = thisTab.get(name) === null ? everyTab.get(name) : null;
  if (newest !== null) thisTab.set(name, newest);
  return thisTab.get(name);
}

/**
 * @param {string} name
 * @param {string} text
 * @returns {boolean} whether `recall` will find it after a reload
 */
export function keep(name, text) {
  everyTab.set(name, text);
  return thisTab.set(name, text);
}

/**
 * @param {string | null} text
 * @returns {any} an empty object if the text is missing or damaged
 */
export function parsed(text) {
  try {
    return Object(JSON.parse(text ?? ""));
  } catch {
    return {};
  }
}
