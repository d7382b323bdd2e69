// What the page has to say apart from the story.

import { button, byId } from "./dom.js";

/**
 * @param {string} text
 * @param {{ label: string, run: () => void }} [offer]
 */
export function showNotice(text, offer) {
  byId("notice").hidden = false;
  byId("notice-text").textContent = text;
  byId("offer").replaceChildren(...(offer ? [button("", [offer.label], offer.run)] : []));
}

export function hideNotice() {
  if (byId("notice").contains(document.activeElement)) byId("story").focus();
  byId("notice").hidden = true;
  byId("notice-text").textContent = "";
}
