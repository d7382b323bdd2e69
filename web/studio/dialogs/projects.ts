// The author's projects, and the ways to begin one.

import { button, byId, element } from "../../scripts/dom.js";
import type { Files } from "../engine/calls.ts";
import type { Project } from "../projects/shelf.ts";
import { readFiles } from "../projects/transfer.ts";
import { closeDialog, field, notify, showDialog } from "../widgets.ts";
import { language, when, words } from "../words.ts";
import type { Workshop } from "../workshop.ts";

export function nameOf({ title, files, isCopy }: Project) {
  return (title || files.main) + (isCopy ? ` (${words.copy})` : "");
}

/** Two worlds with one id would share their players' saves, so each new one gets its own. */
export function fromStarter(sort: "small" | "empty"): Files {
  const [main, text] = words.starters[sort];
  const id = `game_${Math.random().toString(36).slice(2, 8)}`;
  return { main, texts: { [main]: text.replace('"my_game"', `"${id}"`) } };
}

export class Projects {
  #workshop: Workshop;
  #replaces = false;

  constructor(workshop: Workshop) {
    this.#workshop = workshop;
    for (const chooser of [field("input", "file-chooser"), field("input", "folder-chooser")]) {
      chooser.addEventListener("change", () => {
        void this.#take([...(chooser.files ?? [])], this.#replaces);
        // Otherwise choosing the same file again would be no change.
        chooser.value = "";
      });
    }
    const onFiles = (type: "dragover" | "drop", act?: (files: File[]) => void) => {
      const listener = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        // The editor would paste the file, and the browser would leave the page for it.
        event.preventDefault();
        event.stopPropagation();
        act?.([...event.dataTransfer.files]);
      };
      addEventListener(type, listener, { capture: true });
    };
    onFiles("dragover");
    onFiles("drop", (files) => void this.#take(files, false));
  }

  async show() {
    const { desk, keeper } = this.#workshop;
    const projects = await keeper.projects();
    const [kept, deleted] = [
      projects.filter((it) => !it.isDeleted),
      projects.filter((it) => it.isDeleted),
    ];
    const card = (title: string, note: string, act: () => unknown) =>
      button("card", [element("strong", "", [title]), " ", element("small", "", [note])], act);
    const choose = (id: string, replaces: boolean) => () => {
      this.#replaces = replaces;
      byId(id).click();
    };
    const heading = (title: string) => element("h3", "", [title]);
    const list = (title: string, rows: HTMLElement[]) =>
      rows[0] ? [heading(title), element("ul", "list", rows)] : [];
    const starts = element("div", "cards", [
      card(words.smallWorld, words.smallWorldNote, () => this.#begin(fromStarter("small"))),
      card(words.emptyWorld, words.emptyWorldNote, () => this.#begin(fromStarter("empty"))),
    ]);
    const openers = element("div", "buttons", [
      button("", [words.openFiles], choose("file-chooser", false)),
      button("", [words.openFolder], choose("folder-chooser", false)),
      button("", [words.replaceFiles], choose("file-chooser", true)),
    ]);
    showDialog(words.projects, "wide", [
      element("div", "", [
        ...list(
          words.yourProjects,
          kept.map((project) => this.#row(project)),
        ),
        ...list(
          words.deletedProjects,
          deleted.map((project) => this.#deletedRow(project)),
        ),
      ]),
      element("div", "", [heading(words.ownFiles), openers, heading(words.begin), starts]),
    ]);
    // The dialog does not wait for the engine, which a huge world may keep busy.
    for (const { world, kind, title } of await desk.call("bundled", { language })) {
      const copy = async () => this.#begin(await desk.call("copy", { world }));
      starts.append(card(title || world, words.kinds[kind], copy));
    }
  }

  #row(project: Project) {
    const { keeper } = this.#workshop;
    const isOpen = project.id === keeper.project.id;
    const note = element("small", "", [isOpen ? words.isOpen : when(project.changedAt)]);
    const open = button(
      "entry",
      [element("strong", "", [nameOf(project)]), " ", note],
      async () => {
        if (!isOpen) await keeper.open(project.id);
        closeDialog();
      },
    );
    const remove = button("subtle", [words.delete], () => this.#delete(project));
    remove.ariaLabel = `${words.delete}: ${nameOf(project)}`;
    return element("li", isOpen ? "open" : "", [open, remove]);
  }

  #deletedRow(project: Project) {
    const { keeper } = this.#workshop;
    const thenShow = (act: () => Promise<unknown>) => () => act().then(() => this.show());
    const confirm = () =>
      showDialog(words.erasing(nameOf(project)), "question", [
        element("div", "buttons", [
          button("", [words.keepIt], () => this.show()),
          button(
            "danger",
            [words.erase],
            thenShow(() => keeper.erase(project.id)),
          ),
        ]),
      ]);
    return element("li", "", [
      element("span", "entry", [nameOf(project)]),
      button(
        "small",
        [words.bringBack],
        thenShow(() => keeper.setDeleted(project.id, false)),
      ),
      button("small subtle", [words.erase], confirm),
    ]);
  }

  async #delete(project: Project) {
    const { keeper } = this.#workshop;
    const wasOpen = project.id === keeper.project.id;
    await keeper.setDeleted(project.id, true);
    if (wasOpen) {
      const next = (await keeper.projects()).find(({ isDeleted }) => !isDeleted);
      await (next ? keeper.open(next.id) : keeper.create(fromStarter("small")));
    }
    const undo = async () => {
      await keeper.setDeleted(project.id, false);
      if (wasOpen) await keeper.open(project.id);
    };
    notify(words.deleted(nameOf(project)), { undo });
    await this.show();
  }

  async #begin(files: Files) {
    await this.#workshop.keeper.create(files);
    closeDialog();
    // Otherwise a browser that is short of room may clear the projects unasked.
    void navigator.storage?.persist?.().catch(() => {});
  }

  async #take(chosen: File[], replaces: boolean) {
    if (chosen.length === 0) return;
    closeDialog();
    const files = await readFiles(chosen, this.#workshop.desk);
    if (replaces) this.#workshop.replace(files, words.filesReplaced);
    else await this.#begin(files);
  }
}
