/**
 * Answers queries from Material's index. It is a classic worker, since the theme's stemmers are
 * classic scripts, so the modules load by `import()`.
 *
 * The first message is the index, and each later one a query. It answers a query with its results,
 * or with null if a file did not load.
 */

/** @type {{importScripts: (...urls: string[]) => void, lunr: any}} */
const scope = /** @type {any} */ (globalThis);

/** @type {Promise<(query: string) => unknown[]> | undefined} */
let searching;

/**
 * The theme's stemmer and list of stop words for a language.
 * @param {string} language
 * @returns {import("./words.js").Rules}
 */
function rulesOf(language) {
  // Only the theme's own worker holds lunr. main.html puts the end of its name in our address.
  scope.importScripts(`../javascripts/workers/search.${location.search.slice(1)}`);
  if (language !== "en") {
    const folder = "../javascripts/lunr/min";
    scope.importScripts(
      `${folder}/lunr.stemmer.support.min.js`,
      `${folder}/lunr.${language}.min.js`,
    );
  }
  const { lunr } = scope;
  const { stemmer, stopWordFilter } = lunr[language] ?? lunr;
  return {
    stem: (word) => String(stemmer(new lunr.Token(word))),
    isStopWord: (word) => !stopWordFilter(new lunr.Token(word)),
  };
}

/** @param {{config: {lang: string[]}, docs: import("./sections.js").IndexEntry[]}} index */
async function setUp({ config, docs }) {
  const { searcher } = await import("./searcher.js");
  return searcher(docs, rulesOf(config.lang[0]));
}

addEventListener("message", (event) => {
  // The theme's worker adds a listener too, which must not answer.
  event.stopImmediatePropagation();
  if (searching) {
    searching.then(
      (search) => postMessage(search(event.data)),
      () => postMessage(null),
    );
  } else {
    searching = setUp(event.data);
  }
});
