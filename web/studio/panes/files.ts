// A tab for each file, and what can be done with a file.

import { button, byId, element, scrollWithin } from "../../scripts/dom.js";
import type { Editor } from "../editor/editor.ts";
import type { Diagnostic, Texts } from "../engine/calls.ts";
import { Refusal } from "../engine/engine.ts";
import { isProjectPath } from "../projects/transfer.ts";
import { ask } from "../widgets.ts";
import { words } from "../words.ts";
import { isTranscript, unusedPath, withTexts } from "../workshop.ts";
import type { Workshop } from "../workshop.ts";

export class FileTabs {
  #workshop: Workshop;
  #editor: Editor;
  #drawn = "";

  constructor(workshop: Workshop, editor: Editor) {
    this.#workshop = workshop;
    this.#editor = editor;
  }

  draw(diagnostics: Diagnostic[]) {
    const { main, texts } = this.#workshop.keeper.files;
    const rank = (file: string) => (file === main ? 0 : isTranscript(file) ? 2 : 1);
    const files = Object.keys(texts).sort(
      (one, other) => rank(one) - rank(other) || one.localeCompare(other),
    );
    const faulty = new Set(
      diagnostics.filter((it) => it.severity === "error").map(({ file }) => file),
    );
    const state = JSON.stringify([files, [...faulty], this.#editor.file, words.hasErrors]);
    if (state === this.#drawn) return;
    this.#drawn = state;
    const tabs = files.map((file) => {
      const name = file.slice(file.lastIndexOf("/") + 1);
      const sign = faulty.has(file)
        ? [element("span", "fault", [element("span", "unseen", [words.hasErrors])])]
        : [];
      const tab = button("", [name, ...sign], () => {
        this.#editor.show(file);
        this.#editor.view.focus();
      });
      tab.title = file;
      tab.ariaCurrent = String(file === this.#editor.file);
      return tab;
    });
    byId("files").replaceChildren(...tabs);
    scrollWithin(byId("files"), tabs[files.indexOf(this.#editor.file)] ?? null);
  }

  menuItems() {
    const isMain = this.#editor.file === this.#workshop.keeper.files.main;
    return [
      { label: words.newFile, run: () => this.#add() },
      { label: words.renameFile, run: () => this.#rename(this.#editor.file) },
      ...(isMain ? [] : [{ label: words.deleteFile, run: () => this.#delete(this.#editor.file) }]),
    ];
  }

  #add() {
    const { desk, keeper } = this.#workshop;
    const extension = /\.ron$/i.test(keeper.files.main) ? "ron" : "toml";
    ask(
      words.newFile,
      unusedPath(keeper.files, (number) => `part${number}.${extension}`),
      async (file) => {
        this.#vet(file);
        const text = isTranscript(file)
          ? ""
          : /\.ron$/i.test(file)
            ? "(\n    rooms: {},\n)\n"
            : "[rooms]\n";
        // A broken world may be waiting for this very file.
        const isIncluded = text && (await desk.check()).world;
        const texts = isIncluded
          ? (await desk.callFresh("add_file", { file, text })).texts
          : { [file]: text };
        this.#workshop.replace(withTexts(keeper.files, texts), words.fileAdded(file));
        this.#editor.show(file);
      },
    );
  }

  #rename(old: string) {
    ask(words.renameFile, old, (file) => {
      if (file === old) return;
      const { main, texts } = this.#workshop.keeper.files;
      this.#vet(file, old);
      if (old === main && (file.includes("/") || isTranscript(file)))
        throw new Refusal(words.badMainName);
      const renamed = { ...without(texts, old), [file]: texts[old] ?? "" };
      this.#workshop.replace(
        { main: old === main ? file : main, texts: renamed },
        words.renamed(old, file),
      );
      this.#editor.show(file);
    });
  }

  #delete(file: string) {
    const { main, texts } = this.#workshop.keeper.files;
    this.#workshop.replace({ main, texts: without(texts, file) }, words.deleted(file));
  }

  #vet(file: string, former = "") {
    if (!isProjectPath(file)) throw new Refusal(words.badFileName);
    // On most disks, names that differ only in their case are one file.
    const others = Object.keys(without(this.#workshop.keeper.files.texts, former));
    if (others.some((other) => other.toLowerCase() === file.toLowerCase()))
      throw new Refusal(words.fileExists);
  }
}

function without(texts: Texts, file: string) {
  return Object.fromEntries(Object.entries(texts).filter(([path]) => path !== file));
}
