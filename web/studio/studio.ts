// Joins the parts: an edit is kept at once, and after a pause everything else catches up with it.

import { redo, undo } from "@codemirror/commands";
import { openSearchPanel } from "@codemirror/search";
import { byId } from "../scripts/dom.js";
import { Projects, fromStarter, nameOf } from "./dialogs/projects.ts";
import { showRecipes } from "./dialogs/recipes.ts";
import { showVersions } from "./dialogs/versions.ts";
import { Editor } from "./editor/editor.ts";
import { Services } from "./editor/services.ts";
import type { Checked, Cursor, Files, Script } from "./engine/calls.ts";
import { Desk, asCharacters } from "./engine/engine.ts";
import { FileTabs } from "./panes/files.ts";
import { MapPane } from "./panes/map.ts";
import { Play } from "./panes/play.ts";
import { showProblems } from "./panes/problems.ts";
import { connectTabs, leaveMissingPane, showPane } from "./panes/tabs.ts";
import { Tests } from "./panes/tests.ts";
import { Verdict } from "./panes/verdict.ts";
import type { Payload } from "./payload.ts";
import { Keeper } from "./projects/keeper.ts";
import type { Shelf } from "./projects/shelf.ts";
import { download, downloadFiles } from "./projects/transfer.ts";
import { announce, field, hideNotice, menu, notify, onClick } from "./widgets.ts";
import { language, speak, words } from "./words.ts";
import { stemOf, withTexts } from "./workshop.ts";
import type { Workshop } from "./workshop.ts";

/** In milliseconds: what counts as a pause in typing. */
const PAUSE = 250;

export class Studio implements Workshop {
  readonly desk: Desk;
  readonly keeper: Keeper;
  #payload: Payload;
  #editor: Editor;
  #services: Services;
  #tabs: FileTabs;
  #play: Play;
  #map: MapPane;
  #tests: Tests;
  #verdict: Verdict;
  #checked: Checked = { diagnostics: [], world: null };
  #timer = 0;
  #packedPlayer: string | undefined;

