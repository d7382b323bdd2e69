// The game, its story and its keeping. Whatever replaces a game puts it among the earlier ones.

/** @import { Page, Screen, Start } from "./engine.js" */
/** @import { EarlierGame, Kept } from "./memory.js" */
import { dropFromLink, freshSeed, fromLink, seedOfLink } from "./link.js";
import { Memory, readFirstFormat } from "./memory.js";
import { hideNotice, showNotice } from "./notice.js";
import { Story } from "./story.js";

const MOST_EARLIER_GAMES = 5;
/** A browser gives a site about five million characters, and games matter more than stories. */
const CHARACTERS_OF_STORY = 200_000;
const CHARACTERS_OF_EARLIER_STORY = 20_000;

export class Session {
  #engine;
  #seed;
  #memory;
  #draw;
  #story = new Story();
  /** @type {Kept} */
  #kept;
  #isStored = true;
  /** Whether the notice is the one that offers the earlier game. */
  #offersEarlier = false;
  /** @type {Screen} */
  screen;

  /**
   * Goes on with the remembered game, or else begins one. Nothing is drawn until `open`.
   * @param {Page} engine
   * @param {string | null} seedOfExport
   * @param {(screen: Screen) => void} draw Draws all but the story.
   */
  constructor(engine, seedOfExport, draw) {
    const ownSeed = seedOfLink() === seedOfExport ? null : seedOfLink();
    this.#engine = engine;
    this.#seed = ownSeed ?? seedOfExport;
    this.#draw = draw;
    this.#memory = new Memory(engine.place(), ownSeed);
    this.#kept = { ...(this.#memory.read() ?? readFirstFormat(engine, ownSeed, seedOfExport)) };
    /** @type {Start} */
    const start = {
      seed: this.#seed ?? freshSeed(),
      languageOfLink: fromLink("lang"),
      languageOfPlayer: this.#kept.language,
      languagesOfBrowser: navigator.languages,
      memory: this.#kept.game,
    };
    this.screen = JSON.parse(engine.start(JSON.stringify(start)));
    if (start.languageOfLink) this.#kept.language = this.screen.language;
  }

  open() {
    this.#story.bringBack(this.#kept.story);
    if (this.screen.replacesGame) this.#shelve(this.screen);
    this.#showRecalled(this.screen);
  }

  /** The typed lines, oldest first. Whoever changes the list has it kept. */
  get history() {
    return this.#kept.history;
  }

  get earlier() {
    return this.#kept.earlier;
  }

  /** @param {(engine: Page) => string} ask Gives the next screen, as JSON. */
  act(ask) {
    if (this.#catchUp()) return;
    const screen = /** @type {Screen} */ (JSON.parse(ask(this.#engine)));
    const [latest] = this.earlier;
    if (screen.findsNothingToUndo && latest?.stepsOfNext === screen.steps) {
      return this.bringBack(latest);
    }
    const isShelved = screen.replacesGame && this.#kept.steps > 0 && this.#shelve(screen);
    // After a typed `restart` or `restore` the story goes on, and says what happened.
    this.#show(screen, isShelved && screen.isNewStory);
  }

  restart() {
    this.act((engine) => engine.restart(this.#seed ?? freshSeed()));
  }

  playOn() {
    const { memory } = this.screen;
    if (memory && !this.#catchUp()) this.#show(JSON.parse(this.#engine.recall(memory)));
  }

  /** @param {string} language */
  speak(language) {
    // Otherwise a reload would go back to the link's language.
    dropFromLink("lang");
    this.#kept.language = language;
    this.act((engine) => engine.speak(language));
  }

  /** @param {EarlierGame} earlier */
  bringBack(earlier) {
    if (this.#catchUp()) return;
    const screen = /** @type {Screen} */ (JSON.parse(this.#engine.recall(earlier.game)));
    if (!screen.replacesGame) return this.#show(screen);
    this.#kept.earlier = this.earlier.filter(({ game }) => game !== earlier.game);
    if (this.#kept.steps > 0) this.#shelve(screen);
    hideNotice();
    this.#story.bringBack(earlier.story);
    this.#showRecalled(screen);
  }

  /** Goes on from where another tab has taken the game, and says whether one has. */
  #catchUp() {
    const news = this.#memory.readNews();
    if (!news) return false;
    const answer = news.game
      ? this.#engine.recall(news.game)
      : this.#engine.restart(this.#seed ?? freshSeed());
    const screen = /** @type {Screen} */ (JSON.parse(answer));
    this.#kept.earlier = news.earlier;
    if (screen.replacesGame) {
      if (!this.#isStored) this.#shelve(screen);
      this.#story.bringBack(news.story);
    } else {
      // A newer export has stored what this one cannot open.
      this.#shelve(screen, news);
    }
    this.#showRecalled(screen);
    this.#notify(screen.notice ?? this.label("other_tab"));
    return true;
  }

  /**
   * @param {Screen} next The first screen of the game that takes its place.
   * @param {Kept} [kept] Without it, the game that is shown.
   * @returns {boolean} Whether there was a game to keep.
   */
  #shelve(next, kept) {
    const { game, steps } = kept ?? this.#kept;
    if (!game || game === next.memory) return false;
    const story = kept ? [] : this.#story.latest(CHARACTERS_OF_EARLIER_STORY);
    const others = this.earlier.filter((each) => each.game !== game);
    const earlier = [{ game, steps, story, stepsOfNext: next.steps }, ...others];
    this.#kept.earlier = earlier.slice(0, MOST_EARLIER_GAMES);
    return true;
  }

  /**
   * If the story was lost, or is in another language, the engine says where the game stands.
   * @param {Screen} screen
   */
  #showRecalled(screen) {
    this.#show(screen);
    if (this.#story.language() !== screen.language) {
      this.#show({ ...JSON.parse(this.#engine.speak(screen.language)), notice: screen.notice });
    }
  }

  /**
   * @param {Screen} screen
   * @param {boolean} [offersEarlier]
   */
  #show(screen, offersEarlier = false) {
    const hasMovedOn = screen.steps !== this.screen.steps;
    this.screen = screen;
    if (screen.notice) this.#notify(screen.notice);
    else if (offersEarlier) this.#offerEarlier();
    else if (this.#offersEarlier ? hasMovedOn : screen.replacesGame) hideNotice();
    this.#draw(screen);
    if (screen.isNewStory) this.#story.clear();
    this.#story.add(screen.passages);
    this.#remember();
    // This goes last, since what stands around the story decides how much of it is in view.
    this.#story.reveal();
  }

  #remember() {
    const { memory: game, steps, hasSaves } = this.screen;
    this.#kept = { ...this.#kept, game, steps, story: this.#story.latest(CHARACTERS_OF_STORY) };
    const isStored = this.#memory.write(this.#kept);
    if (!isStored && this.#isStored) {
      this.#notify(`${this.label("no_storage")} ${hasSaves ? this.label("download_advice") : ""}`);
    }
    this.#isStored = isStored;
  }

  #offerEarlier() {
    const [latest] = this.earlier;
    if (!latest) return;
    const offer = { label: this.label("bring_back"), run: () => this.bringBack(latest) };
    showNotice(this.label("replaced"), offer);
    this.#offersEarlier = true;
  }

  /** @param {string} text */
  #notify(text) {
    showNotice(text);
    this.#offersEarlier = false;
  }

  /** @param {string} key */
  label(key) {
    return this.screen.labels[key] ?? key;
  }
}
