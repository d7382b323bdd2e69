// What stands around the story: rows of buttons, and an adventure's sheet, bag and map.

/** @import { AdventurePanel, Choice, Row } from "./engine.js" */
import { bars, button, byId, element, refill } from "./dom.js";

/** @typedef {(choice: Choice, pressed: HTMLElement) => void} Choose */

/**
 * @param {Row[]} rows
 * @param {Choose} choose
 */
export function showRows(rows, choose) {
  refill(byId("here"), rowViews(rows, choose));
}

/**
 * The result of a game takes the place and the focus of the buttons that played it, so that one
 * press too many meets nothing. The buttons that go on from there stand above it.
 * @param {string} text
 * @param {Row[]} rows
 * @param {Choose} choose
 * @param {DOMRect | null} before Where the buttons stood, if the game has only just ended.
 */
export function showResult(text, rows, choose, before) {
  const here = byId("here");
  const hadFocus = document.activeElement?.matches("main button, body");
  const result = document.getElementById("result") ?? element("p", "");
  Object.assign(result, { id: "result", tabIndex: -1, textContent: text });
  openTab(byId("tabs").querySelector("button"));
  refill(here, [...rowViews(rows, choose), result]);
  if (!before) return;
  const covered = Math.min(here.getBoundingClientRect().bottom - before.top, innerHeight / 3);
  if (before.height > 0) result.style.setProperty("--covered", `${covered}px`);
  if (hadFocus) result.focus({ preventScroll: true });
}

/**
 * @param {Row[]} rows
 * @param {Choose} choose
 */
function rowViews(rows, choose) {
  return rows.map(({ name, choices }) => {
    const heading = element("span", "row-name", [name]);
    heading.setAttribute("aria-hidden", "true");
    const view = element("div", "row", [heading, choicesView(choices, choose)]);
    view.setAttribute("role", "group");
    view.setAttribute("aria-label", name);
    return view;
  });
}

/**
 * @param {AdventurePanel} panel
 * @param {string} emptyBag
 * @param {Choose} choose
 */
export function showAdventure({ sheet, bag, map }, emptyBag, choose) {
  const figures = sheet.map(({ name, value, percent }) =>
    element("div", percent === null ? "" : "gauge", [
      element("dt", "", [name]),
      element("dd", "", [value, ...bars(percent)]),
    ]),
  );
  refill(byId("sheet"), figures);
  refill(byId("belongings"), [
    bag.length > 0 ? choicesView(bag, choose) : element("p", "empty", [emptyBag]),
  ]);
  showMap(map);
}

/** On a phone these choose what stands under the story. Pressing the open one folds it away. */
export function connectTabs() {
  for (const tab of byId("tabs").querySelectorAll("button")) {
    tab.addEventListener("click", () => {
      openTab(tab.getAttribute("aria-expanded") === "true" ? null : tab);
      centreMap();
    });
  }
}

/** @param {HTMLElement | null} chosen */
function openTab(chosen) {
  for (const tab of byId("tabs").querySelectorAll("button")) {
    tab.setAttribute("aria-expanded", String(tab === chosen));
    byId(tab.getAttribute("aria-controls") ?? "").classList.toggle("chosen", tab === chosen);
  }
}

/**
 * @param {Choice[]} choices
 * @param {Choose} choose
 */
function choicesView(choices, choose) {
  const buttons = choices.map((choice) => {
    const note = choice.note ? [" ", element("small", "", [choice.note])] : [];
    const view = button(choice.look, [choice.label, ...note], (pressed) => choose(choice, pressed));
    view.dataset.key = JSON.stringify(choice.press);
    view.toggleAttribute("data-repeats", choice.repeats);
    if (choice.press.does === "open") view.setAttribute("aria-haspopup", "dialog");
    return view;
  });
  return element("div", "buttons", buttons);
}

/** @param {string} svg */
function showMap(svg) {
  const drawing = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  byId("chart").replaceChildren(drawing);
  centreMap();
}

function centreMap() {
  const chart = byId("chart");
  const room = chart.querySelector(".here")?.getBoundingClientRect();
  if (!room) return;
  const frame = chart.getBoundingClientRect();
  chart.scrollBy(
    (room.left + room.right - frame.left - frame.right) / 2,
    (room.top + room.bottom - frame.top - frame.bottom) / 2,
  );
}
