// Writes `dist/studio.html`: the studio's scripts, its engine and the player's, in one file.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { packed } from "./packing.js";

const here = path.dirname(fileURLToPath(import.meta.url));
const root = path.join(here, "../..");

/** @param {string[]} parts */
const read = (...parts) => readFileSync(path.join(...parts), "utf8").replaceAll("\r\n", "\n");

/** Builds both engines, and gives the folder in which `build/page.rs` has left them. */
function buildEngines() {
  const flags = ["--features", "studio", "--message-format", "json-render-diagnostics"];
  const printed = execFileSync("cargo", ["build", ...flags], {
    cwd: root,
    encoding: "utf8",
    maxBuffer: Infinity,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const messages = printed.split("\n").flatMap((line) => (line ? [JSON.parse(line)] : []));
  const built = messages.find(({ cfgs }) => cfgs?.includes("has_page"));
  if (built) return built.out_dir;
  console.error(
    "error: Rust has no WebAssembly target; run `rustup target add wasm32-unknown-unknown`",
  );
  process.exit(1);
}

/** Each section of the cookbook that has a world, with the paragraph above that. */
function recipes() {
  const sections = read(root, "docs/cookbook.md").split(/^## /m);
  return sections.flatMap((section) => {
    const [, title, about = "", file, text] =
      /^(.+)\n([^]*?)```toml file=(\S+)\n([^]*?)```/.exec(section) ?? [];
    const plain = about.replaceAll(/\[([^\]]+)\]\([^)]+\)/g, "$1").replaceAll(/\s+/g, " ");
    return text ? [{ title, about: plain.trim(), file, text }] : [];
  });
}

/**
 * @param {string} entry
 * @param {import("esbuild").BuildOptions} options
 */
function bundle(entry, options) {
  const { outputFiles = [] } = buildSync({
    entryPoints: [path.join(here, entry)],
    bundle: true,
    minify: true,
    write: false,
    charset: "utf8",
    target: "es2023",
    ...options,
  });
  return outputFiles[0]?.text ?? "";
}

// While only the scripts change, `STUDIO_ENGINES` can name that folder, and Cargo is not run.
const engines = process.env.STUDIO_ENGINES ?? buildEngines();
const script = bundle("main.ts", { format: "esm", loader: { ".toml": "text" } });
if (/<\/script|<!--/i.test(script)) throw new Error("a script holds what HTML would act on");
const texts = {
  worker: bundle("engine/worker.ts", {
    alias: { "studio-bindings": path.join(engines, "studio.js") },
    // A page from a disk can start no worker that is a module.
    format: "iife",
  }),
  recipes: recipes(),
  script: read(engines, "script.js"),
  scriptHash: read(engines, "script.sha256"),
};

/** @type {Record<string, string>} */
const slots = {
  style: bundle("studio.css", {}),
  script,
  script_hash: createHash("sha256").update(script).digest("base64"),
  texts: packed(gzipSync(JSON.stringify(texts), { level: 9 })),
  engine: packed(gzipSync(readFileSync(path.join(engines, "studio.wasm")), { level: 9 })),
  player: packed(Buffer.from(read(engines, "engine.base64"), "base64")),
};
const page = read(here, "studio.html").replaceAll(/{{(\w+)}}/g, (_, slot) => slots[slot] ?? "");
const file = path.join(root, "web/dist/studio.html");
mkdirSync(path.dirname(file), { recursive: true });
writeFileSync(file, page);
const [size, gzipped] = [Buffer.byteLength(page), gzipSync(page).length];
console.log(`${file}: ${Math.round(size / 1000)} kB, ${Math.round(gzipped / 1000)} kB gzipped`);
