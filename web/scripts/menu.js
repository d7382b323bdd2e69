// The one pop-up menu: beside its button on a wide screen, and along the bottom of a phone.

import { button, byId, element } from "./dom.js";

/** @typedef {{ label: string, run?: () => void }} MenuItem Without `run`, it only closes. */

export class Menu {
  #dialog = /** @type {HTMLDialogElement} */ (byId("menu"));

  constructor() {
    this.#dialog.addEventListener("click", ({ target }) => {
      const isOnBackdrop = target === this.#dialog;
      if (isOnBackdrop) this.#dialog.close();
    });
    this.#dialog.addEventListener("keydown", (event) => {
      if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
      event.preventDefault();
      const items = [...this.#dialog.querySelectorAll("button")];
      const current = items.findIndex((item) => item === document.activeElement);
      items.at((current + (event.key === "ArrowDown" ? 1 : -1)) % items.length)?.focus();
    });
  }

  /**
   * @param {HTMLElement} opener
   * @param {string} title
   * @param {MenuItem[]} items
   */
  open(opener, title, items) {
    const heading = element("h2", "", [title]);
    heading.id = "menu-heading";
    const buttons = items.map(({ label, run }) =>
      button(run ? "" : "dismissal", [label], () => {
        // Closing gives the focus back to the opener, which `run` may then replace.
        this.#dialog.close();
        run?.();
      }),
    );
    this.#dialog.replaceChildren(element("div", "", [heading, ...buttons]));
    this.#dialog.showModal();
    this.#placeBeside(opener.getBoundingClientRect());
  }

  /** @param {DOMRect} opener */
  #placeBeside(opener) {
    const gap = 6;
    const { offsetWidth, offsetHeight, style } = this.#dialog;
    const fitsBelow = opener.bottom + offsetHeight + 2 * gap < innerHeight;
    const top = fitsBelow ? opener.bottom + gap : opener.top - offsetHeight - gap;
    const left = Math.min(opener.left, innerWidth - offsetWidth - gap);
    style.setProperty("--top", `${Math.max(gap, top)}px`);
    style.setProperty("--left", `${Math.max(gap, left)}px`);
  }
}
