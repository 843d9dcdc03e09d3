/** Arguments, as a POSIX shell reads and writes them. Nothing is expanded. */

const WORD = /(?:'[^']*'|"(?:[^"\\]|\\.)*"|\\.|[^\s'"\\])+/gs;
const QUOTED_PART = /'([^']*)'|"((?:[^"\\]|\\.)*)"|\\(.)/gs;

/**
 * @param {string} line such as `--city "São Luís"`
 * @returns {string[] | null} null if a quote is left open
 */
export function split(line) {
  if (line.replace(WORD, "").trim()) return null;
  return (line.match(WORD) ?? []).map((word) =>
    word.replace(
      QUOTED_PART,
      (_, single, double, escaped) => single ?? escaped ?? double.replace(/\\(["\\$`])/g, "$1"),
    ),
  );
}

/** @param {string[]} words they can come from a link, and the result may be pasted in a shell */
export function join(words) {
  return words
    .map((word) => (/^[\w./=:-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`))
    .join(" ");
}

/**
 * Older links and stored choices split at spaces alone, so they can hold a lone quote: `it's`.
 * @param {string} line
 */
export function withQuotesClosed(line) {
  return split(line) ? line : join(line.trim().split(/\s+/));
}
