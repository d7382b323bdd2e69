// Writes `dist/studio.html`: the studio's scripts, its engine and the player's, in one file.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { brotliCompressSync, constants, gunzipSync, gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { asText, joined } from "./packing.js";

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

/** @type {Set<string>} The folder of each package that is bundled. */
const packages = new Set();

/** Their licences ask to go with every copy. */
function licences() {
  const notices = [...packages].sort().map((folder) => {
    const file = readdirSync(folder).find((name) => /^licen[cs]e(?!.*apache)/i.test(name));
    return `${path.basename(folder)}\n\n${file ? read(folder, file) : JSON.parse(read(folder, "package.json")).license}`;
  });
  return notices.join("\n\n").replaceAll("<", "(").replaceAll(">", ")");
}

/**
 * @param {string} entry
 * @param {import("esbuild").BuildOptions} options
 */
function bundle(entry, options) {
  const { outputFiles = [], metafile } = buildSync({
    entryPoints: [path.join(here, entry)],
    bundle: true,
    minify: true,
    metafile: true,
    write: false,
    charset: "utf8",
    target: "es2023",
    ...options,
  });
  for (const input of Object.keys(metafile?.inputs ?? {})) {
    const [folder] = /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input) ?? [];
    if (folder) packages.add(folder);
  }
  return outputFiles[0]?.text ?? "";
}

/** @param {string} script */
const allowed = (script) => `'sha256-${createHash("sha256").update(script).digest("base64")}'`;

// While only the scripts change, `STUDIO_ENGINES` can name that folder. Cargo is then not run, and
// the page is packed quickly and less tightly.
const engines = process.env.STUDIO_ENGINES ?? buildEngines();
const params = {
  [constants.BROTLI_PARAM_QUALITY]: process.env.STUDIO_ENGINES ? 4 : 11,
  [constants.BROTLI_PARAM_LGWIN]: 24,
};
const loader = bundle("loader.ts", { format: "esm" });
if (/<\/script|<!--/i.test(loader)) throw new Error("the loader holds what HTML would act on");
const main = bundle("main.ts", { format: "esm", loader: { ".toml": "text" } });
const parts = joined({
  main,
  worker: bundle("engine/worker.ts", {
    alias: { "studio-bindings": path.join(engines, "studio.js") },
    // A page from a disk can start no worker that is a module.
    format: "iife",
  }),
  recipes: JSON.stringify(recipes()),
  playerScript: read(engines, "script.js"),
  playerHash: read(engines, "script.sha256"),
  player: gunzipSync(Buffer.from(read(engines, "engine.base64"), "base64")),
  engine: readFileSync(path.join(engines, "studio.wasm")),
});
const decoder = readFileSync(new URL(import.meta.resolve("brotli-dec-wasm/web/bg.wasm")));

/** @type {Record<string, string>} */
const slots = {
  style: bundle("studio.css", {}),
  loader,
  licences: licences(),
  scripts: `${allowed(loader)} ${allowed(main)}`,
  decoder: asText(gzipSync(decoder, { level: 9 })),
  parts: asText(brotliCompressSync(Buffer.concat(parts), { params })),
};
const page = read(here, "studio.html").replaceAll(/{{(\w+)}}/g, (_, slot) => slots[slot] ?? "");
const file = path.join(root, "web/dist/studio.html");
mkdirSync(path.dirname(file), { recursive: true });
writeFileSync(file, page);
const [size, gzipped] = [Buffer.byteLength(page), gzipSync(page).length];
console.log(`${file}: ${Math.round(size / 1000)} kB, ${Math.round(gzipped / 1000)} kB gzipped`);
