// The studio's own words, in the language that the author has chosen.

import { readNote, writeNote } from "./projects/notes.ts";
import { czech } from "./words/cs.ts";
import { english } from "./words/en.ts";

const LANGUAGES = new Map([
  ["en", english],
  ["cs", czech],
]);

const wanted = [
  readNote<string>("language"),
  ...navigator.languages.map((tag) => tag.split("-")[0]),
];

export let language = wanted.find((code) => code && LANGUAGES.has(code)) ?? "en";
export let words = english;
/** CodeMirror looks its phrases up in this very object, so it is changed in place. */
export const editorPhrases: Record<string, string> = {};

/** Also words each element with `data-text` or `data-name`. */
export function speak(code: string) {
  if (code !== language) writeNote("language", code);
  [language, words] = [code, LANGUAGES.get(code) ?? english];
  for (const phrase of Object.keys(editorPhrases)) delete editorPhrases[phrase];
  Object.assign(editorPhrases, words.editor);
  document.documentElement.lang = code;
  const wordOf = (key = "") => `${words[key as keyof typeof words]}`;
  for (const view of document.querySelectorAll<HTMLElement>("[data-text]")) {
    view.textContent = wordOf(view.dataset.text);
  }
  for (const view of document.querySelectorAll<HTMLElement>("[data-name]")) {
    view.ariaLabel = wordOf(view.dataset.name);
    if (view.matches("button, select")) view.title = view.ariaLabel;
  }
}

export function when(time: number) {
  return new Date(time).toLocaleString(language, { dateStyle: "medium", timeStyle: "medium" });
}
