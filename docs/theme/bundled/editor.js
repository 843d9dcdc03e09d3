/** CodeMirror, set up for Python. It is bundled, and takes its colours from the page's styles. */

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { EditorState } from "@codemirror/state";
import {
  Decoration,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";

const colour = (/** @type {string} */ name) => `var(--md-code-hl-${name}-color)`;
const COLOURS = HighlightStyle.define([
  { tag: tags.keyword, color: colour("keyword") },
  { tag: [tags.string, tags.special(tags.string)], color: colour("string") },
  { tag: [tags.number, tags.escape], color: colour("number") },
  { tag: [tags.bool, tags.null], color: colour("constant") },
  {
    tag: [tags.function(tags.definition(tags.variableName)), tags.definition(tags.className)],
    color: colour("function"),
  },
  { tag: tags.comment, color: colour("comment") },
]);

/** Indentation is syntax in Python, so the rest of a wrapped line hangs further in than its start. */
const HANGING_INDENT = EditorView.decorations.of((view) => {
  const lines = [];
  for (let at = view.viewport.from; at <= view.viewport.to;) {
    const line = view.state.doc.lineAt(at);
    const columns = Math.min(line.text.search(/\S|$/), 16) + 6;
    lines.push(Decoration.line({ attributes: { style: `--hang: ${columns}ch` } }).range(line.from));
    at = line.to + 1;
  }
  return Decoration.set(lines);
});

export class Editor {
  #view;
  #extensions;

  /**
   * @param {HTMLElement} parent
   * @param {Record<string, string>} attributes for screen readers
   * @param {(code: string) => void} onEdit
   */
  constructor(parent, attributes, onEdit) {
    this.#extensions = [
      pythonLanguage,
      syntaxHighlighting(COLOURS),
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      history(),
      lineNumbers(),
      highlightActiveLine(),
      highlightActiveLineGutter(),
      EditorView.lineWrapping,
      HANGING_INDENT,
      // The page runs the code on Mod-Enter. Escape and then Tab leaves the editor.
      keymap.of([
        { key: "Mod-Enter", run: () => true },
        indentWithTab,
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      EditorView.contentAttributes.of({ ...attributes, tabindex: "0" }),
      EditorView.updateListener.of((update) => update.docChanged && onEdit(this.code)),
    ];
    this.#view = new EditorView({ parent });
  }

  get code() {
    return this.#view.state.doc.toString();
  }

  /**
   * Shows another file, with no history.
   * @param {string} code
   */
  open(code) {
    this.#view.setState(EditorState.create({ doc: code, extensions: this.#extensions }));
  }

  /**
   * Replaces the text as an edit would, so that Ctrl+Z brings it back.
   * @param {string} code
   */
  replace(code) {
    this.#view.dispatch({
      changes: { from: 0, to: this.#view.state.doc.length, insert: code },
      userEvent: "reset",
    });
  }

  /** @param {number} number */
  goToLine(number) {
    const { doc } = this.#view.state;
    const line = doc.line(Math.min(Math.max(number, 1), doc.lines));
    this.#view.dispatch({ selection: { anchor: line.from, head: line.to }, scrollIntoView: true });
    this.#view.focus();
  }
}
