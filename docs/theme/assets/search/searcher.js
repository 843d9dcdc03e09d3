/** Puts the results in order: exact names, then pasted errors, then answers to a question. */

import { heading } from "./display.js";
import { explaining, nameFinder } from "./exact.js";
import { Relevance } from "./relevance.js";
import { readSections } from "./sections.js";
import { dottedName } from "./spelling.js";
import { Language, wordsOf } from "./words.js";

const MAX_RESULTS = 30;
// A field that the query may or may not name comes third.
const POSSIBLE_PLACE = 2;
// The end of a long paste is kept, because a traceback ends with its error.
const MAX_QUERY = 2000;

/**
 * Gives a function that answers a query with the items that Material expects.
 * @param {import("./sections.js").IndexEntry[]} entries
 * @param {import("./words.js").Rules} rules
 */
export function searcher(entries, rules) {
  const sections = readSections(entries);
  const language = new Language(rules, sections.map((section) => section.prose).join(" "));
  const relevance = new Relevance(sections, language);
  const named = nameFinder(sections);

  /** What a query such as "what is a ping?" asks about. */
  const subjectOf = (/** @type {string} */ query) => {
    const parts = query.replace(/[?()]+$/, "").split(/\s+/);
    const hasMeaning = (/** @type {string} */ part) => language.terms(part).length > 0;
    return parts.slice(parts.findIndex(hasMeaning), parts.findLastIndex(hasMeaning) + 1).join(" ");
  };

  return (/** @type {string} */ typed) => {
    const query = typed.slice(-MAX_QUERY).trim();
    const [whole, subject] = [query, subjectOf(query)].map(dottedName).map(named);
    const found = [
      ...new Set([
        ...whole.sure,
        ...subject.sure,
        ...explaining(sections, query),
        ...relevance.rank(query),
      ]),
    ];
    const ranked = new Set(
      found.toSpliced(POSSIBLE_PLACE, 0, ...whole.possible, ...subject.possible),
    );
    const terms = new Set(relevance.termsOf(query));
    const isHit = (/** @type {string} */ word) => terms.has(language.stem(word));
    return [...ranked].slice(0, MAX_RESULTS).map((section, place) => [
      {
        location: section.location,
        title: heading(section, isHit),
        text: "",
        score: MAX_RESULTS - place,
        terms: Object.fromEntries(wordsOf(query).map((word) => [word, true])),
      },
    ]);
  };
}
