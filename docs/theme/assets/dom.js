/** Builds elements for the player and the inspector. Strings always become text, never markup. */

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {...Child} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  for (const child of children) if (child) made.append(child);
  return made;
}

/**
 * @template {Element} Found
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => Found} type
 * @returns {Found}
 */
export function find(root, selector, type) {
  const found = root.querySelector(selector);
  if (found instanceof type) return found;
  throw new Error(`The page has no ${selector}`);
}

/**
 * The data that the build left inside an element.
 * @param {ParentNode} root
 */
export function embedded(root) {
  return JSON.parse(find(root, 'script[type="application/json"]', HTMLScriptElement).text);
}

/**
 * Text in which `backticks` mark code.
 * @param {string} text
 */
export function prose(text) {
  return text.split("`").map((part, i) => (i % 2 ? element("code", {}, part) : part));
}

/**
 * @param {string} template
 * @param {...(string | number)} values one for each {}
 */
export function fill(template, ...values) {
  // A backtick in a value would end the code that it stands in.
  const texts = values.map((value) => localised(value).replaceAll("`", "'"));
  return template.replaceAll("{}", () => texts.shift() ?? "{}");
}

/** @param {string | number} value a text stays as it is */
export function localised(value) {
  return value.toLocaleString(document.documentElement.lang);
}
