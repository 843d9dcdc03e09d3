/**
 * Removes "The first run downloads 12 MB" once the browser has those files.
 * It is apart from run/, none of which a page loads before its first run.
 */

const FOLDER = new URL("../../runtime/", import.meta.url);
// A new build of the site changes one small file, which is not worth a warning.
const NEGLIGIBLE_BYTES = 1_000_000;

const { files, needed } = JSON.parse(document.querySelector("#sr-run-data")?.textContent ?? "");
let missing = 0;
for (const name of needed) {
  const kept = await globalThis.caches?.match(new URL(files[name].file, FOLDER)).catch(() => {});
  if (!kept) missing += files[name].bytes;
}
if (missing < NEGLIGIBLE_BYTES)
  for (const hint of document.querySelectorAll('[data-part="download-hint"]')) hint.remove();
