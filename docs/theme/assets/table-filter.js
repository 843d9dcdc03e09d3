/** The box that filters the rows of a long table. */

import { element } from "./dom.js";
import { dottedName, endingsOf } from "./search/spelling.js";
import { fold } from "./search/words.js";

// What a row holds for search, for phones or behind a click. The filter must not match it.
const NOT_SHOWN = "[hidden], .sr-label, .sr-owner, .sr-uses ul";

/** @param {HTMLTableRowElement} row */
function shownText(row) {
  const copy = /** @type {HTMLTableRowElement} */ (row.cloneNode(true));
  for (const part of copy.querySelectorAll(NOT_SHOWN)) part.remove();
  return [...copy.cells].map((cell) => cell.textContent).join(" ");
}

/**
 * What to look for in the rows, for one word of the query. Code starts a name with its own
 * variables, as in `event.message.usage`, so this is the longest ending that some row has.
 * @param {string} word
 * @param {string[]} texts
 */
function wanted(word, texts) {
  const endings = [word, ...endingsOf(dottedName(word))].filter(Boolean).map(fold);
  return endings.find((ending) => texts.some((text) => text.includes(ending))) ?? fold(word);
}

const linkedElement = () => document.getElementById(location.hash.slice(1));

/**
 * @param {HTMLTableElement} table
 * @param {number} number which of the page's filters this is
 * @param {(click: Event) => HTMLElement | null} destinationOf
 */
export function addFilter(table, number, destinationOf) {
  const rows = [...table.tBodies[0].rows];
  const texts = rows.map((row) => fold(shownText(row)));
  const { filter: label = "", matches = "" } = table.dataset;
  const input = element("input", { type: "search", placeholder: label, "aria-label": label });
  const status = element("span", { role: "status" });
  const box = element("div", { class: "sr-filter" }, input, status);

  // The text is kept with the history entry, so that Back and a reload bring it back.
  const key = `filter-${number}`;
  input.autocomplete = "off";
  input.value = history.state?.[key] ?? "";
  const remember = () => {
    if (input.value === (history.state?.[key] ?? "")) return;
    history.replaceState({ ...history.state, [key]: input.value }, "");
  };
  const apply = () => {
    const query = input.value.trim();
    const words = query.split(/\s+/).map((word) => wanted(word, texts));
    rows.forEach((row, i) => (row.hidden = !words.every((word) => texts[i].includes(word))));
    const values = [rows.filter((row) => !row.hidden).length, rows.length, query];
    status.textContent = query && matches.replace(/\{(\d)\}/g, (_, i) => String(values[i]));
    remember();
  };
  /** @param {HTMLElement | null} target a link's destination, which the filter must not hide */
  const reveal = (target) => {
    if (!target?.hidden || !table.contains(target)) return;
    input.value = "";
    apply();
    target.scrollIntoView();
  };

  input.addEventListener("input", apply);
  addEventListener("click", (click) => reveal(destinationOf(click)));
  for (const move of ["hashchange", "popstate"]) {
    addEventListener(move, () => {
      reveal(linkedElement());
      remember();
    });
  }
  table.before(box);

  const wasFiltered = Boolean(input.value);
  apply();
  // The browser restores a position on the filtered page before the rows are hidden again.
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  if (arrival?.type === "reload") reveal(linkedElement());
  if (wasFiltered) (linkedElement()?.hidden === false ? linkedElement() : box)?.scrollIntoView();
}
