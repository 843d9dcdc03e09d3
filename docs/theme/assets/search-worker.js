/**
 * Stands in for Material's search worker, and passes each query to ours, search/worker.js.
 *
 * Most visits never search, so ours starts with the first query. A worker never fetches a module
 * again once that has failed, so after a network failure it is replaced by a new one.
 */

const [SETUP, READY, QUERY, RESULT] = [0, 1, 2, 3];
const RETRY_AFTER = 2000;
/** @type {Record<string, string>} */
const NOT_LOADED = {
  en: "The search could not load. Trying again…",
  pt: "A busca não carregou. Tentando de novo…",
};

/** @type {{config: {lang: string[]}}} */
let index;
/** @type {Worker | undefined} */
let worker;
let query = "";

/** @param {unknown[]} items */
const show = (items) => postMessage({ type: RESULT, data: { items } });

function ask() {
  if (!worker && !query) return show([]);
  if (!worker) {
    worker = new Worker(`search/worker.js${location.search}`);
    worker.onmessage = ({ data }) => (data ? show(data) : startOver());
    worker.onerror = startOver;
    worker.postMessage(index);
  }
  worker.postMessage(query);
}

function startOver() {
  worker?.terminate();
  worker = undefined;
  const title = NOT_LOADED[index.config.lang[0]];
  show([[{ location: "", title, text: "", score: 1, terms: {} }]]);
  setTimeout(() => worker ?? ask(), RETRY_AFTER);
}

addEventListener("message", ({ data: { type, data } }) => {
  if (type === SETUP) {
    index = data;
    postMessage({ type: READY });
  } else if (type === QUERY) {
    query = data;
    ask();
  }
});
