/** Small additions to every page. Each page reads well without them. */

const FILTER_FROM_ROWS = 12;

function keepAnchorWhenSwitchingLanguage() {
  const link = document.querySelector("a.sr-language");
  if (!(link instanceof HTMLAnchorElement)) return;
  const update = () => (link.hash = location.hash);
  addEventListener("hashchange", update);
  // The player changes the address without a hashchange event.
  for (const use of ["pointerdown", "click"]) link.addEventListener(use, update);
  update();
}

/**
 * The element that a clicked link leads to, if it is on this page.
 * @param {Event} click
 */
function destinationOf(click) {
  const link = click.target instanceof Element && click.target.closest("a");
  const isHere = link instanceof HTMLAnchorElement && link.pathname === location.pathname;
  return isHere ? document.getElementById(link.hash.slice(1)) : null;
}

/** Only a page with a long table fetches the filter's code. */
async function addFilters() {
  const tables = [...document.querySelectorAll("table")].filter(
    (table) => table.dataset.filter && table.tBodies[0].rows.length >= FILTER_FROM_ROWS,
  );
  if (!tables.length) return;
  const { addFilter } = await import("./table-filter.js");
  tables.forEach((table, number) => addFilter(table, number, destinationOf));
}

/**
 * On a phone each row of a Markdown table becomes a card, in which each cell names its column.
 * @param {HTMLTableElement} table
 */
function labelCells(table) {
  const heads = [...(table.tHead?.rows[0]?.cells ?? [])].map((cell) => cell.textContent?.trim());
  for (const cell of table.querySelectorAll("td")) cell.dataset.label = heads[cell.cellIndex] ?? "";
  table.dataset.cards = "";
}

/**
 * On a phone the theme freezes the page while search is open, and then scrolls back to where the
 * reader was. That would undo the jump to a result on the same page.
 */
function followResultsOnThisPage() {
  const frozen = "data-md-scrolllock";
  document.querySelector(".md-search-result")?.addEventListener("click", (click) => {
    const target = destinationOf(click);
    if (!target) return;
    /** @type {HTMLElement | null} */ (document.querySelector("#__search:checked"))?.click();
    if (!document.body.hasAttribute(frozen)) return;
    new MutationObserver((_, observer) => {
      observer.disconnect();
      target.scrollIntoView();
    }).observe(document.body, { attributeFilter: [frozen] });
  });
}

/** The theme searches when a key is released, which a paste by mouse or touch never does. */
function searchOnPaste() {
  const box = document.querySelector(".md-search__input");
  box?.addEventListener("input", () => box.dispatchEvent(new Event("keyup")));
}

/** The code behind a Run button is fetched on the first click. */
function offerRuns() {
  for (const button of document.querySelectorAll("button[data-run]")) {
    const bar = /** @type {HTMLElement} */ (button.parentElement);
    bar.hidden = false;
    button.addEventListener("click", () => {
      bar.parentElement?.querySelector("[data-output]")?.removeAttribute("data-exit");
      import("./run/inline.js").then(
        ({ run }) => run(button),
        () => {
          const { words } = JSON.parse(document.querySelector("#sr-run-data")?.textContent ?? "");
          bar.querySelector("[role=status]")?.replaceChildren(words.no_scripts);
        },
      );
    });
  }
}

/** Names the search dialog for screen readers, and lets a keyboard reach boxes that scroll. */
function mendTheme() {
  const search = document.querySelector(".md-search");
  if (search) search.ariaLabel = search.querySelector("input")?.ariaLabel ?? null;
  for (const nav of document.querySelectorAll(".md-code__nav")) nav.role = "none";
  for (const box of document.querySelectorAll(".md-typeset pre > code, .md-typeset__scrollwrap")) {
    if (box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight) {
      box.setAttribute("tabindex", "0");
    }
  }
}

keepAnchorWhenSwitchingLanguage();
searchOnPaste();
offerRuns();
followResultsOnThisPage();
addFilters();
for (const table of document.querySelectorAll("table")) {
  if (!table.className) labelCells(table);
}
addEventListener("load", mendTheme);
