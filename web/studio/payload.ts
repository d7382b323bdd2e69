// What `build.js` has packed into the page, and `loader.ts` has unpacked.

import { byId } from "../scripts/dom.js";

export interface Recipe {
  title: string;
  about: string;
  file: string;
  text: string;
}

type Part = "engine" | "worker" | "recipes" | "player" | "playerScript" | "playerHash";

export async function unpack() {
  const { parts } = byId("main") as HTMLElement & { parts: Record<Part, Uint8Array<ArrayBuffer>> };
  const text = (part: Part) => new TextDecoder().decode(parts[part]);
  return {
    module: await WebAssembly.compile(parts.engine),
    worker: URL.createObjectURL(new Blob([parts.worker], { type: "text/javascript" })),
    recipes: JSON.parse(text("recipes")) as Recipe[],
    /** The part of an exported page that is the same for every world. */
    player: { module: parts.player, script: text("playerScript"), scriptHash: text("playerHash") },
  };
}

export type Payload = Awaited<ReturnType<typeof unpack>>;
