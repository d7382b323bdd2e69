// The words of the page itself, its language switch and its notices.

/** @import { Screen } from "./engine.js" */
import { byId } from "./dom.js";

/** @param {Screen} screen */
export function showFrame({ language, languages, title, labels, panel }) {
  document.documentElement.lang = language;
  document.title = byId("title").textContent = title;
  for (const view of document.querySelectorAll("[data-text]")) {
    view.textContent = labels[view.getAttribute("data-text") ?? ""] ?? "";
  }
  for (const view of document.querySelectorAll("[data-name]")) {
    view.setAttribute("aria-label", labels[view.getAttribute("data-name") ?? ""] ?? "");
  }

  const options = languages.map((code) => {
    const option = new Option(nameOfLanguage(code), code, false, code === language);
    option.lang = code;
    return option;
  });
  byId("language").replaceChildren(...options);
  byId("language").hidden = languages.length < 2;

  byId("page").dataset.kind = panel.kind;
  byId("side").hidden = byId("tabs").hidden = panel.kind !== "adventure";
  byId("board").hidden = panel.kind !== "tictactoe" && panel.kind !== "ludo";
}

/** @param {string | null} text */
export function showNotice(text) {
  byId("notice").hidden = text === null;
  byId("notice-text").textContent = text;
}

/**
 * In the language itself, so that whoever needs it can read it.
 * @param {string} code
 */
function nameOfLanguage(code) {
  try {
    return new Intl.DisplayNames([code], { type: "language" }).of(code) ?? code;
  } catch {
    return code;
  }
}
