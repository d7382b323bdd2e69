// The story so far.

/** @import { Fight, Line, Passage, Stretch } from "./engine.js" */
import { bars, byId, element } from "./dom.js";

/** Older passages are dropped, so that a long game stays as quick as a short one. */
const MOST_PASSAGES = 500;
/** What a reply must not leave below the fold: fights, endings, warnings and changes of health. */
const WEIGHTY = ".fight, .line.good, .line.bad, .line:has(.bar)";
/** In pixels: the shadow along the story's lower edge. */
const EDGE = 16;

export class Story {
  #view = byId("story");
  /** @type {{ passage: Passage, size: number }[]} */
  #told = [];
  /** @type {HTMLElement[]} The passages of the latest reply. */
  #reply = [];
  #isRevealed = true;
  #size = { width: 0, height: 0 };

  constructor() {
    new ResizeObserver(() => this.#keepPlace()).observe(this.#view);
  }

  clear() {
    this.#told = [];
    this.#reply = [];
    this.#view.replaceChildren();
  }

  /** @param {Passage[]} passages */
  add(passages) {
    if (passages.length === 0) return;
    this.#reply = passages.map((passage) => this.#append(passage));
    for (const passage of this.#reply) passage.classList.add("fresh");
    this.#isRevealed = false;
  }

  /** @param {Passage[]} passages What `latest` once gave. They replace the story. */
  bringBack(passages) {
    this.clear();
    try {
      this.#reply = passages.map((passage) => this.#append(passage)).slice(-1);
      this.#isRevealed = false;
    } catch {
      // A story that cannot be read is no reason to give up the game.
      this.clear();
    }
  }

  /** Scrolls to a new reply. The reader keeps their place if there is none. */
  reveal() {
    if (!this.#isRevealed) this.#scrollToReply();
    this.#isRevealed = true;
  }

  /** The language of the last passage. */
  language() {
    return this.#told.at(-1)?.passage.language;
  }

  /**
   * The latest passages that fit so many characters of JSON.
   * @param {number} room
   */
  latest(room) {
    const lastLeftOut = this.#told.findLastIndex(({ size }) => (room -= size) < 0);
    return this.#told.slice(lastLeftOut + 1).map(({ passage }) => passage);
  }

  /** Shows the reply from its start, unless that leaves something weighty out of view. */
  #scrollToReply() {
    const [view, [first]] = [this.#view, this.#reply];
    if (!first) return;
    // A story is read from its title on, though it may list the player's health further down.
    const isOpening = first.matches(".opening");
    const weighty = this.#reply.flatMap((passage) => [
      ...passage.querySelectorAll(isOpening ? ".fight ~ .line" : WEIGHTY),
    ]);
    const last = weighty.findLast((each) => !each.closest("details"));
    const end = last instanceof HTMLElement ? last.offsetTop + last.offsetHeight + EDGE : 0;
    const start = first.previousElementSibling ? first.offsetTop : 0;
    view.scrollTop = Math.max(start, end - view.clientHeight);
    this.#size = { width: view.offsetWidth, height: view.clientHeight };
  }

  #keepPlace() {
    const before = this.#size;
    this.#size = { width: this.#view.offsetWidth, height: this.#view.clientHeight };
    // A phone that is turned breaks every line anew.
    if (this.#size.width !== before.width) return this.#scrollToReply();
    // When a keyboard or the map takes room from the story, its last line in view stays in view.
    if (this.#size.height < before.height)
      this.#view.scrollTop += before.height - this.#size.height;
  }

  /** @param {Passage} passage */
  #append(passage) {
    const view = passageView(passage);
    this.#view.append(view);
    if (this.#told.push({ passage, size: JSON.stringify(passage).length }) > MOST_PASSAGES) {
      this.#told.shift();
      this.#view.firstElementChild?.remove();
    }
    return view;
  }
}

/** @param {Passage} passage */
export function passageView({ command, language, isOpening, paragraphs }) {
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
function lineView({ style, text, stretches, percent }) {
  const children = [...(stretches?.map(stretchView) ?? [text]), ...bars(percent)];
  const view = element(style === "heading" ? "h2" : "p", `line ${style}`, children);
  view.dir = "auto";
  return view;
}

/** @param {Stretch} stretch */
function stretchView([text, isItalic, isBold]) {
  const inner = isItalic ? element("em", "", [text]) : text;
  return isBold ? element("strong", "", [inner]) : inner;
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
