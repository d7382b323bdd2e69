// CodeMirror, with a state for each file, so that each keeps its cursor and its undo.

import { acceptCompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { lintGutter, nextDiagnostic, setDiagnostics } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import type { Extension, StateEffect, TransactionSpec } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { byId, element } from "../../scripts/dom.js";
import type { Cursor, Diagnostic, Files, Location } from "../engine/calls.ts";
import { enginesSentence } from "../widgets.ts";
import { editorPhrases, words } from "../words.ts";
import { markLine, markProse, marks } from "./marks.ts";
import { cursorAt, difference, offsetOf, rangeOf } from "./places.ts";
import { syntaxOf } from "./syntax.ts";

interface Listener {
  typed(file: string, text: string): void;
  /** Another file is in view. */
  switched(): void;
  fix(diagnostic: Diagnostic, title: string): void;
}

export class Editor {
  readonly view = new EditorView({ parent: byId("editor") });
  /** The file in view. */
  file = "";
  /** What the engine adds, for the files that are opened from now on. */
  services: Extension = [];
  /** The language of the prose, for the browser's spell check. */
  language = "";
  #listener: Listener;
  #hidden = new Map<string, { state: EditorState; scroll?: StateEffect<unknown> }>();
  #isTyping = true;

  constructor(listener: Listener) {
    this.#listener = listener;
  }

  /** Shows another project. */
  open(files: Files) {
    this.#hidden.clear();
    this.file = "";
    this.follow(files);
  }

  /** Takes over a change that was not typed, as a step that can be undone. */
  follow({ main, texts }: Files) {
    for (const [file, text] of Object.entries(texts)) {
      const before = this.#stateOf(file)?.doc.toString();
      if (before === undefined) this.#hidden.set(file, { state: this.#newState(file, text) });
      else if (before !== text) {
        this.#update(file, {
          changes: difference(before, text),
          annotations: isolateHistory.of("full"),
        });
      }
    }
    if (!(this.file in texts)) this.show(main);
    for (const file of this.#hidden.keys()) if (!(file in texts)) this.#hidden.delete(file);
  }

  show(file: string) {
    const next = this.#hidden.get(file);
    if (!next) return;
    this.#hidden.set(this.file, { state: this.view.state, scroll: this.view.scrollSnapshot() });
    this.#hidden.delete(file);
    this.file = file;
    this.view.setState(next.state);
    this.view.dispatch({ effects: next.scroll ?? EditorView.scrollIntoView(0) });
    this.#listener.switched();
  }

  reveal({ file, line, column }: Cursor, selected = "") {
    this.show(file);
    if (file !== this.file) return;
    const { doc } = this.view.state;
    const anchor = offsetOf(doc, line, column);
    const effects = [
      EditorView.scrollIntoView(anchor, { y: "center" }),
      markLine.of(doc.lineAt(anchor).from),
    ];
    const start = anchor + doc.sliceString(anchor).indexOf(selected);
    const selection =
      start < anchor ? { anchor } : { anchor: start, head: start + selected.length };
    this.view.dispatch({ selection, effects });
    this.view.focus();
  }

  cursor(offset = this.view.state.selection.main.head) {
    return cursorAt(this.file, this.view.state.doc, offset);
  }

  showDiagnostics(diagnostics: Diagnostic[]) {
    this.#updateEach(diagnostics, (state, own) =>
      setDiagnostics(
        state,
        own.map((diagnostic) => ({
          ...rangeOf(state.doc, diagnostic),
          severity: diagnostic.severity,
          message: diagnostic.message,
          renderMessage: () => diagnosticView(diagnostic),
          actions: diagnostic.fixes.map(({ title }) => ({
            name: title.replaceAll("`", ""),
            apply: () => this.#listener.fix(diagnostic, title),
          })),
        })),
      ),
    );
  }

  showProse(prose: Location[]) {
    this.#updateEach(prose, ({ doc }, own) => ({
      effects: markProse.of(own.map((at) => rangeOf(doc, at))),
    }));
  }

  #updateEach<T extends Location>(
    all: T[],
    change: (state: EditorState, own: T[]) => TransactionSpec,
  ) {
    for (const file of [this.file, ...this.#hidden.keys()]) {
      const state = this.#stateOf(file);
      if (state)
        this.#update(
          file,
          change(
            state,
            all.filter((each) => each.file === file),
          ),
        );
    }
  }

  #stateOf(file: string) {
    return file === this.file ? this.view.state : this.#hidden.get(file)?.state;
  }

  #update(file: string, change: TransactionSpec) {
    const hidden = this.#hidden.get(file);
    if (hidden) return void (hidden.state = hidden.state.update(change).state);
    this.#isTyping = false;
    this.view.dispatch(change);
    this.#isTyping = true;
  }

  #newState(file: string, doc: string) {
    const extensions = [
      this.services,
      syntaxOf(file),
      marks,
      lineNumbers(),
      lintGutter(),
      history(),
      search({ top: true }),
      closeBrackets(),
      bracketMatching(),
      highlightActiveLine(),
      highlightSpecialChars(),
      EditorView.lineWrapping,
      // Completions need room under the line that is being typed.
      EditorView.cursorScrollMargin.of({ x: 5, y: 64 }),
      EditorState.phrases.of(editorPhrases),
      EditorView.contentAttributes.of(() => ({
        "aria-label": words.textOf(file),
        lang: this.language,
        tabindex: "0",
      })),
      // Tab does not indent, so it always leads out of the editor.
      keymap.of([
        { key: "Tab", run: acceptCompletion },
        { key: "F8", run: nextDiagnostic },
        ...closeBracketsKeymap,
        ...defaultKeymap,
        ...searchKeymap,
        ...historyKeymap,
      ]),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged && this.#isTyping) this.#listener.typed(file, state.doc.toString());
      }),
    ];
    return EditorState.create({ doc, extensions });
  }
}

export function diagnosticView({ message, help }: Diagnostic) {
  return element("span", "", [
    enginesSentence(message),
    ...(help ? [" ", enginesSentence(help, "help")] : []),
  ]);
}
