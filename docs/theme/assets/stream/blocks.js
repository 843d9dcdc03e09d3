// Judges the indexes and the order of one message's block events, and merges its deltas.
//
// A block that is at fault or partly hidden is "doubted", and is not judged further: one fault
// would otherwise be reported again at each of its later events.

import { Block, asDict, typeOf } from "./assemble.js";
import { get, has } from "./builtins.js";
import { typeName } from "./fields.js";
import { blockEntry } from "./schema.js";

/** @import { Message } from "./assemble.js" */
/** @import { Json } from "./builtins.js" */
/** @import { Findings } from "./findings.js" */
/** @import { Spec } from "./schema.js" */

const MAX_INDEX = 10 ** 9;

export class BlockChecker {
  /** @type {Block | null} */
  latest = null;
  /**
   * The open blocks that are still judged, each with the last event that it had.
   * @type {Map<Block, string>}
   */
  open = new Map();
  /** @type {Set<Block>} */
  doubted = new Set();
  /**
   * Blocks made up for a delta or a stop that had no start.
   * @type {Set<Block>}
   */
  guessed = new Set();
  /** @type {Map<Block, Block>} */
  overtakenBy = new Map();
  /**
   * The index that the latest block should have had, and the block whose index it took.
   * @type {{index: number, displaced?: Block} | null}
   */
  misnumbered = null;
  lostEvents = false;

  /**
   * @param {Message} message
   * @param {Spec} spec
   * @param {Findings} findings
   */
  constructor(message, spec, findings) {
    this.message = message;
    this.spec = spec;
    this.findings = findings;
    this.byIndex = new Map(message.blocks.map((block) => [block.index, block]));
    /**
     * Null after lost events, which may have opened any number of blocks.
     * @type {number | null}
     */
    this.nextIndex = this.byIndex.size;
    /** @type {number} */
    this.calls = message.blocks.filter((block) => this.#entry(block).client_runs).length;
  }

  loseEvents() {
    this.lostEvents = true;
    this.nextIndex = null;
    this.#doubtOpen();
  }

  /**
   * Whether such an event can no longer name its block in this message.
   * @param {string} name
   * @param {Json} event
   */
  isTooLate(name, event) {
    const isOfAnOpenBlock = name === "content_block_delta" || name === "content_block_stop";
    const likely = this.latest && isOfAnOpenBlock ? this.latest.index : -1;
    const block = this.byIndex.get(indexOf(event, likely));
    return Boolean(block && (block.stopped || name === "content_block_start"));
  }

  /**
   * @param {Json} event
   * @param {number} line
   */
  start(event, line) {
    const [expected, count] = [this.nextIndex, this.message.blockCount];
    const likely = expected ?? count;
    const [index, start] = [indexOf(event, likely), asDict(event.content_block)];
    const earlier = this.byIndex.get(index);
    this.misnumbered = null;
    if (earlier && this.guessed.delete(earlier)) {
      this.latest = Object.assign(earlier, { start, type: typeOf(start), stopped: false });
      return earlier;
    }
    if (earlier) {
      this.findings.add("index-reused", line, { index });
      this.#doubt(earlier);
      this.misnumbered = { index: likely, displaced: earlier };
    } else if (expected !== null && index !== expected && index !== count) {
      this.findings.add("index-skipped", line, { index, expected });
      this.misnumbered = { index: expected };
    }
    const previous = this.latest;
    const block = this.#add(index, start, line);
    if (previous && this.open.has(previous)) this.overtakenBy.set(previous, block);
    this.open.set(block, "content_block_start");
    this.nextIndex = Math.max(expected ?? 0, index + 1);
    return block;
  }

  /**
   * @param {Json} event
   * @param {number} line
   */
  delta(event, line) {
    const delta = asDict(event.delta);
    const kind = typeOf(delta);
    const entry = get(this.spec.deltas, kind);
    const block = this.#find(event, line, "delta-without-start", entry ? entry.blocks[0] : "");
    block.deltas += 1;
    if (block.stopped && !this.guessed.has(block)) {
      this.findings.add("delta-after-stop", line, { index: block.index });
      this.#doubt(block);
      this.#doubtOpen();
    }
    this.#step(block, "content_block_delta", line);
    if (!entry) return block;
    if (!entry.blocks.includes(block.type) && has(this.spec.blocks, block.type)) {
      if (this.open.has(block)) {
        const values = { delta: kind, index: block.index, block: block.type };
        this.findings.add("delta-block-mismatch", line, values);
      }
      this.doubted.add(block);
      return block;
    }
    block.merge(delta, entry);
    for (const name of Object.keys(entry.into)) {
      const piece = get(delta, name);
      if (typeof piece === "string" && piece.includes("\ufffd")) {
        this.findings.add("replacement-character", line);
      }
    }
    return block;
  }

  /**
   * @param {Json} event
   * @param {number} line
   */
  stop(event, line) {
    const block = this.#find(event, line, "stop-without-start", "");
    if (block.stopped) {
      this.findings.add("block-stopped-twice", line, { index: block.index });
      this.#doubtOpen();
      return block;
    }
    this.#step(block, "content_block_stop", line);
    block.stopped = true;
    this.open.delete(block);
    if (event.incomplete === true) {
      this.message.dropIncomplete(block, this.#entry(block));
      if (this.#entry(block).client_runs) this.calls -= 1;
      this.byIndex.delete(block.index);
      this.nextIndex = block.index;
      this.misnumbered = null;
    }
    return block;
  }

  /**
   * The stop reason has come. One that cuts may leave the last block open.
   * @param {number} line
   * @param {boolean} cuts
   */
  close(line, cuts) {
    for (const block of this.open.keys()) {
      if (cuts && block === this.latest) continue;
      this.findings.add("block-left-open", line, { index: block.index });
      this.#doubt(block);
    }
  }

  /** @param {Block} block */
  #entry(block) {
    return blockEntry(this.spec, block.type);
  }

  /** @param {Block} block */
  #doubt(block) {
    this.open.delete(block);
    this.doubted.add(block);
  }

  #doubtOpen() {
    for (const block of this.open.keys()) this.doubted.add(block);
    this.open.clear();
  }

