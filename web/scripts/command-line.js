// The field in which the player types, with its history and its completions.

/** @import { Screen } from "./engine.js" */
import { button, byId, isTouchScreen } from "./dom.js";

const MOST_LINES_REMEMBERED = 200;
const MOST_COMPLETIONS = 12;

export class CommandLine {
  #form = byId("prompt");
  #field = /** @type {HTMLInputElement} */ (byId("line"));
  #takesCommands = false;
  #history;
  /** How far back the arrow keys have gone, and the unfinished line to which they return. */
  #stepsBack = 0;
  #draft = "";
  #complete;

  /**
   * @param {string[]} history What was typed, oldest first. It is changed in place.
   * @param {(line: string) => void} send
   * @param {(before: string, partial: string) => string[]} complete
   */
  constructor(history, send, complete) {
    this.#history = history;
    this.#complete = complete;
    // Enter clicks this button too. A host's sandboxed frame may allow no `submit` event.
    byId("send").addEventListener("click", (event) => {
      event.preventDefault();
      // An empty command is a second Enter, and its answer would push the real one out of view.
      if (this.#field.value.trim() || !this.#takesCommands) send(this.#takeLine());
    });
    this.#field.addEventListener("input", () => this.#offerCompletions());
    this.#field.addEventListener("keydown", (event) => {
      if (this.#handleKey(event)) event.preventDefault();
    });
  }

  /** From now on, a letter that is typed anywhere on the page goes into the field. */
  catchStrayLetters() {
    document.addEventListener("keydown", (event) => {
      if (isStrayLetter(event)) this.#field.focus();
    });
  }

  /** @param {Screen["prompt"]} prompt */
  show(prompt) {
    this.#form.hidden = !prompt;
    this.#takesCommands = prompt?.takesCommands ?? false;
    byId("prompt-label").textContent = this.#field.placeholder = prompt?.label ?? "";
    byId("send").textContent = prompt?.button ?? "";
    this.#offerCompletions();
  }

  focusUnlessTouchScreen() {
    if (!isTouchScreen()) this.#field.focus();
  }

  #takeLine() {
    const line = this.#field.value;
    if (this.#takesCommands && line !== this.#history.at(-1)) {
      this.#history.push(line);
      this.#history.splice(0, this.#history.length - MOST_LINES_REMEMBERED);
    }
    this.#stepsBack = 0;
    this.#field.value = "";
    return line;
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} Whether the key was used.
   */
  #handleKey(event) {
    if (event.isComposing || event.shiftKey || event.ctrlKey || event.altKey || event.metaKey) {
      return false;
    }
    switch (event.key) {
      case "Enter":
        // Held down on New game, it would answer the question for a name too.
        return event.repeat;
      case "ArrowUp":
        return this.#recall(this.#stepsBack + 1);
      case "ArrowDown":
        return this.#recall(this.#stepsBack - 1);
      case "PageUp":
      case "PageDown": {
        const story = byId("story");
        story.scrollBy(0, story.clientHeight * (event.key === "PageUp" ? -0.9 : 0.9));
        return true;
      }
      case "Escape":
        byId("completions").replaceChildren();
        return false;
      case "Tab":
        // With nothing to add, Tab moves on as it always does, so the field is no trap.
        return this.#extend();
      default:
        return false;
    }
  }

  /** @param {number} stepsBack */
  #recall(stepsBack) {
    if (stepsBack < 0 || stepsBack > this.#history.length) return true;
    if (this.#stepsBack === 0) this.#draft = this.#field.value;
    this.#stepsBack = stepsBack;
    this.#field.value = this.#history[this.#history.length - stepsBack] ?? this.#draft;
    byId("completions").replaceChildren();
    return true;
  }

  /** The last word of the line, what precedes it, and how it could go on. */
  #ending() {
    const line = this.#field.value;
    const start = line.lastIndexOf(" ") + 1;
    const [before, partial] = [line.slice(0, start), line.slice(start)];
    const words = this.#takesCommands && line.trim() ? this.#complete(before, partial) : [];
    return { before, partial, words };
  }

  /** Adds to the last word as much as all its completions share, and says if that was anything. */
  #extend() {
    const { before, partial, words } = this.#ending();
    const shared = words.length === 1 ? `${words[0]} ` : sharedStart(words);
    if (!partial || shared.length <= partial.length) return false;
    this.#write(before + shared);
    return true;
  }

  #offerCompletions() {
    const { before, partial, words } = this.#ending();
    const offered = words.filter((word) => word !== partial).slice(0, MOST_COMPLETIONS);
    byId("completions").replaceChildren(
      ...offered.map((word) => button("", [word], () => this.#write(`${before}${word} `))),
    );
  }

  /** @param {string} line */
  #write(line) {
    this.#field.value = line;
    this.#field.focus();
    this.#offerCompletions();
  }
}

/**
 * Whether somebody has begun to type while the focus was on something that has no use for letters.
 * @param {KeyboardEvent} event
 */
function isStrayLetter({ key, target, ctrlKey, metaKey, altKey }) {
  const isTaken = target instanceof Element && target.closest("dialog");
  return /^[\p{L}\p{N}]$/u.test(key) && !ctrlKey && !metaKey && !altKey && !isTaken;
}

/** @param {string[]} words */
function sharedStart(words) {
  const letters = [...(words[0] ?? "")];
  while (!words.every((word) => word.startsWith(letters.join("")))) letters.pop();
  return letters.join("");
}
