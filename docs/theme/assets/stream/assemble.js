// Builds a message from its events, by the merge rules of the reference. It judges nothing.

import { dict, get, has, isDict } from "./builtins.js";
import { parseObject } from "./jsontext.js";

/** @import { Json } from "./builtins.js" */
/** @import { BlockSpec, DeltaSpec } from "./schema.js" */

const NOT_COPIED = ["type", "delta", "usage"];

/**
 * @param {unknown} value
 * @returns {Json}
 */
export const asDict = (value) => (isDict(value) ? value : {});

/** @param {unknown} value */
export function typeOf(value) {
  const kind = asDict(value).type;
  return typeof kind === "string" ? kind : "";
}

export class Block {
  deltas = 0;
  stopped = false;
  #replaced = dict({});
  /** @type {Map<string, {how: string, target: string, pieces: any[]}>} */
  #pieces = new Map();

  /**
   * @param {number} index
   * @param {Json} start
   * @param {number} line
   */
  constructor(index, start, line) {
    this.index = index;
    this.start = start;
    this.type = typeOf(start);
    this.line = line;
  }

  /**
   * @param {Json} delta
   * @param {DeltaSpec} entry
   */
  merge(delta, entry) {
    const how = entry.merge;
    for (const [source, target] of Object.entries(entry.into)) {
      const piece = get(delta, source);
      if (how === "replace") {
        if (has(delta, source)) this.#replaced[target] = piece;
      } else if (how === "add" ? isDict(piece) : typeof piece === "string") {
        const key = `${how} ${target}`;
        if (!this.#pieces.has(key)) this.#pieces.set(key, { how, target, pieces: [] });
        this.#pieces.get(key)?.pieces.push(piece);
      }
    }
  }

  /**
   * Everything that has been merged in this way.
   * @param {string} how
   */
  pieces(how) {
    return [...this.#pieces.values()].flatMap((merged) =>
      merged.how === how ? merged.pieces : [],
    );
  }

  /**
   * The block so far. Input that does not parse stands as text under `partial_json`.
   * @returns {Json}
   */
  value(parseInput = true) {
    const block = dict({ ...this.start, ...this.#replaced });
    for (const { how, target, pieces } of this.#pieces.values()) {
      const before = block[target];
      if (how === "add") {
        block[target] = [...(Array.isArray(before) ? before : []), ...pieces];
        continue;
      }
      const joined = pieces.join("");
      if (how === "append") {
        block[target] = (typeof before === "string" ? before : "") + joined;
        continue;
      }
      const parsed = parseInput ? parseObject(joined, this.line) : null;
      if (parsed) {
        block[target] = parsed;
      } else if (joined || !(this.stopped || Object.keys(asDict(before)).length)) {
        delete block[target];
        block.partial_json = joined;
      }
    }
    return { ...block };
  }
}

export class Message {
  /** @type {Json} */
  fields = {};
  /** @type {Json} */
  firstUsage = {};
  /** @type {Json} */
  #usage = {};
  /** Until a `message_delta` gives the count, the usage holds only that of the first tokens. */
  hasOutputCount = false;
  /** @type {Set<Block>} */
  #blocks = new Set();

  /**
   * @param {Json} start
   * @param {number} line
   */
  constructor(start, line) {
    this.line = line;
    this.begin(start);
    for (const given of Array.isArray(start.content) ? start.content : []) {
      const block = new Block(this.#blocks.size, asDict(given), line);
      block.stopped = true;
      this.#blocks.add(block);
    }
  }

  get blocks() {
    return [...this.#blocks];
  }

  get blockCount() {
    return this.#blocks.size;
  }

  /** @param {Json} start */
  begin(start) {
    this.firstUsage = asDict(start.usage);
    this.fields = dict(start);
    this.#usage = dict(this.firstUsage);
  }

  /**
   * @param {Block} block
   * @param {BlockSpec} entry
   */
  add(block, entry) {
    this.#blocks.add(block);
    if (Array.isArray(this.fields.incomplete_content)) this.fields.incomplete_content = [];
    for (const [name, path] of Object.entries(entry.sets)) {
      /** @type {unknown} */
      let value = block.start;
      for (const key of path.split(".")) value = get(asDict(value), key) ?? null;
      if (value !== null) this.fields[name] = value;
    }
  }

  /**
   * @param {Block} block
   * @param {BlockSpec} entry
   */
  dropIncomplete(block, entry) {
    this.#blocks.delete(block);
    const value = { partial_json: "", ...block.value(false) };
    const keeps = Object.entries(entry.incomplete_keeps);
    const item = dict({ type: `incomplete_${block.type}` });
    for (const [name, source] of keeps) if (has(value, source)) item[name] = get(value, source);
    this.fields.incomplete_content = keeps.length ? [{ ...item }] : [];
  }

  /**
   * Lays a `message_delta` over the message. A null never erases a value.
   * @param {Json} event
   * @param {Json} known
   */
  update(event, known) {
    const beside = Object.entries(event).filter(([k]) => has(known, k) && !NOT_COPIED.includes(k));
    const changes = { ...asDict(event.delta), ...Object.fromEntries(beside) };
    for (const [name, value] of Object.entries(changes)) {
      if (value !== null || !has(this.fields, name)) this.fields[name] = value;
    }
    for (const [name, count] of Object.entries(asDict(event.usage))) {
      if (count !== null) this.#usage[name] = count;
    }
    this.hasOutputCount ||= (asDict(event.usage).output_tokens ?? null) !== null;
    this.fields.usage = this.#usage;
  }

  /** The message so far. Later events do not change it. */
  value() {
    /** @type {Json} */
    const message = { ...this.fields, content: this.blocks.map((block) => block.value()) };
    if (message.usage === this.#usage) message.usage = { ...this.#usage };
    return message;
  }
}
