// What the browser keeps over a reload: the game, the story and the typed lines.

/** @import { Passage } from "./engine.js" */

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

  /**
   * All games on one site share the storage. A link with a seed has a game of its own, so that
   * opening it costs nobody the game that they were playing.
   * @param {string} world
   * @param {string | null} seed
   */
  constructor(world, seed) {
    this.#key = `textovka game ${JSON.stringify(world)} ${seed ?? "any"}`;
  }

  /** @returns {{ game: string | null, history: string[], story: Passage[] }} */
  read() {
    try {
      const { game, history, story } = JSON.parse(localStorage.getItem(this.#key) ?? "");
      if (typeof game === "string" && Array.isArray(history) && Array.isArray(story)) {
        return { game, history, story };
      }
    } catch {
      // Nothing is kept, or there is no storage.
    }
    return { game: null, history: [], story: [] };
  }

  /**
   * Where room is short, the story is left out.
   * @param {string | null} game
   * @param {string[]} history
   * @param {string} story A JSON list.
   * @returns {boolean} Whether the game is kept.
   */
  write(game, history, story) {
    const start = `{"game":${JSON.stringify(game)},"history":${JSON.stringify(history)}`;
    return [story, "[]"].some((told) => {
      try {
        localStorage.setItem(this.#key, `${start},"story":${told}}`);
        return true;
      } catch {
        return false;
      }
    });
  }
}
