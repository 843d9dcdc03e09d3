/**
 * Ranks sections by the words of a question, with BM25F: a rare word counts for more than a
 * common one, a word in a title for more than one in code, and each repeat for less than the last.
 */

import { identifiersOf, wordsOf } from "./words.js";

/** @typedef {import("./sections.js").Section} Section */
/** @typedef {import("./words.js").Language} Language */

/**
 * The parts of a section. `dilution` is how far a long part lowers the worth of each word in it.
 * @type {{texts: (section: Section) => string[], weight: number, dilution: number}[]}
 */
const PARTS = [
  { texts: (s) => [s.title], weight: 3, dilution: 0.2 },
  { texts: (s) => s.readerWords, weight: 3, dilution: 0 },
  { texts: (s) => [s.prose], weight: 1, dilution: 0.4 },
  { texts: (s) => [s.code], weight: 0.15, dilution: 0.5 },
  { texts: (s) => s.symptoms, weight: 1, dilution: 0 },
  { texts: (s) => (s.top ? [s.top.title, ...s.top.readerWords] : []), weight: 0.3, dilution: 0 },
];
const KIND_WEIGHT = { page: 1, entry: 1, field: 0.65, detail: 0.6, finding: 0.4 };
// How slowly the repeats of a word stop adding to its worth.
const SATURATION = 1.6;
// Two words side by side, as a share of the worth of one word.
const PAIR_WEIGHT = 0.4;
// A page's opening answers a broad question, and leads to the rest of the page.
const OPENING_WEIGHT = 1.1;
// A section must hold this much of what the question's words are worth.
const MIN_COVERAGE = 0.2;

/** @param {string[]} terms */
function pairsOf(terms) {
  // In either order, so that "event order" finds "order of events".
  return terms.slice(1).map((term, i) => [terms[i], term].sort().join(" "));
}

export class Relevance {
  /**
   * For each term, identifier and pair of terms, its weighted count in each section that has it.
   * @type {Map<string, Map<Section, number>>}
   */
  #counts = new Map();
  /** @type {Set<string>} */
  #vocabulary;
  #size;
  #language;

  /**
   * @param {Section[]} sections
   * @param {Language} language
   */
  constructor(sections, language) {
    this.#size = sections.length;
    this.#language = language;
    this.#vocabulary = new Set(sections.flatMap((s) => wordsOf(`${s.title} ${s.prose}`)));
    for (const { texts, weight, dilution } of PARTS) {
      const keys = sections.map((section) => texts(section).flatMap((text) => this.#keys(text)));
      const lengths = keys.map((list) => list.length).filter(Boolean);
      const average = lengths.reduce((sum, length) => sum + length, 0) / lengths.length;
      sections.forEach((section, i) => {
        const worth = weight / (1 - dilution + (dilution * keys[i].length) / average);
        for (const key of keys[i]) {
          const counts = this.#counts.get(key) ?? new Map();
          this.#counts.set(key, counts.set(section, (counts.get(section) ?? 0) + worth));
        }
      });
    }
  }

  /** @param {string} text */
  #keys(text) {
    const terms = this.#language.terms(text);
    return [...terms, ...identifiersOf(text), ...pairsOf(terms)];
  }

  /**
   * The query's terms. The reader may still be typing the last word, so that can be a beginning.
   * @param {string} query
   */
  termsOf(query) {
    const last = wordsOf(query).at(-1);
    if (!last || this.#counts.has(this.#language.stem(last))) return this.#language.terms(query);
    const uses = (/** @type {string} */ word) =>
      this.#counts.get(this.#language.stem(word))?.size ?? 0;
    const [likeliest = last] = [...this.#vocabulary]
      .filter((word) => word.startsWith(last) && !this.#language.isStopWord(last))
      .sort((a, b) => uses(b) - uses(a));
    return this.#language.terms([...wordsOf(query).slice(0, -1), likeliest].join(" "));
  }

  /**
   * The sections that bear on the query, the best first.
   * @param {string} query
   */
  rank(query) {
    const terms = this.termsOf(query);
    /** @type {Map<Section, {score: number, covered: number}>} */
    const found = new Map();
    let total = 0;
    for (const key of new Set([...terms, ...identifiersOf(query), ...pairsOf(terms)])) {
      const counts = this.#counts.get(key) ?? new Map();
      const rarity = Math.log(1 + this.#size / (counts.size + 1));
      const isPair = key.includes(" ");
      total += isPair || !counts.size ? 0 : rarity;
      for (const [section, count] of counts) {
        const sums = found.get(section) ?? { score: 0, covered: 0 };
        sums.score += ((isPair ? PAIR_WEIGHT : 1) * rarity * count) / (count + SATURATION);
        sums.covered += isPair ? 0 : rarity;
        found.set(section, sums);
      }
    }
    return [...found]
      .filter(([, { covered }]) => covered >= total * MIN_COVERAGE)
      .map(([section, { score, covered }]) => {
        const weight = KIND_WEIGHT[section.kind] * (section.top ? 1 : OPENING_WEIGHT);
        return { section, score: score * Math.sqrt(covered / total) * weight };
      })
      .sort((a, b) => b.score - a.score)
      .map(({ section }) => section);
  }
}
