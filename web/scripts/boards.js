// The boards of tic-tac-toe and ludo.

/** @import { LudoPanel, TicTacToePanel } from "./engine.js" */
import { button, byId, element, refill, scrollWithin } from "./dom.js";

/**
 * @param {TicTacToePanel} panel
 * @param {(line: string) => void} send
 */
export function showTicTacToe({ status, cells }, send) {
  const views = cells.map(({ number, label, mark, isLatest, isWinning, isPlayable }) => {
    const face = [element("small", "", [`${number}`])];
    const view = button(`cell ${mark ?? ""}`, face, () => {
      if (isPlayable) send(`${number}`);
    });
    view.classList.toggle("marked", mark !== null);
    view.classList.toggle("latest", isLatest);
    view.classList.toggle("winning", isWinning);
    view.dataset.key = `${number}`;
    view.setAttribute("aria-label", label);
    // A button that is really disabled would drop the focus, and a screen reader would skip it.
    view.setAttribute("aria-disabled", String(!isPlayable));
    view.addEventListener("keydown", (event) => moveAlongBoard(view, event));
    return view;
  });
  const latest = () => byId("cells").querySelector(".latest")?.getAttribute("data-key");
  const latestBefore = latest();
  showBoard(status, views);
  const stop = views.find((view) => view === document.activeElement) ?? views[0];
  for (const view of views) view.tabIndex = view === stop ? 0 : -1;
  byId("overview").replaceChildren(...cells.map(({ mark }) => element("i", mark ? "marked" : "")));
  if (latest() !== latestBefore)
    scrollWithin(byId("cells"), byId("cells").querySelector(".latest"));
  showStretch();
}

/** A row that is wider than the screen scrolls, and a small copy of it shows the part in view. */
export function connectOverview() {
  byId("cells").addEventListener("scroll", showStretch);
  new ResizeObserver(showStretch).observe(byId("cells"));
}

function showStretch() {
  const [overview, { scrollLeft, scrollWidth, clientWidth }] = [byId("overview"), byId("cells")];
  overview.hidden = scrollWidth <= clientWidth + 1 || !overview.hasChildNodes();
  overview.style.setProperty("--from", `${(100 * scrollLeft) / scrollWidth}%`);
  overview.style.setProperty("--to", `${(100 * (scrollLeft + clientWidth)) / scrollWidth}%`);
}

/** @param {LudoPanel} panel */
export function showLudo({ status, fields }) {
  const views = fields.map(({ label, hasPiece }) => {
    const view = element("span", label.length > 3 ? "field wide" : "field", [label]);
    view.classList.toggle("piece", hasPiece);
    return view;
  });
  showBoard(status, views);
  byId("cells").setAttribute("aria-hidden", "true");
  scrollWithin(byId("board"), byId("cells").querySelector(".piece"));
}

/**
 * @param {string} status
 * @param {HTMLElement[]} cells
 */
function showBoard(status, cells) {
  byId("board-status").textContent = status;
  refill(byId("cells"), cells);
}

/**
 * The board is one stop for Tab, and the arrow keys move within it.
 * @param {HTMLElement} cell
 * @param {KeyboardEvent} event
 */
function moveAlongBoard(cell, event) {
  const next = {
    ArrowLeft: cell.previousElementSibling,
    ArrowRight: cell.nextElementSibling,
    Home: cell.parentElement?.firstElementChild,
    End: cell.parentElement?.lastElementChild,
  }[event.key];
  if (!(next instanceof HTMLElement)) return;
  event.preventDefault();
  cell.tabIndex = -1;
  next.tabIndex = 0;
  next.focus();
}
