// What stands around the story: rows of buttons, and an adventure's sheet, bag and map.

/** @import { AdventurePanel, Choice, Row } from "./engine.js" */
import { bars, button, byId, element, refill } from "./dom.js";

/** @typedef {(choice: Choice, pressed: HTMLElement) => void} Choose */

/**
 * @param {Row[]} rows
 * @param {Choose} choose
 */
export function showRows(rows, choose) {
  const views = rows.map(({ name, choices }) => {
    const heading = element("span", "row-name", [name]);
    heading.setAttribute("aria-hidden", "true");
    const view = element("div", "row", [heading, choicesView(choices, choose)]);
    view.setAttribute("role", "group");
    view.setAttribute("aria-label", name);
    return view;
  });
  refill(byId("here"), views);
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
  const tabs = [...byId("tabs").querySelectorAll("button")];
  for (const pressed of tabs) {
    pressed.addEventListener("click", () => {
      const opens = pressed.getAttribute("aria-expanded") !== "true";
      for (const tab of tabs) {
        const isOpen = opens && tab === pressed;
        tab.setAttribute("aria-expanded", String(isOpen));
        byId(tab.getAttribute("aria-controls") ?? "").classList.toggle("chosen", isOpen);
      }
      centreMap();
    });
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
