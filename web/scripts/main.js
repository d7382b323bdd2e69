// Unpacks the engine and starts the game. No other module runs anything when it is loaded.

import { byId } from "./dom.js";
import __wbg_init, { Page } from "./engine.js";
import { hasStorage } from "./memory.js";
import { Player } from "./player.js";

async function unpackEngine() {
  const gzipped = Uint8Array.from(atob(byId("engine").textContent), (byte) => byte.charCodeAt(0));
  const stream = new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip"));
  // Older browsers refuse to instantiate a large module synchronously.
  await __wbg_init({ module_or_path: await new Response(stream).arrayBuffer() });
}

try {
  await unpackEngine();
  const bundle = byId("bundle").textContent;
  new Player(Page.open(bundle, hasStorage()), JSON.parse(bundle).seed);
  // A new `#seed=` in the address does not load the page again by itself.
  addEventListener("hashchange", () => location.reload());
} catch (error) {
  byId("failure").hidden = false;
  throw error;
}
