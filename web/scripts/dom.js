// Small helpers for the document. Text only ever goes in as text nodes, never as markup.

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} [children]
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, className, children = []) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  for (const child of children) made.append(child);
  return made;
}

/**
 * @param {string} className
 * @param {(Node | string)[]} children
 * @param {(pressed: HTMLButtonElement) => void} onPress
 */
export function button(className, children, onPress) {
  const made = element("button", className, children);
  made.type = "button";
  made.addEventListener("click", () => onPress(made));
  return made;
}

/**
 * A bar that repeats a number beside it, so a screen reader can do without it.
 * @param {number | null} percent
 */
export function bars(percent) {
  if (percent === null) return [];
  const bar = element("span", percent <= 25 ? "bar low" : "bar");
  bar.style.setProperty("--share", `${percent}%`);
  return [bar];
}

/**
 * Replaces what `holder` holds. If the focus was inside, it goes to the button with the same
 * `data-key`, or the same text, or else to the first, so that a keyboard does not lose its place.
 * @param {HTMLElement} holder
 * @param {HTMLElement[]} children
 */
export function refill(holder, children) {
  const focused = document.activeElement;
  const hadFocus = focused instanceof HTMLElement && holder.contains(focused);
  holder.replaceChildren();
  for (const child of children) holder.append(child);
  if (!hadFocus) return;
  const buttons = [...holder.querySelectorAll("button")];
  // A thing's button keeps its text but not its key when the thing gains or loses a menu.
  const same =
    buttons.find((each) => each.dataset.key === focused.dataset.key) ??
    buttons.find((each) => each.textContent === focused.textContent);
  (same ?? buttons[0] ?? byId("story")).focus({ preventScroll: true });
}

/**
 * Scrolls `holder` as little as brings `view` into it. `scrollIntoView` would also scroll the page
 * in which the game is embedded.
 * @param {HTMLElement} holder
 * @param {Element | null} view
 */
export function scrollWithin(holder, view) {
  if (!view) return;
  const [frame, box] = [holder.getBoundingClientRect(), view.getBoundingClientRect()];
  holder.scrollBy(
    Math.min(0, box.left - box.width - frame.left) +
      Math.max(0, box.right + box.width - frame.right),
    Math.min(0, box.top - frame.top) + Math.max(0, box.bottom - frame.bottom),
  );
}

/** Whether focusing a field would bring up a keyboard that covers the story. */
export function isTouchScreen() {
  return matchMedia("(pointer: coarse)").matches;
}
