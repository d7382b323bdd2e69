// What a language server would give the editor, from the same part of the engine.

import { autocompletion } from "@codemirror/autocomplete";
import type { CompletionContext } from "@codemirror/autocomplete";
import { EditorView, hoverTooltip, keymap } from "@codemirror/view";
import { byId, element } from "../../scripts/dom.js";
import type { Cursor, Diagnostic, Location } from "../engine/calls.ts";
import { ask, enginesSentence, menu, notify, pickFrom } from "../widgets.ts";
import { words } from "../words.ts";
import { withTexts } from "../workshop.ts";
import type { Workshop } from "../workshop.ts";
import type { Editor } from "./editor.ts";
import { edited, offsetOf } from "./places.ts";

export class Services {
  #workshop: Workshop;
  #editor: Editor;

  /** Each command's word, its key, and what it does. */
  readonly commands = [
    ["goToDefinition", "F12", () => this.#goToDefinition(this.#editor.cursor())],
    ["findUses", "Shift-F12", () => this.#findUses()],
    ["renameId", "F2", () => this.#rename()],
    ["explain", "F1", () => this.#explain()],
    ["quickFix", "Mod-.", () => this.#offerFixes()],
    ["goTo", "Mod-p", () => this.outline()],
  ] as const;

  constructor(workshop: Workshop, editor: Editor) {
    this.#workshop = workshop;
    this.#editor = editor;
    editor.services = [
      autocompletion({ override: [(context) => this.#complete(context)], icons: false }),
      hoverTooltip(async (_, pos) => {
        const dom = await this.#meaningAt(editor.cursor(pos));
        return dom && { pos, above: true, create: () => ({ dom }) };
      }),
      keymap.of(this.commands.map(([, key, run]) => ({ key, run: () => Boolean(run()) }))),
      EditorView.domEventHandlers({
        mousedown: (event, view) => {
          const offset = event.ctrlKey || event.metaKey ? view.posAtCoords(event) : null;
          return offset !== null && Boolean(this.#goToDefinition(editor.cursor(offset)));
        },
      }),
    ];
  }

  /** The text may have changed since the fix was offered, so it is looked for again. */
  async fix(offered: Diagnostic, title: string) {
    const { desk, keeper } = this.#workshop;
    const files = keeper.files;
    const distance = ({ line, column }: Diagnostic) =>
      Math.abs(line - offered.line) + Math.abs(column - offered.column) / 1000;
    const [same] = (await desk.check()).diagnostics
      .filter(({ file, message }) => file === offered.file && message === offered.message)
      .sort((one, other) => distance(one) - distance(other));
    const edits = same?.fixes.find((fix) => fix.title === title)?.edits;
    if (!edits?.[0] || files !== keeper.files) return;
    this.#workshop.replace(withTexts(files, edited(files.texts, edits)), words.fixed);
    this.#workshop.reveal(edits[0]);
  }

  async outline() {
    const names = await this.#workshop.desk.call("outline", {});
    const picks = names.map(({ name, sort, location }) => ({
      label: name,
      note: `${words.sorts[sort] ?? sort} · ${location.file}`,
      run: () => this.#workshop.reveal(location),
    }));
    pickFrom(words.goTo, picks);
  }

  async #complete({ state, pos, explicit }: CompletionContext) {
    if (!explicit && !/[\p{L}\p{N}_"{.[]/u.test(state.sliceDoc(pos - 1, pos))) return null;
    const cursor = this.#editor.cursor(pos);
    const { columns, items } = await this.#workshop.desk.call("complete", cursor);
    const from = offsetOf(state.doc, cursor.line, columns.start);
    const typed = state.sliceDoc(from, pos);
    // After a whole word or a closing quote, a list would only take the next Enter.
    const isDone = items.some(({ label }) => label === typed) || (typed === "" && !explicit);
    if (items.length === 0 || from > pos || (isDone && !explicit)) return null;
    const options = items.map(({ label, text, sort, description }, place) => ({
      label,
      apply: text,
      detail: words.sorts[sort],
      info: description ? () => enginesSentence(description) : undefined,
      boost: Math.max(-99, -place),
    }));
    return { from, to: Math.max(pos, offsetOf(state.doc, cursor.line, columns.end)), options };
  }

  async #meaningAt(cursor: Cursor) {
    const hover = await this.#workshop.desk.call("hover", cursor);
    if (!hover) return null;
    const excerpt = hover.definition ? [element("pre", "", [hover.definition[1]])] : [];
    return element("div", "meaning", [
      enginesSentence(`\`${hover.word}\`: ${hover.meaning}`),
      ...excerpt,
    ]);
  }

  /** As a notice, which a screen reader reads out and a finger can ask for. */
  async #explain() {
    notify((await this.#meaningAt(this.#editor.cursor())) ?? words.noName);
  }

  async #goToDefinition(cursor: Cursor) {
    this.#goToOneOf(words.goToDefinition, await this.#workshop.desk.call("definitions", cursor));
  }

  async #findUses() {
    this.#goToOneOf(
      words.findUses,
      await this.#workshop.desk.call("references", this.#editor.cursor()),
    );
  }

  #goToOneOf(title: string, places: Location[]) {
    if (!places[0]) return notify(words.noName);
    if (places.length === 1) return this.#workshop.reveal(places[0]);
    const { texts } = this.#workshop.keeper.files;
    const picks = places.map((place) => ({
      label: texts[place.file]?.split("\n")[place.line - 1]?.trim().slice(0, 80) ?? "",
      note: `${place.file}:${place.line}`,
      run: () => this.#workshop.reveal(place),
    }));
    pickFrom(title, picks);
  }

  async #rename() {
    const [{ desk, keeper }, cursor] = [this.#workshop, this.#editor.cursor()];
    const old = (await desk.callFresh("name", cursor))?.name;
    if (!old) return notify(words.noName);
    ask(words.renaming(old), old, async (name) => {
      const { edits, warning } = await desk.callFresh("rename", { ...cursor, name });
      if (edits.length === 0) return;
      const files = withTexts(keeper.files, edited(keeper.files.texts, edits));
      this.#workshop.replace(files, `${words.renamed(old, name)} ${warning ?? ""}`);
    });
  }

  async #offerFixes() {
    const { file, line } = this.#editor.cursor();
    const { diagnostics } = await this.#workshop.desk.check();
    const here = diagnostics.filter(
      (it) => it.file === file && it.line <= line && line <= it.end_line,
    );
    const items = here.flatMap((diagnostic) =>
      diagnostic.fixes.map(({ title }) => ({
        label: title.replaceAll("`", ""),
        run: () => void this.fix(diagnostic, title),
      })),
    );
    if (items.length === 0) return notify(words.noFix);
    const anchor = byId("editor").querySelector<HTMLElement>(".cm-activeLine") ?? byId("tools");
    menu.open(anchor, words.quickFix, [...items, { label: words.close }]);
  }
}
