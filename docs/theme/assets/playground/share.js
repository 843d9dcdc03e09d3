/** The Share button's work: makes a link, shows it, and copies it where the browser allows. */

import { find } from "../dom.js";
import { writeLink } from "./link.js";
import { holdsKey, MAX_CHARACTERS } from "./store.js";
import { words } from "../run/terminal.js";

// Browsers take longer addresses, but the places that people paste them do not.
const MAX_LINK = 60_000;

/**
 * @param {HTMLElement} box
 * @param {import("./link.js").Linked} linked
 * @returns {Promise<"has_key" | "too_long" | null>} why there is no link
 */
export async function share(box, linked) {
  const { choices, code = "", text = "" } = linked;
  if ([code, text, choices.arguments, choices.input, choices.call].some(holdsKey)) return "has_key";
  if (Math.max(code.length, text.length) > MAX_CHARACTERS) return "too_long";
  const url = new URL(`#${await writeLink(linked)}`, location.href).href;
  if (url.length > MAX_LINK) return "too_long";
  const label = find(box, "span", HTMLElement);
  const field = find(box, "input", HTMLInputElement);
  label.textContent = words.copy_it;
  box.hidden = false;
  field.value = url;
  field.focus();
  field.select();
  await navigator.clipboard?.writeText(url).then(
    () => (label.textContent = words.copied),
    () => {},
  );
  return null;
}
