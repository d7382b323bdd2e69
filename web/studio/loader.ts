// Unpacks the page, and starts `main.ts`. Browsers can undo only gzip by themselves, which would
// leave the page over its limit of 3 MB, so that carries no more than a decoder of Brotli.

import init, { decompress } from "brotli-dec-wasm/web";
import { byId } from "../scripts/dom.js";
import { asBytes, parted } from "./packing.js";

const bytesOf = (id: string) => asBytes(byId(id).textContent);

try {
  const decoder = new Blob([bytesOf("packed-decoder")])
    .stream()
    .pipeThrough(new DecompressionStream("gzip"));
  await init({ module_or_path: await new Response(decoder).arrayBuffer() });
  const parts = parted(decompress(bytesOf("packed-parts")) as Uint8Array<ArrayBuffer>);
  const script = document.createElement("script");
  // The page's security policy knows this text by its hash.
  Object.assign(script, {
    id: "main",
    type: "module",
    text: new TextDecoder().decode(parts.main),
    parts,
  });
  document.body.append(script);
} catch (error) {
  byId("failure").hidden = false;
  throw error;
}
