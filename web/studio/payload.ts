// What `build.js` has packed into the page.

import { byId } from "../scripts/dom.js";
import { asCharacters, unpacked } from "./packing.js";

export interface Recipe {
  title: string;
  about: string;
  file: string;
  text: string;
}

function unzipped(id: string) {
  const stream = new Blob([unpacked(byId(id).textContent)]).stream();
  return new Response(stream.pipeThrough(new DecompressionStream("gzip")));
}

export async function unpack() {
  const [module, texts] = await Promise.all([
    unzipped("packed-engine").arrayBuffer().then(WebAssembly.compile),
    unzipped("packed-texts").json(),
  ]);
  const { worker, script, scriptHash } = texts as Record<
    "worker" | "script" | "scriptHash",
    string
  >;
  return {
    module,
    worker: URL.createObjectURL(new Blob([worker], { type: "text/javascript" })),
    recipes: texts.recipes as Recipe[],
    /** The part of an exported page that is the same for every world. */
    runtime: () => {
      const engine = btoa(asCharacters(unpacked(byId("packed-player").textContent)));
      return { engine, script, scriptHash };
    },
  };
}

export type Payload = Awaited<ReturnType<typeof unpack>>;
