// Passes what the player does to the engine, and draws and remembers the screen that comes back.

/** @import { Choice, Page, Screen, Start } from "./engine.js" */
/** @import { MenuItem } from "./menu.js" */
import { showLudo, showTicTacToe } from "./boards.js";
import { CommandLine } from "./command-line.js";
import { byId, element } from "./dom.js";
import { showFrame, showNotice } from "./frame.js";
import { freshSeed, fromLink } from "./link.js";
import { Memory } from "./memory.js";
import { Menu } from "./menu.js";
import { connectTabs, showAdventure, showRows } from "./panels.js";
import { Story } from "./story.js";

/** In milliseconds: long enough to see one's own move before the answer to it. */
const COMPUTER_DELAY = 400;
/** No save is larger, and reading a film by mistake would freeze the page. */
const LARGEST_SAVE = 64 << 20;

export class Player {
  #engine;
  #seed;
  #memory;
  #story = new Story();
  #menu = new Menu();
  #commandLine;
  #fileChooser = /** @type {HTMLInputElement} */ (byId("save-file"));
  /** @type {Screen} */
  #screen;
  #hasWarnedOfStorage = false;
  #computerTimer = 0;

  /**
   * Goes on with the remembered game, or else begins one.
   * @param {Page} engine
   * @param {string | null} seed The seed of every new game, if there is such a seed.
   */
  constructor(engine, seed) {
    this.#engine = engine;
    this.#seed = seed;
    this.#memory = new Memory(engine.world_id(), seed);
    this.#commandLine = new CommandLine(
      (line) => this.#send(line),
      (before, partial) => engine.completions(before, partial),
    );
    this.#connectFrame();

    const { game, history, story } = this.#memory.read();
    /** @type {Start} */
    const start = {
      seed: seed ?? freshSeed(),
      languageOfLink: fromLink("lang"),
      languagesOfBrowser: navigator.languages,
      memory: game,
    };
    const answer = engine.start(JSON.stringify(start));
    this.#screen = JSON.parse(answer);
    this.#commandLine.history = history;
    this.#story.bringBack(story);
    byId("page").hidden = false;
    this.#show(answer);
    // If only the game was kept, the engine can at least say where it stands.
    const isStoryLost = !this.#screen.isNewStory && this.#story.isEmpty();
    if (isStoryLost) this.#show(engine.speak(this.#screen.language));
    if (this.#screen.passages.length === 0) this.#story.scrollToEnd();
    this.#commandLine.focusUnlessTouchScreen();
  }

  #connectFrame() {
    connectTabs();
    const language = /** @type {HTMLSelectElement} */ (byId("language"));
    language.addEventListener("change", () => this.#show(this.#engine.speak(language.value)));
    byId("open-menu").addEventListener("click", () => this.#openPageMenu());
    byId("dismiss").addEventListener("click", () => {
      showNotice(null);
      byId("story").focus();
    });
    this.#fileChooser.addEventListener("change", () => void this.#loadChosenFile());
  }

  /** @param {string} line */
  #send(line) {
    this.#show(this.#engine.send(line));
  }

  /** @param {string} answer A screen, as JSON. */
  #show(answer) {
    const screen = (this.#screen = /** @type {Screen} */ (JSON.parse(answer)));
    showFrame(screen);
    this.#menu.closeLabel = this.#label("close");
    this.#commandLine.show(screen.prompt);
    showRows(screen.rows, this.#choose);
    this.#showPanel();
    if (screen.isNewStory) this.#story.clear();
    if (screen.notice || screen.isNewStory) showNotice(screen.notice);
    // The story goes last, since what stands around it decides how far it can scroll.
    this.#story.add(screen.passages);
    this.#remember();
  }

  #showPanel() {
    const { panel } = this.#screen;
    clearTimeout(this.#computerTimer);
    if (panel.kind === "adventure") {
      showAdventure(panel, this.#label("bag_empty"), this.#choose);
    } else if (panel.kind === "ludo") {
      showLudo(panel);
    } else if (panel.kind === "tictactoe") {
      showTicTacToe(panel, (line) => this.#send(line));
      if (panel.waits) {
        const move = () => this.#show(this.#engine.proceed());
        this.#computerTimer = window.setTimeout(move, COMPUTER_DELAY);
      }
    }
  }

  #remember() {
    const { memory, hasSaves } = this.#screen;
    const isKept = this.#memory.write(memory, this.#commandLine.history, this.#story.toKeep());
    if (!isKept && !this.#hasWarnedOfStorage) {
      const advice = hasSaves ? this.#label("download_advice") : "";
      showNotice(`${this.#label("no_storage")} ${advice}`);
    }
    this.#hasWarnedOfStorage = !isKept;
  }

  /**
   * @param {Choice} choice
   * @param {HTMLElement} pressed
   */
  #choose = ({ label, press }, pressed) => {
    if (press.does === "send") {
      this.#send(press.with);
    } else if (press.does === "open") {
      const choices = JSON.parse(this.#engine.menu(press.with));
      this.#menu.open(pressed, label, this.#items(choices, pressed));
    } else if (press.does === "lookAt") {
      this.#show(this.#engine.look_at(press.with));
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

  #openPageMenu() {
    const { menu, memory, hasSaves, isUnderWay } = this.#screen;
    const opener = byId("open-menu");
    const items = this.#items(menu, opener);
    if (hasSaves && memory) {
      items.push({ label: this.#label("download"), run: () => this.#download() });
    }
    if (hasSaves) {
      items.push({ label: this.#label("upload"), run: () => this.#fileChooser.click() });
    }
    const restart = { label: this.#label("new_game"), run: () => this.#restart() };
    const askFirst = () => this.#menu.open(opener, this.#label("abandon"), [restart]);
    items.push(isUnderWay ? { ...restart, run: askFirst } : restart);
    this.#menu.open(opener, this.#label("menu"), items);
  }

  #restart() {
    this.#show(this.#engine.restart(this.#seed ?? freshSeed()));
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
    // A file that cannot be read is refused as an empty one is.
    const content = await file
      .slice(0, LARGEST_SAVE)
      .arrayBuffer()
      .catch(() => new ArrayBuffer(0));
    // Otherwise choosing the same file again would be no change.
    this.#fileChooser.value = "";
    this.#show(this.#engine.load(new Uint8Array(content)));
  }

  /** @param {string} key */
  #label(key) {
    return this.#screen.labels[key] ?? key;
  }
}
