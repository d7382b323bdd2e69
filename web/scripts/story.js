// The story so far.

/** @import { Fight, Line, Passage } from "./engine.js" */
import { bars, byId, element } from "./dom.js";

/** Older passages are dropped, so that a long game stays as quick as a short one. */
const MOST_PASSAGES = 500;
/** A browser gives a site about five million characters, and saves matter more than the story. */
const MOST_CHARACTERS_KEPT = 200_000;

export class Story {
  #view = byId("story");
  /** @type {string[]} Each passage in view, as JSON. */
  #written = [];

  #height = 0;

  constructor() {
    // When a keyboard or the map takes room from the story, its last line in view stays in view.
    new ResizeObserver(() => {
      const lost = this.#height - this.#view.clientHeight;
      this.#height = this.#view.clientHeight;
      if (lost > 0) this.#view.scrollTop += lost;
    }).observe(this.#view);
  }

  clear() {
    this.#written = [];
    this.#view.replaceChildren();
  }

  /**
   * Adds passages, and scrolls as far as it can without passing their start.
   * @param {Passage[]} passages
   */
  add(passages) {
    const added = passages.map((passage) => this.#append(passage));
    for (const passage of added) passage.classList.add("fresh");
    const [first] = added;
    if (first) this.#view.scrollTop = first.previousElementSibling ? first.offsetTop : 0;
    this.#height = this.#view.clientHeight;
  }

  /** @param {Passage[]} passages What `toKeep` gave before a reload. */
  bringBack(passages) {
    try {
      for (const passage of passages) this.#append(passage);
    } catch {
      // A story that cannot be read is no reason to give up the game.
      this.clear();
    }
  }

  isEmpty() {
    return this.#written.length === 0;
  }

  scrollToEnd() {
    this.#view.scrollTop = this.#view.scrollHeight;
  }

  /** The latest passages, as a JSON list. */
  toKeep() {
    let room = MOST_CHARACTERS_KEPT;
    const lastLeftOut = this.#written.findLastIndex((passage) => (room -= passage.length) < 0);
    return `[${this.#written.slice(lastLeftOut + 1).join(",")}]`;
  }

  /** @param {Passage} passage */
  #append(passage) {
    const view = passageView(passage);
    this.#view.append(view);
    if (this.#written.push(JSON.stringify(passage)) > MOST_PASSAGES) {
      this.#written.shift();
      this.#view.firstElementChild?.remove();
    }
    return view;
  }
}

/** @param {Passage} passage */
function passageView({ command, language, isOpening, paragraphs }) {
  const view = element("div", isOpening ? "passage opening" : "passage");
  view.lang = language;
  if (command) view.append(element("p", "command", [command]));
  for (const parts of paragraphs) {
    const views = parts.map((part) => ("text" in part ? lineView(part) : fightView(part)));
    view.append(element("div", "paragraph", views));
  }
  return view;
}

/** @param {Line} line */
function lineView({ style, text, percent }) {
  const view = element(style === "heading" ? "h2" : "p", `line ${style}`, [text, ...bars(percent)]);
  view.dir = "auto";
  return view;
}

/** @param {Fight} fight */
function fightView({ summary, folded, shown }) {
  /** @param {Line[]} lines */
  const blowView = (lines) => element("div", "blow", lines.map(lineView));
  const view = element("div", "fight", shown.map(blowView));
  if (folded.length > 0) {
    view.prepend(
      element("details", "", [element("summary", "", [summary]), ...folded.map(blowView)]),
    );
  }
  return view;
}
