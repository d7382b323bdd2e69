// Unpacks the engine and starts the studio.

import { byId } from "../scripts/dom.js";
import { Cancelled, Refusal } from "./engine/engine.ts";
import { unpack } from "./payload.ts";
import { Shelf } from "./projects/shelf.ts";
import { Studio } from "./studio.ts";
import { notify } from "./widgets.ts";
import { language, speak } from "./words.ts";

// Whatever the author asked for, a refusal is told in the same way, and nobody waits for cancelled work.
addEventListener("unhandledrejection", (event) => {
  const { reason } = event;
  if (reason instanceof Refusal)
    notify(reason.message.replace(/^./, (first) => first.toUpperCase()));
  if (reason instanceof Refusal || reason instanceof Cancelled) event.preventDefault();
});

try {
  speak(language);
  await new Studio(...(await Promise.all([unpack(), Shelf.open()]))).begin();
} catch (error) {
  byId("failure").hidden = false;
  throw error;
}
