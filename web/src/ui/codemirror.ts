import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { StreamLanguage, bracketMatching, syntaxHighlighting } from "@codemirror/language";
import { rust } from "@codemirror/legacy-modes/mode/rust";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { setDiagnostics } from "@codemirror/lint";
import { Transaction } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

import type { Failure } from "../engine/protocol";

// Rhai is written much as Rust is.
const MODES = { rhai: rust, toml };
export type Language = keyof typeof MODES;

export class CodeEditor {
  readonly view: EditorView;
  /** What has been typed, and has yet to come back from the page. */
  private readonly typed: string[] = [];

  constructor(label: string, language: Language, onChange: (text: string) => void) {
    this.view = new EditorView({
      extensions: [
        lineNumbers(),
        history(),
        bracketMatching(),
        keymap.of([...defaultKeymap, ...historyKeymap]),
        StreamLanguage.define(MODES[language]),
        syntaxHighlighting(classHighlighter),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          const isTyped = transactions.some((change) => !change.annotation(Transaction.remote));
          if (!docChanged || !isTyped) return;
          this.typed.push(state.doc.toString());
          onChange(state.doc.toString());
        }),
      ],
    });
  }

  /** While someone types, the editor is ahead of the text that comes back from the page. */
  show(text: string): void {
    const { doc } = this.view.state;
    const echo = this.typed.lastIndexOf(text);
    this.typed.splice(0, echo < 0 ? Infinity : echo + 1);
    if (echo >= 0 || text === doc.toString()) return;
    const annotations = [Transaction.remote.of(true), Transaction.addToHistory.of(doc.length > 0)];
    this.view.dispatch({ changes: { from: 0, to: doc.length, insert: text }, annotations });
  }

  mark(failure: Failure | undefined): void {
    const { state } = this.view;
    const line = failure?.line ? state.doc.line(Math.min(failure.line, state.doc.lines)) : undefined;
    const marks =
      line && failure ? [{ from: line.from, to: line.to, severity: "error" as const, message: failure.message }] : [];
    this.view.dispatch(setDiagnostics(state, marks));
  }
}