  /**
   * @param {number} index
   * @param {Json} start
   * @param {number} line
   */
  #add(index, start, line) {
    const block = new Block(index, start, line);
    this.latest = block;
    this.byIndex.set(index, block);
    if (this.#entry(block).client_runs) this.calls += 1;
    this.message.add(block, this.#entry(block));
    return block;
  }

  /**
   * @param {Json} event
   * @param {number} line
   * @param {string} rule
   * @param {string} likelyType
   */
  #find(event, line, rule, likelyType) {
    const index = indexOf(event, this.latest?.index ?? 0);
    const known = this.byIndex.get(index);
    if (known) return known;
    if (this.latest && this.misnumbered?.index === index) {
      return this.#renumber(this.latest, index, this.misnumbered.displaced);
    }
    if (this.nextIndex !== null) this.findings.add(rule, line, { index });
    this.loseEvents();
    this.misnumbered = null;
    const block = this.#add(index, likelyType ? { type: likelyType } : {}, line);
    this.guessed.add(block);
    this.doubted.add(block);
    return block;
  }

  /**
   * Only the block's start had the wrong index.
   * @param {Block} block
   * @param {number} index
   * @param {Block} [displaced]
   */
  #renumber(block, index, displaced) {
    this.byIndex.delete(block.index);
    if (displaced) this.byIndex.set(block.index, displaced);
    block.index = index;
    this.byIndex.set(index, block);
    this.nextIndex = index + 1;
    this.misnumbered = null;
    return block;
  }

  /**
   * @param {Block} block
   * @param {string} name
   * @param {number} line
   */
  #step(block, name, line) {
    const previous = this.open.get(block);
    if (!previous) return;
    this.open.set(block, name);
    const other = this.overtakenBy.get(block);
    if (other) {
      const values = { index: other.index, other: block.index };
      this.findings.add("blocks-interleaved", other.line, values);
      this.overtakenBy.delete(block);
    }
    if (!mayFollow(this.spec, previous, name)) {
      this.findings.add("event-out-of-order", line, { name, previous });
    }
  }
}

/**
 * @param {Spec} spec
 * @param {string} previous
 * @param {string} name
 * @returns {boolean}
 */
export function mayFollow(spec, previous, name) {
  return !has(spec.events, previous) || spec.events[previous].next.includes(name);
}

/**
 * A missing or mistyped index is reported with the fields. Here the likely one is used.
 * @param {Json} event
 * @param {number} otherwise
 */
function indexOf(event, otherwise) {
  if (typeName(event.index) !== "int") return otherwise;
  return Math.max(-MAX_INDEX, Math.min(Number(event.index), MAX_INDEX));
}
