// The tabs that choose what stands beside the text.

import { byId } from "../../scripts/dom.js";

const tabs = () => [...byId("panes").querySelectorAll("button")];

export function connectTabs(shown: () => void) {
  for (const tab of tabs()) {
    tab.addEventListener("click", () => {
      for (const each of tabs()) {
        each.ariaSelected = String(each === tab);
        each.tabIndex = each === tab ? 0 : -1;
        byId(each.getAttribute("aria-controls") ?? "").hidden = each !== tab;
      }
      shown();
    });
    tab.addEventListener("keydown", ({ key }) => {
      const [step, offered] = [
        { ArrowLeft: -1, ArrowRight: 1 }[key],
        tabs().filter((it) => it.checkVisibility()),
      ];
      const next = step ? offered.at((offered.indexOf(tab) + step) % offered.length) : null;
      next?.focus();
      next?.click();
    });
  }
}

export function showPane(name: "play" | "figures") {
  byId(`${name}-tab`).click();
}

/** A world of another kind may not have the pane that is open. */
export function leaveMissingPane() {
  if (tabs().some((tab) => tab.tabIndex === 0 && !tab.checkVisibility())) showPane("play");
}