  constructor(payload: Payload, shelf: Shelf) {
    this.#payload = payload;
    this.desk = new Desk(payload, () => this.keeper.files);
    this.keeper = new Keeper(shelf, {
      opened: () => this.#opened(),
      overtaken: () => {
        this.#follow();
        notify(this.keeper.project.isDeleted ? words.deletedElsewhere : words.changedElsewhere, {
          lasts: true,
        });
      },
      split: () => notify(words.split, { lasts: true }),
      stored: () => this.#showStorage(),
    });
    this.#editor = new Editor({
      typed: (file, text) => this.#typed(file, text),
      switched: () => this.#tabs.draw(this.#checked.diagnostics),
      fix: (diagnostic, title) => void this.#services.fix(diagnostic, title),
    });
    const play = (script: Script) => {
      showPane("play");
      void this.#play.replace(script, words.gameReplaced);
    };
    this.#services = new Services(this, this.#editor);
    this.#tabs = new FileTabs(this, this.#editor);
    this.#play = new Play(this, () => this.#drawMap());
    this.#map = new MapPane(this);
    this.#tests = new Tests(this, play);
    this.#verdict = new Verdict(payload, this, { play, showFigures: () => showPane("figures") });
  }

  async begin() {
    byId("studio").hidden = false;
    await this.keeper.begin(fromStarter("small"));
    this.#connectHeader();
    this.#connectTools();
    this.#connectKeys();
    connectTabs(() => this.#drawMap());
  }

  reveal(place: Cursor, selected?: string) {
    this.#editor.reveal(place, selected);
  }

  replace(files: Files, notice: string) {
    const before = this.keeper.files;
    this.keeper.replace(files);
    this.#follow();
    notify(notice, { undo: () => this.replace(before, words.undone) });
  }

  #opened() {
    hideNotice();
    this.#checked = { diagnostics: [], world: null };
    this.desk.forget();
    this.#editor.open(this.keeper.files);
    this.#play.open();
    this.#map.clear();
    this.#tests.clear();
    this.#verdict.clear();
    this.#showStorage();
    this.#changed(0);
  }

  #typed(file: string, text: string) {
    hideNotice({ unlessLasting: true });
    this.keeper.edit(withTexts(this.keeper.files, { [file]: text }));
    this.#changed(PAUSE);
  }

  #follow() {
    this.#editor.follow(this.keeper.files);
    this.#changed(0);
  }

  #changed(pause: number) {
    this.#verdict.outdate();
    byId("studio").dataset.state = "behind";
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => void this.#catchUp(), pause);
  }

  /** What the author looks at comes first. Each stage gives way to a newer edit. */
  async #catchUp() {
    const [files, start] = [this.keeper.files, performance.now()];
    const isOutdated = () => files !== this.keeper.files;
    const checked = await this.desk.check();
    if (isOutdated()) return;
    const { diagnostics, world } = (this.#checked = checked);
    const replayed = this.#play.replay(world);
    this.#editor.showDiagnostics(diagnostics);
    this.#tabs.draw(diagnostics);
    showProblems(checked, this, this.#services);
    await replayed;
    performance.clearMeasures();
    performance.measure("diagnostics and replay", { start });
    if (isOutdated()) return;
    if (world)
      this.keeper.retitle(world.titles[Math.max(0, world.languages.indexOf(language))] ?? "");
    this.#editor.language = world?.languages[0] ?? this.#editor.language;
    leaveMissingPane();
    if (world) void this.#verdict.refresh(this.#play.language);
    else this.#verdict.outdate(words.waitsForMending);
    this.#editor.showProse(await this.desk.callFresh("prose", {}));
    await this.#tests.run(world === null);
    byId("studio").dataset.state = "current";
  }

  #drawMap() {
    if (this.#play.room !== null) void this.#map.draw(this.#play.language, this.#play.room);
  }

  #showStorage() {
    const { project, isStored, atRisk } = this.keeper;
    announce(byId("project-name"), nameOf(project));
    document.title = `${nameOf(project)} · ${words.studio}`;
    announce(byId("saved"), isStored ? words.saved : words.notSaved);
    byId("saved").classList.toggle("bad", !isStored);
    byId("unstored").hidden = atRisk.length === 0;
    announce(byId("unstored-text"), atRisk[0] ? words.unstored(atRisk.map(nameOf).join(", ")) : "");
  }

  #connectHeader() {
    const { keeper } = this;
    const projects = new Projects(this);
    onClick("open-projects", () => projects.show());
    onClick("open-versions", () => showVersions(this));
    const save = (project = keeper.project) => {
      downloadFiles(project.files);
      keeper.noteDownload(project);
    };
    onClick("download-files", () => save());
    onClick("rescue", () => keeper.atRisk.forEach((project) => save(project)));
    onClick("share", () => this.#share());
    const chosen = Object.assign(field("select", "language"), { value: language });
    chosen.addEventListener("change", () => {
      speak(chosen.value);
      hideNotice();
      this.#play.reword();
      this.#showStorage();
      this.#changed(0);
    });
    addEventListener("beforeunload", (event) => {
      if (keeper.atRisk.length > 0) event.preventDefault();
    });
  }

  async #share() {
    const { world, diagnostics } = await this.desk.check();
    if (!world) {
      if (diagnostics[0]) this.reveal(diagnostics[0]);
      return notify(words.cannotShare);
    }
    const name = `${stemOf(this.keeper.files.main)}.html`;
    notify(words.sharing);
    const { module, script, scriptHash } = this.#payload.player;
    this.#packedPlayer ??= await this.desk.call("pack", { bytes: asCharacters(module) });
    const runtime = { engine: this.#packedPlayer, script, scriptHash };
    download(name, await this.desk.call("export", { runtime }));
    notify(words.shared(name));
  }

  #connectTools() {
    const { view } = this.#editor;
    const inEditor = (command: (editor: typeof view) => unknown) => () => {
      view.focus();
      command(view);
    };
    onClick("undo", inEditor(undo));
    onClick("redo", inEditor(redo));
    onClick("find", inEditor(openSearchPanel));
    onClick("open-recipes", () => showRecipes(this.#payload.recipes, this, this.#play));
    onClick("more", (pressed) => {
      const modifier = /Mac|iPad/.test(navigator.userAgent) ? "⌘" : "Ctrl";
      const commands = this.#services.commands.map(([word, key, run]) => ({
        label: `${words[word]} (${key.replace("Mod", modifier).replace(/-.?/, (end) => `+${end.slice(1).toUpperCase()}`)})`,
        run: inEditor(run),
      }));
      menu.open(pressed, words.more, [
        ...commands,
        ...this.#tabs.menuItems(),
        { label: words.close },
      ]);
    });
  }

  #connectKeys() {
    const listener = (event: KeyboardEvent) => {
      if (
        !(event.ctrlKey || event.metaKey) ||
        event.altKey ||
        document.querySelector("dialog[open]")
      )
        return;
      if (event.key.toLowerCase() === "s") {
        void this.keeper.keepVersion("asked");
        notify(words.versionKept);
      } else if (event.key === "Enter" && this.#editor.view.hasFocus) {
        showPane("play");
        (byId("prompt").hidden ? byId("story") : byId("line")).focus();
      } else if (event.key === "Enter") {
        this.#editor.view.focus();
      } else return;
      event.preventDefault();
      event.stopPropagation();
    };
    addEventListener("keydown", listener, { capture: true });
  }
}
