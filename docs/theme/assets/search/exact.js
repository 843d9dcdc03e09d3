/** Finds the sections that a query names outright, or whose error string it quotes. */

import { isInReference } from "./sections.js";
import { endingsOf } from "./spelling.js";
import { identifiersOf, phraseOf } from "./words.js";

/** @typedef {import("./sections.js").Section} Section */

/**
 * @typedef {object} Name
 * @property {Section} section
 * @property {string} whole the full name, of which the query may be only the end
 * @property {number} distance 0 for the full name, and more for each part left out
 */

// After a title come the identifiers that a section is about, such as TextBlock or stop_reason, then
// the classes that it only mentions, and then the end of a field's path.
const TOPIC_DISTANCE = 0.25;
const IDENTIFIER = /^([A-Z]\w*[a-z]|[a-z]+_)\w*$/;
const ALIAS_DISTANCE = 0.5;

/** @param {string} name */
const phrasesOf = (name) => endingsOf(name).map(phraseOf);

/** @param {Section[]} sections */
function indexNames(sections) {
  /** @type {Map<string, Name[]>} */
  const names = new Map();
  const add = (/** @type {string} */ phrase, /** @type {Name} */ name) =>
    names.set(phrase, [...(names.get(phrase) ?? []), name]);
  for (const section of sections) {
    const anchor = section.location.split("#")[1] ?? "";
    const isPath = isInReference(section) && /[._]/.test(anchor);
    for (const endings of [section.title, ...(isPath ? [anchor] : [])].map(phrasesOf)) {
      endings.forEach((end, distance) => add(end, { section, whole: endings[0], distance }));
    }
    for (const whole of section.readerWords.filter((word) => IDENTIFIER.test(word)).map(phraseOf)) {
      add(whole, { section, whole, distance: TOPIC_DISTANCE });
    }
    for (const whole of section.aliases.map(phraseOf)) {
      add(whole, { section, whole, distance: ALIAS_DISTANCE });
    }
  }
  return names;
}

/**
 * The names that a half-typed identifier, such as `partial_js`, may become.
 * @param {Map<string, Name[]>} names
 * @param {string} query
 */
function completions(names, query) {
  if (!/^[a-z]+[._][\w.]*$/.test(query)) return [];
  const start = phraseOf(query).trimEnd();
  return [...names].flatMap(([phrase, found]) => (phrase.startsWith(start) ? found : []));
}

/**
 * Gives a function that lists the sections with the query's name, the best first.
 * A plain word such as "tools" may be a topic and not a name, so its field is only `possible`.
 * @param {Section[]} sections
 */
export function nameFinder(sections) {
  const names = indexNames(sections);
  // Every block has a `type`, so event.content_block.type is best explained by `content_block`.
  const withoutTag = (/** @type {string} */ query) => {
    const [, path, field] = /^((?:\w+\.)*(\w+))\.type$/.exec(query) ?? [];
    if (!field || !names.has(phraseOf(field))) return query;
    // event.delta.type does have rows of its own, such as text_delta.type.
    const tags = names.get(phraseOf("type")) ?? [];
    return tags.some((tag) => tag.whole.endsWith(phraseOf(`${field} type`))) ? query : path;
  };
  return (/** @type {string} */ query) => {
    // Code says event.delta.partial_json where the reference says input_json_delta.partial_json.
    const endings = phrasesOf(withoutTag(query));
    const start = endings.findIndex((ending) => names.has(ending));
    // The part of the query before the name picks among fields that share the name.
    const parent = start > 0 ? phraseOf(query.split(".")[start - 1]) : undefined;
    const otherParent = (/** @type {Name} */ name) =>
      Number(!parent || !name.whole.includes(parent));
    const notEntry = (/** @type {Name} */ name) => Number(!isInReference(name.section));
    const found = (names.get(endings[start]) ?? completions(names, query)).toSorted(
      (a, b) =>
        otherParent(a) - otherParent(b) || a.distance - b.distance || notEntry(a) - notEntry(b),
    );
    const sectionsOf = (/** @type {Name[]} */ list) => list.map((name) => name.section);
    if (!/^\p{L}+$/u.test(query)) return { sure: sectionsOf(found), possible: [] };
    const sure = found.filter((name) => name.distance < 1);
    const isDefined = sure.some((name) => isInReference(name.section));
    const field = isDefined ? [] : found.slice(sure.length, sure.length + 1);
    return { sure: sectionsOf(sure), possible: sectionsOf(field) };
  };
}

/**
 * How many characters of an error string a pasted text holds, or 0 if it is another error.
 * @param {string} pasted a phrase, with perhaps more around the error, or only part of the error
 * @param {string} symptom in which "…" stands for any text
 */
function quotedLength(pasted, symptom) {
  const whole = phraseOf(symptom);
  const isPart = whole.includes(pasted) && pasted.trim().includes(" ");
  if (isPart && pasted.length > whole.length / 3) return pasted.length;
  let at = 0;
  for (const part of symptom.split("…").map((text) => phraseOf(text).trim())) {
    at = pasted.indexOf(part, at);
    if (at < 0) return 0;
    at += part.length;
  }
  return whole.length;
}

/**
 * A status, and after it an error's type, say only what kind of failure it was, so any message
 * outweighs them. capture/symptoms.py has the same order.
 * @param {string} query
 * @param {string} pasted the query as a phrase
 * @param {string} symptom
 */
function weightOf(query, pasted, symptom) {
  const status = /^Error code: (\d+)$/.exec(symptom)?.[1];
  if (!status) {
    const isType = /^[a-z_]+_error$/.test(symptom);
    return isType ? Number(identifiersOf(query).includes(symptom)) : quotedLength(pasted, symptom);
  }
  const given = /(?:^| error| code| status| http) ([45]\d\d) /.exec(pasted)?.[1] ?? "";
  // As in HTTP, an unlisted 502 counts as 500.
  return given === status ? 3 : `${given[0]}00` === status ? 2 : 0;
}

/**
 * The sections that explain an error in the query, the longest match first.
 * @param {Section[]} sections
 * @param {string} query
 */
export function explaining(sections, query) {
  const pasted = phraseOf(query);
  return sections
    .map((section) => ({
      section,
      length: Math.max(0, ...section.symptoms.map((symptom) => weightOf(query, pasted, symptom))),
    }))
    .filter(({ length }) => length)
    .sort((a, b) => b.length - a.length)
    .map(({ section }) => section);
}
