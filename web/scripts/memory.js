// What the browser keeps over a reload: the game, its story, and the games that it replaced.

/** @import { Page, Passage } from "./engine.js" */

/**
 * @typedef {object} Kept
 * @property {string | null} game `Screen.memory`.
 * @property {number} steps
 * @property {Passage[]} story
 * @property {string[]} history The typed lines.
 * @property {string | null} language The player's own choice.
 * @property {EarlierGame[]} earlier The latest first.
 */

/**
 * @typedef {object} EarlierGame
 * @property {string} game
 * @property {number} steps
 * @property {Passage[]} story
 * @property {number} stepsOfNext Where the game stood that took its place.
 */

/** @type {Kept} */
const NOTHING = { game: null, steps: 0, story: [], history: [], language: null, earlier: [] };

/** Whether the browser lets the page read its storage at all. */
export function hasStorage() {
  try {
    localStorage.getItem("textovka");
    return true;
  } catch {
    return false;
  }
}

export class Memory {
  #key;
  /** The games as this tab last saw them stored. */
  #seen = "";

  /**
   * A link with a seed has a game of its own, so that opening it costs nobody the game that they
   * were playing.
   * @param {string} place `Page.place`.
   * @param {string | null} seedOfLink
   */
  constructor(place, seedOfLink) {
    this.#key = `textovka play ${place} ${seedOfLink ?? "any"}`;
  }

  /** @returns {Kept | null} */
  read() {
    const kept = readKept(this.#key);
    this.#seen = gamesOf(kept);
    return kept;
  }

  /** What another tab has stored since this one last read or wrote, if anything. */
  readNews() {
    const seen = this.#seen;
    const kept = this.read();
    return this.#seen === seen ? null : kept;
  }

  /**
   * Where room is short, the stories are left out, and then the earlier games.
   * @param {Kept} kept
   * @returns {boolean} Whether the game is kept.
   */
  write(kept) {
    const earlier = kept.earlier.map((each) => ({ ...each, story: [] }));
    const short = { ...kept, story: [], earlier };
    return [kept, short, { ...short, earlier: [] }].some((attempt) => {
      try {
        localStorage.setItem(this.#key, JSON.stringify(attempt));
        this.#seen = gamesOf(attempt);
        return true;
      } catch {
        return false;
      }
    });
  }
}

/**
 * The game that a page of version 0.1 stored, or else none. Those pages kept games under the bare
 * id, and under the export's seed as if it were a link's. Their entries are only ever read.
 * @param {Page} engine
 * @param {string | null} seedOfLink
 * @param {string | null} seedOfExport
 * @returns {Kept}
 */
export function readFirstFormat(engine, seedOfLink, seedOfExport) {
  if (!hasStorage()) return NOTHING;
  const prefix = `textovka game ${JSON.stringify(engine.world_id())} `;
  const seeds = seedOfLink ? [seedOfLink] : [seedOfExport ?? "any", "any"];
  const others = seedOfLink
    ? []
    : Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  for (const key of [...seeds.map((seed) => prefix + seed), ...others]) {
    const kept = readKept(key);
    if (kept?.game && engine.is_own(kept.game)) {
      return { ...kept, language: JSON.parse(kept.game).language ?? null };
    }
  }
  return NOTHING;
}

/**
 * @param {string} key
 * @returns {Kept | null}
 */
function readKept(key) {
  try {
    const kept = { ...NOTHING, ...JSON.parse(localStorage.getItem(key) ?? "") };
    const areTexts = [kept.game, kept.language].every((each) => typeof (each ?? "") === "string");
    const areLists = [kept.story, kept.history, kept.earlier].every(Array.isArray);
    /** @param {EarlierGame} earlier */
    const isGame = (earlier) => typeof earlier.game === "string";
    return areTexts && areLists && kept.earlier.every(isGame) ? kept : null;
  } catch {
    // Nothing is kept, or there is no storage.
    return null;
  }
}

/** @param {Kept | null} kept */
function gamesOf(kept) {
  return JSON.stringify(kept && [kept.game, ...kept.earlier.map(({ game }) => game)]);
}
