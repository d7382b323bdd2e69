// The words of the page itself, and its language switch.

/** @import { Screen } from "./engine.js" */
import { byId } from "./dom.js";

/** @param {Screen} screen */
export function showFrame({ language, languages, title, labels, panel, result }) {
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
  byId("side").hidden = panel.kind !== "adventure";
  byId("tabs").hidden = panel.kind !== "adventure" || result !== null;
  byId("board").hidden = panel.kind !== "tictactoe" && panel.kind !== "ludo";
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
