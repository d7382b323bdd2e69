// A finger or a key that comes down twice acts once. The second press would meet whatever the
// first one had put in that place.

import { element } from "./dom.js";

/** In milliseconds: what systems allow between the halves of a double click. */
const DOUBLE_PRESS = 500;

export function guardAgainstSlips() {
  guardPointer();
  guardKeys();
}

/** For a moment after a press, a shield covers the spot. The rest of the page stays live. */
function guardPointer() {
  const shield = element("div", "shield");
  shield.addEventListener("mousedown", (event) => event.preventDefault());
  let timer = 0;
  document.addEventListener("click", ({ target, detail, clientX, clientY }) => {
    const isByPointer = detail > 0;
    if (!isByPointer || !isGuarded(target)) return;
    shield.style.translate = `${clientX}px ${clientY}px`;
    // Nothing outside an open dialog can lie above it.
    (document.querySelector("dialog[open]") ?? document.body).append(shield);
    clearTimeout(timer);
    timer = window.setTimeout(() => shield.remove(), DOUBLE_PRESS);
  });
}

function guardKeys() {
  let last = { key: "", time: 0 };
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const { key, repeat, target } = event;
    const time = performance.now();
    const isAgain = repeat || (key === last.key && time - last.time < DOUBLE_PRESS);
    if (isAgain && (key === "Enter" || key === " ") && isGuarded(target)) event.preventDefault();
    else last = { key, time };
  };
  document.addEventListener("keydown", onKey, { capture: true });
}

/** @param {EventTarget | null} target */
function isGuarded(target) {
  return target instanceof Element && target.closest("button:not([data-repeats])") !== null;
}
