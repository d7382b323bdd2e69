// What the panes and dialogs share: the open project, and the ways to change it and to point into it.

import type { Files, Cursor, Texts } from "./engine/calls.ts";
import type { Desk } from "./engine/engine.ts";
import type { Keeper } from "./projects/keeper.ts";

export interface Workshop {
  readonly desk: Desk;
  readonly keeper: Keeper;
  /** Opens the file in the editor, and puts the cursor there, or selects the next `selected`. */
  reveal(place: Cursor, selected?: string): void;
  /** Replaces the files. The old ones stay as a version, and a notice offers to bring them back. */
  replace(files: Files, notice: string): void;
}

export function withTexts({ main, texts }: Files, changed: Texts): Files {
  return { main, texts: { ...texts, ...changed } };
}

export function stemOf(path: string) {
  return path.replace(/\.[^./]*$/, "");
}

export function isTranscript(path: string) {
  return /\.transcript$/i.test(path);
}

/** The first of `path(1)`, `path(2)` and so on that no file has. */
export function unusedPath({ texts }: Files, path: (number: number) => string) {
  let number = 1;
  while (path(number) in texts) number++;
  return path(number);
}
