// The story of the author's game, in which each line leads to where it is written.

import { button, byId, element } from "../../scripts/dom.js";
import { passageView } from "../../scripts/story.js";
import type { Played, Step } from "../engine/calls.ts";
import { moveWithArrows, notify } from "../widgets.ts";
import { words } from "../words.ts";
import type { Workshop } from "../workshop.ts";
import { traceView } from "./trace.ts";

/** In pixels: how near the story's end a reader counts as being at it. */
const NEAR_END = 40;

export class Story {
  #view = byId("story");
  #workshop: Workshop;
  #rewind: (step: number) => void;
  /** What each step's view shows, so that a replay touches only those that differ. */
  #drawn: string[] = [];

  constructor(workshop: Workshop, rewind: (step: number) => void) {
    this.#workshop = workshop;
    this.#rewind = rewind;
    moveWithArrows(this.#view, ".line, button, summary");
    this.#view.addEventListener("click", ({ target }) => {
      // A drag that selects a quotation ends in a click too.
      if (!this.#view.contains(getSelection()?.anchorNode ?? null) || getSelection()?.isCollapsed)
        this.#leadOn(target);
    });
    this.#view.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && this.#leadOn(event.target)) event.preventDefault();
    });
  }

  clear() {
    this.#drawn = [];
    this.#view.replaceChildren();
  }

  /** With `isNewReply` the last step is shown from its start. Otherwise the reader keeps their place. */
  draw({ steps, aside, change }: Played, hasTrace: boolean, isNewReply: boolean) {
    const story = this.#view;
    const fromEnd = story.scrollHeight - story.scrollTop - story.clientHeight;
    story.querySelector(".change")?.remove();
    story.querySelector(".changed")?.classList.remove("changed");
    const drawn = steps.map((step) => JSON.stringify(step) + hasTrace);
    while (story.children.length > Math.min(drawn.length, this.#drawn.length))
      story.lastElementChild?.remove();
    steps.forEach((step, number) => {
      if (drawn[number] === this.#drawn[number]) return;
      const [old, view] = [story.children[number], this.#stepView(step, number, hasTrace)];
      if (old) old.replaceWith(view);
      else story.append(view);
    });
    story.append(...aside.map((passage) => element("div", "asked", [passageView(passage)])));
    this.#drawn = drawn;
    if (change) this.#mark(change);
    if (isNewReply) story.scrollTop = (story.lastElementChild as HTMLElement).offsetTop;
    else if (fromEnd < NEAR_END && steps[1]) story.scrollTop = story.scrollHeight;
  }

  showChange() {
    this.#view.querySelector(".changed")?.scrollIntoView({ block: "nearest" });
  }

  #mark({ step, before }: NonNullable<Played["change"]>) {
    const view = this.#view.children[step];
    const former = element("details", "", [
      element("summary", "", [words.changedHere]),
      element("p", "", [before?.trim() ?? ""]),
    ]);
    view?.classList.add("changed");
    view?.append(element("div", "change", [before === null ? words.changedHere : former]));
  }

  #stepView({ passages, trace }: Step, number: number, hasTrace: boolean) {
    const view = element("div", "step", passages.map(passageView));
    view.dataset.step = `${number}`;
    const rewind = () => {
      // The button may go with its step.
      this.#view.focus();
      this.#rewind(number);
    };
    view.append(button("rewind", [words.rewind], rewind));
    if (hasTrace) view.append(traceView(trace, this.#workshop));
    // The story is one stop for Tab, and the arrow keys move within it.
    for (const each of view.querySelectorAll<HTMLElement>(".line, button")) each.tabIndex = -1;
    return view;
  }

  /** `false` if `target` is no line. */
  #leadOn(target: EventTarget | null) {
    const line = target instanceof Element ? target.closest(".step .line") : null;
    if (!line) return false;
    const step = Number(line.closest<HTMLElement>(".step")?.dataset.step);
    void this.#workshop.desk
      .callFresh("origin", { step, said: line.textContent })
      .then((origin) => (origin ? this.#workshop.reveal(origin) : notify(words.noOrigin)));
    return true;
  }
}
