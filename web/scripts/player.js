// Passes what the player does to the session, and draws the screen that comes back.

/** @import { Choice, Page, Screen } from "./engine.js" */
/** @import { MenuItem } from "./menu.js" */
import { connectOverview, showLudo, showTicTacToe } from "./boards.js";
import { CommandLine } from "./command-line.js";
import { byId, element } from "./dom.js";
import { showFrame } from "./frame.js";
import { Menu } from "./menu.js";
import { hideNotice } from "./notice.js";
import { connectTabs, showAdventure, showResult, showRows } from "./panels.js";
import { Session } from "./session.js";
import { guardAgainstSlips } from "./slips.js";

/** In milliseconds: long enough to see one's own move before the answer to it. */
const COMPUTER_DELAY = 400;
/** No save is larger, and reading a film by mistake would freeze the page. */
const LARGEST_SAVE = 64 << 20;

export class Player {
  #engine;
  #session;
  #menu = new Menu();
  #commandLine;
  #fileChooser = /** @type {HTMLInputElement} */ (byId("save-file"));
  #computerTimer = 0;

  /**
   * @param {Page} engine
   * @param {string | null} seedOfExport
   */
  constructor(engine, seedOfExport) {
    this.#engine = engine;
    this.#session = new Session(engine, seedOfExport, (screen) => this.#draw(screen));
    this.#commandLine = new CommandLine(
      this.#session.history,
      (line) => this.#send(line),
      (before, partial) => engine.completions(before, partial),
    );
    this.#connectFrame();
    byId("page").hidden = false;
    this.#session.open();
    this.#commandLine.focusUnlessTouchScreen();
  }

  #connectFrame() {
    this.#commandLine.catchStrayLetters();
    guardAgainstSlips();
    connectTabs();
    connectOverview();
    const language = /** @type {HTMLSelectElement} */ (byId("language"));
    language.addEventListener("change", () => this.#session.speak(language.value));
    byId("open-menu").addEventListener("click", () => this.#openPageMenu());
    byId("dismiss").addEventListener("click", hideNotice);
    this.#fileChooser.addEventListener("change", () => void this.#loadChosenFile());
  }

  /** @param {string} line */
  #send(line) {
    this.#session.act((engine) => engine.send(line));
  }

  /** @param {Screen} screen */
  #draw(screen) {
    const buttonsBefore = byId("here").getBoundingClientRect();
    const wasOver = document.getElementById("result") !== null;
    showFrame(screen);
    this.#commandLine.show(screen.prompt);
    if (screen.result === null) showRows(screen.rows, this.#choose);
    else showResult(screen.result, screen.rows, this.#choose, wasOver ? null : buttonsBefore);
    this.#showPanel(screen);
  }

  /** @param {Screen} screen */
  #showPanel({ panel }) {
    clearTimeout(this.#computerTimer);
    if (panel.kind === "adventure") {
      showAdventure(panel, this.#session.label("bag_empty"), this.#choose);
    } else if (panel.kind === "ludo") {
      showLudo(panel);
    } else if (panel.kind === "tictactoe") {
      showTicTacToe(panel, (line) => this.#send(line));
      if (panel.waits) {
        const move = () => this.#session.act((engine) => engine.proceed());
        this.#computerTimer = window.setTimeout(move, COMPUTER_DELAY);
      }
    }
  }

  /**
   * @param {Choice} choice
   * @param {HTMLElement} pressed
   */
  #choose = (choice, pressed) => {
    const { label, question, press } = choice;
    if (question !== null) {
      const run = () => this.#choose({ ...choice, question: null }, pressed);
      this.#ask(pressed, question, { label, run });
    } else if (press.does === "send") {
      this.#send(press.with);
    } else if (press.does === "open") {
      const items = this.#items(JSON.parse(this.#engine.menu(press.with)), pressed);
      this.#menu.open(pressed, label, [...items, this.#item("close")]);
    } else if (press.does === "lookAt") {
      this.#session.act((engine) => engine.look_at(press.with));
    } else if (press.does === "playOn") {
      this.#session.playOn();
    } else {
      this.#restart();
    }
  };

  /**
   * @param {Choice[]} choices
   * @param {HTMLElement} opener
   * @returns {MenuItem[]}
   */
  #items(choices, opener) {
    return choices.map((each) => ({ label: each.label, run: () => this.#choose(each, opener) }));
  }

  /**
   * @param {string} key The key of its label.
   * @param {() => void} [run]
   * @returns {MenuItem}
   */
  #item(key, run) {
    return { label: this.#session.label(key), run };
  }

  #openPageMenu() {
    const { menu, memory, hasSaves, steps, result } = this.#session.screen;
    const opener = byId("open-menu");
    const items = this.#items(menu, opener);
    if (hasSaves && memory) items.push(this.#item("download", () => this.#download()));
    if (hasSaves) items.push(this.#item("upload", () => this.#fileChooser.click()));
    const isUnderWay = steps > 0 && result === null;
    const restart = this.#item("new_game", () => this.#restart());
    const askFirst = () => this.#ask(opener, this.#session.label("abandon"), restart);
    const newGame = isUnderWay ? { ...restart, run: askFirst } : restart;
    items.push(...this.#earlierGames(), newGame, this.#item("close"));
    this.#menu.open(opener, this.#session.label("menu"), items);
  }

  /** @returns {MenuItem[]} */
  #earlierGames() {
    const session = this.#session;
    return session.earlier.map((earlier) => ({
      label: `${session.label("earlier_game")} (${session.label("steps")}: ${earlier.steps})`,
      run: () => session.bringBack(earlier),
    }));
  }

  /**
   * The harmless answer comes first, so it has the focus, and on a phone the place of New game.
   * @param {HTMLElement} opener
   * @param {string} question
   * @param {MenuItem} consent
   */
  #ask(opener, question, consent) {
    this.#menu.open(opener, question, [this.#item("close"), consent]);
  }

  #restart() {
    this.#session.restart();
    this.#commandLine.focusUnlessTouchScreen();
  }

  #download() {
    const link = element("a", "");
    // As plain text, some browsers would add `.txt` to the name.
    const file = new Blob([this.#engine.save_file() ?? ""], { type: "application/octet-stream" });
    link.href = URL.createObjectURL(file);
    link.download = `${this.#engine.world_id()}.save`;
    link.click();
  }

  async #loadChosenFile() {
    const file = this.#fileChooser.files?.[0];
    if (!file) return;
    // Unlike `file.text()`, a reader also knows UTF-16 by its byte order mark.
    const reader = new FileReader();
    reader.readAsText(file.slice(0, LARGEST_SAVE));
    await new Promise((resolve) => reader.addEventListener("loadend", resolve));
    // A file that cannot be read is refused as an empty one is.
    const save = typeof reader.result === "string" ? reader.result : "";
    // Otherwise choosing the same file again would be no change.
    this.#fileChooser.value = "";
    this.#session.act((engine) => engine.load(save));
  }
}
