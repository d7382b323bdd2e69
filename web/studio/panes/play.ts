// The game beside the text. It is its seed and its lines, and the engine plays them in each new world.

import { connectOverview, showLudo, showTicTacToe } from "../../scripts/boards.js";
import { CommandLine } from "../../scripts/command-line.js";
import { byId, element } from "../../scripts/dom.js";
import type { Choice } from "../../scripts/engine.js";
import { showRows } from "../../scripts/panels.js";
import type { Played, Script, World } from "../engine/calls.ts";
import { readNote, writeNote } from "../projects/notes.ts";
import { field, link, menu, notify, offer, onClick } from "../widgets.ts";
import { language, words } from "../words.ts";
import type { Workshop } from "../workshop.ts";
import { Story } from "./story.ts";

const NEW_GAME: Script = { seed: "1", language: "", lines: [] };

export class Play {
  /** The id of the room in which the player stands. */
  room: string | null = null;
  #workshop: Workshop;
  #moved: () => void;
  #story: Story;
  #world: World | null = null;
  #script = NEW_GAME;
  #cell: number | undefined;
  #isOver = false;
  #completions = { line: "", words: [] as string[] };
  #commandLine = new CommandLine(
    [],
    (line) => this.#send(line),
    (...line) => this.#complete(...line),
  );

  constructor(workshop: Workshop, moved: () => void) {
    this.#workshop = workshop;
    this.#moved = moved;
    this.#story = new Story(workshop, (step) => this.replace(this.#until(step), words.rewound));
    connectOverview();
    onClick("restart", () => this.replace({ lines: [] }, words.restarted));
    onClick("back", () => this.#go(this.#until(-1)));
    onToggle("show-trace", () => this.#go({}));
    onToggle("show-variables", (isOn) => (byId("variables").hidden = !isOn));
    const [seed, spoken] = [field("input", "seed"), field("select", "game-language")];
    seed.addEventListener("change", () => {
      if (!/^\d{1,19}$/.test(seed.value)) seed.value = this.#script.seed;
      void this.#go({ seed: seed.value });
    });
    spoken.addEventListener("change", () => this.#go({ language: spoken.value }));
  }

  get language() {
    return this.#script.language;
  }

  get #noteName() {
    return `game/${this.#workshop.keeper.project.id}`;
  }

  /** Takes up the game of the project that has just been opened. */
  open() {
    this.#script = readNote<Script>(this.#noteName) ?? NEW_GAME;
    [this.#world, this.room, this.#cell] = [null, null, undefined];
    this.#story.clear();
    for (const id of ["here", "replay-note", "variables"]) byId(id).replaceChildren();
    byId("board").hidden = true;
    this.#commandLine.show(null);
  }

  /** After an edit. With no `world`, the game goes on in the last one that had no errors. */
  async replay(world: World | null) {
    const note = byId("replay-note");
    if (!world) return note.replaceChildren(this.#world ? words.playsOlder : words.cannotPlay);
    const isFirst = this.#world === null;
    this.#world = world;
    if (!world.languages.includes(this.language)) {
      const best = world.languages.includes(language) ? language : (world.languages[0] ?? "");
      this.#script = { ...this.#script, language: best };
    }
    const played = await this.#play(isFirst);
    if (!played) return;
    const { change, lines } = played;
    if (!change)
      return note.replaceChildren(isFirst || !lines[0] ? "" : words.unchanged(lines.length));
    const line = lines[change.step - 1];
    const news = line === undefined ? words.openingChanged : words.replyChanged(change.step, line);
    note.replaceChildren(link(news, () => this.#story.showChange()));
  }

  /** Before the replay that follows a change of the studio's own language. */
  reword() {
    this.#story.clear();
    this.#world = null;
    if (this.#script.lines.length === 0) this.#script = { ...this.#script, language: "" };
  }

  /** Plays another game, and offers to bring this one back. */
  replace(script: Partial<Script>, notice: string) {
    const before = this.#script;
    if (before.lines.length > 0) notify(notice, { undo: () => this.#go(before) });
    this.#cell = undefined;
    return this.#go(script);
  }

  /** Takes back the command that ended the game, if one did, so that the player can walk on. */
  async resume() {
    while (this.#world && this.#isOver && this.#script.lines.length > 0)
      await this.#go(this.#until(-1));
  }

  #until(step: number) {
    return { lines: this.#script.lines.slice(0, step) };
  }

  #send(line: string) {
    void this.#go({ lines: [...this.#script.lines, line] });
  }

  async #go(script: Partial<Script>) {
    if (!this.#world) return;
    this.#script = { ...this.#script, ...script };
    this.#script.language ||= this.#world.languages[0] ?? "";
    const [{ world }] = await Promise.all([this.#workshop.desk.check(), this.#play(true)]);
    if (world) byId("replay-note").replaceChildren();
  }

  /** `null` if the author has played on meanwhile. */
  async #play(isNewReply: boolean) {
    const script = this.#script;
    const hasTrace = byId("show-trace").ariaPressed === "true" && this.#world?.kind === "adventure";
    byId("play-pane").dataset.state = "behind";
    const played = await this.#workshop.desk.call("play", {
      script,
      view: { hasTrace, cell: this.#cell },
    });
    if (script !== this.#script) return null;
    script.lines = played.lines;
    writeNote(this.#noteName, script);
    this.#drawControls(played);
    this.#story.draw(played, hasTrace, isNewReply);
    byId("play-pane").dataset.state = "current";
    this.room = played.room;
    this.#isOver = played.rows.some(({ choices }) =>
      choices.some(({ press }) => press.does === "newGame"),
    );
    this.#moved();
    return played;
  }

  #drawControls({ rows, panel, variables, bag, lines }: Played) {
    const { kind, languages = [] } = this.#world ?? {};
    const takesCommands = kind === "adventure";
    byId("studio").dataset.kind = kind;
    this.#completions.line = "";
    this.#commandLine.show(
      kind === "ludo" ? null : { label: words.command, button: words.send, takesCommands },
    );
    showRows(rows, (choice, pressed) => void this.#choose(choice, pressed));
    byId("board").hidden = takesCommands;
    byId("cells").removeAttribute("aria-hidden");
    byId("overview").replaceChildren();
    if (panel.kind === "ludo") showLudo(panel);
    if (panel.kind === "tictactoe") showTicTacToe(panel, (line) => this.#send(line));
    const facts = [...variables, { name: words.bag, value: bag.join(", ") || "–" }];
    byId("variables").replaceChildren(
      ...facts.map(({ name, value }) =>
        element("div", "", [element("dt", "", [name]), element("dd", "", [value])]),
      ),
    );
    byId("back").ariaDisabled = String(lines.length === 0);
    if (document.activeElement !== byId("seed")) field("input", "seed").value = this.#script.seed;
    const spoken = [...new Set([...languages, this.language])];
    offer(
      field("select", "game-language"),
      spoken.map((code) => [code, code]),
      this.language,
    );
    byId("game-language").hidden = spoken.length < 2;
  }

  async #choose({ label, press }: Choice, pressed: HTMLElement) {
    if (press.does === "send") {
      this.#send(press.with);
    } else if (press.does === "open") {
      const choices = await this.#workshop.desk.call("menu", { key: press.with });
      const items = choices.map((each) => ({
        label: each.label,
        run: () => void this.#choose(each, pressed),
      }));
      menu.open(pressed, label, [...items, { label: words.close }]);
    } else if (press.does === "lookAt") {
      this.#cell = press.with;
      await this.#go({});
    } else if (press.does === "playOn") {
      await this.#go(this.#until(-1));
    } else {
      await this.replace({ lines: [] }, words.restarted);
    }
  }

  /** The command line wants its words at once, so it is made to ask again when they have come. */
  #complete(before: string, partial: string) {
    const line = before + partial;
    if (line === this.#completions.line) return this.#completions.words;
    void this.#workshop.desk.call("words", { before, partial }).then((words) => {
      if (field("input", "line").value !== line) return;
      this.#completions = { line, words };
      byId("line").dispatchEvent(new Event("input"));
    });
    return [];
  }
}

function onToggle(id: string, act: (isOn: boolean) => unknown) {
  onClick(id, (pressed) => {
    pressed.ariaPressed = String(pressed.ariaPressed !== "true");
    act(pressed.ariaPressed === "true");
  });
}
