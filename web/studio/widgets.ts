// The small parts that every pane is made of: code in a sentence, notices, and the one dialog.

import { button, byId, element } from "../scripts/dom.js";
import { Menu } from "../scripts/menu.js";
import { words } from "./words.ts";

export const menu = new Menu();

export function field<Tag extends "input" | "select" | "button">(tag: Tag, id: string) {
  return byId(id) as HTMLElementTagNameMap[Tag];
}

export function onClick(id: string, act: (pressed: HTMLElement) => unknown) {
  byId(id).addEventListener("click", () => act(byId(id)));
}

/** A sentence in which backticks mark code. */
export function sentence(text: string) {
  return text.split("`").map((part, place) => (place % 2 ? element("code", "", [part]) : part));
}

/** The same for one of the engine's, which are in English. */
export function enginesSentence(text: string, className = "") {
  const view = element("span", className, sentence(text));
  view.lang = "en";
  return view;
}

/** A button that looks like a link. */
export function link(label: string, act: () => unknown) {
  return button("link", [label], act);
}

/** Sets the text of a live region only if it differs, so that it is not read out again. */
export function announce(view: HTMLElement, text: string) {
  if (view.textContent !== text) view.textContent = text;
}

/** Keeps the choice if it is still there. */
export function offer(
  select: HTMLSelectElement,
  options: [string, string][],
  chosen = select.value,
) {
  select.replaceChildren(
    ...options.map(([value, label]) => new Option(label, value, false, value === chosen)),
  );
}

interface Notice {
  /** What pressing Undo does. */
  undo?: () => unknown;
  /** Whether it stays while the author types on. */
  lasts?: boolean;
}

let noticeLasts = false;

export function notify(text: string | Node, { undo, lasts = false }: Notice = {}) {
  noticeLasts = lasts;
  const act = (run?: () => unknown) => () => {
    // The button goes with the notice, which would leave a keyboard nowhere.
    if (byId("notice").querySelector(":focus-visible"))
      byId("editor").querySelector<HTMLElement>(".cm-content")?.focus();
    hideNotice();
    run?.();
  };
  byId("notice").classList.add("shown");
  byId("notice-text").replaceChildren(...(typeof text === "string" ? sentence(text) : [text]));
  byId("notice-buttons").replaceChildren(
    ...(undo ? [button("", [words.undo], act(undo))] : []),
    button("subtle", [words.close], act()),
  );
}

export function hideNotice({ unlessLasting = false } = {}) {
  if (unlessLasting && noticeLasts) return;
  byId("notice").classList.remove("shown");
  byId("notice-text").replaceChildren();
  byId("notice-buttons").replaceChildren();
}

const dialog = byId("dialog") as HTMLDialogElement;
dialog.addEventListener("mousedown", ({ target }) => target === dialog && dialog.close());

/** Opens the dialog, or fills the open one anew. */
export function showDialog(title: string, className: string, content: HTMLElement[]) {
  const heading = element("h2", "", [title]);
  heading.id = "dialog-heading";
  const top = element("div", "dialog-top", [heading, button("subtle", [words.close], closeDialog)]);
  dialog.className = className;
  dialog.replaceChildren(element("div", "", [top, element("div", "dialog-body", content)]));
  if (!dialog.open) dialog.showModal();
  dialog.querySelector<HTMLElement>(".dialog-body :is(input, select, button)")?.focus();
}

export function closeDialog() {
  dialog.close();
}

export function labelled(label: string, control: HTMLElement) {
  return element("label", "", [element("span", "", [label]), control]);
}

/** Asks for a name. If `accept` throws, the dialog stays open and shows why. */
export function ask(title: string, value: string, accept: (answer: string) => unknown) {
  const input = Object.assign(element("input", ""), { value, spellcheck: false, required: true });
  const objection = element("p", "objection");
  objection.role = "alert";
  const form = element("form", "", [
    labelled(words.name, input),
    element("button", "primary", [words.ok]),
  ]);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    try {
      await accept(input.value.trim());
      closeDialog();
    } catch (error) {
      objection.replaceChildren(...sentence((error as Error).message));
    }
  });
  showDialog(title, "question", [form, objection]);
  input.select();
}

export interface Pick {
  label: string;
  note: string;
  run(): unknown;
}

/** A list that typing narrows. Enter takes its first entry. */
export function pickFrom(title: string, picks: Pick[]) {
  const MOST_SHOWN = 200;
  const [filter, list] = [element("input", ""), element("div", "picks")];
  const view = ({ label, note, run }: Pick) =>
    button("", [element("code", "", [label]), " ", element("small", "", [note])], () => {
      closeDialog();
      run();
    });
  const narrow = () => {
    const wanted = filter.value.trim().toLowerCase();
    const fitting = picks.filter(({ label, note }) =>
      `${label} ${note}`.toLowerCase().includes(wanted),
    );
    list.replaceChildren(...fitting.slice(0, MOST_SHOWN).map(view));
  };
  filter.addEventListener("input", narrow);
  filter.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    list.querySelector("button")?.click();
  });
  narrow();
  const body = element("div", "", [labelled(words.filter, filter), list]);
  moveWithArrows(body, "input, button");
  showDialog(title, "narrow", [body]);
}

/** Up and Down move the focus among the parts of `holder` that match `selector`. */
export function moveWithArrows(holder: HTMLElement, selector: string) {
  holder.addEventListener("keydown", (event) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const stops = [...holder.querySelectorAll<HTMLElement>(selector)].filter((it) =>
      it.checkVisibility(),
    );
    const here = stops.indexOf(event.target as HTMLElement);
    (here < 0 ? stops.at(-1) : stops[here + step])?.focus();
  });
}
