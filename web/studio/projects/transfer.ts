// A project to and from the author's disk.

import { strToU8, unzipSync, zipSync } from "fflate";
import { element } from "../../scripts/dom.js";
import type { Files, Texts } from "../engine/calls.ts";
import { Refusal, asCharacters } from "../engine/engine.ts";
import type { Desk } from "../engine/engine.ts";
import { words } from "../words.ts";
import { stemOf } from "../workshop.ts";

/** For all files together. A project is written whole at each keystroke. */
const MOST_MEGABYTES = 4;
const MOST_FILES = 200;

/** Whether a project can have a file of this name, which every system can then unzip. */
export function isProjectPath(path: string) {
  const isPlain = (part: string) =>
    /^[^.\s][^\p{Cc}\\:*?"<>|]*$/u.test(part) && part !== "__MACOSX";
  return (
    /\.(toml|ron|transcript)$/i.test(path) && path.length < 200 && path.split("/").every(isPlain)
  );
}

export function download(name: string, content: string | Uint8Array<ArrayBuffer>) {
  // As plain text, some browsers would add `.txt` to the name.
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(element("a", ""), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function downloadFiles({ main, texts }: Files) {
  const entries = Object.entries(texts).map(([path, text]) => [path, strToU8(text)]);
  if (entries.length === 1) download(main, texts[main] ?? "");
  else download(`${stemOf(main)}.zip`, new Uint8Array(zipSync(Object.fromEntries(entries))));
}

/** Takes a world's files, a folder's, a zip of them, or an exported page. It throws a `Refusal`. */
export async function readFiles(chosen: File[], desk: Desk): Promise<Files> {
  const contents = new Map<string, Uint8Array>();
  let [size, count] = [0, 0];
  const admit = (bytes: number) => {
    if ((size += bytes) > MOST_MEGABYTES * 1e6) throw new Refusal(words.tooLarge(MOST_MEGABYTES));
    if (++count > MOST_FILES) throw new Refusal(words.tooManyFiles(MOST_FILES));
    return true;
  };
  const pathOf = (file: File) => file.webkitRelativePath || file.name;
  const loose = chosen.filter((file) => isProjectPath(pathOf(file)));
  const packages = chosen.filter(({ name }) => /\.(zip|html?)$/i.test(name));
  const isPackage = loose.length === 0 && packages.length === 1;
  for (const file of isPackage ? packages : loose) {
    const path = pathOf(file);
    if (file.size > MOST_MEGABYTES * 1e6) admit(file.size);
    try {
      const bytes = new Uint8Array(await file.arrayBuffer());
      const inside = !isPackage
        ? admit(file.size) && { [path]: bytes }
        : unpack(path, bytes, admit);
      for (const [name, content] of Object.entries(inside)) contents.set(tidied(name), content);
    } catch (error) {
      throw error instanceof Refusal ? error : new Refusal(words.unreadable(path));
    }
  }
  const texts: Record<string, string> = {};
  for (const [path, bytes] of contents) {
    texts[path] = await desk
      .call("decode", { bytes: asCharacters(bytes) })
      .catch((error: Error) => {
        throw new Refusal(`${words.unreadable(path)} (${error.message})`);
      });
  }
  const main = await desk.call("main_file", { texts });
  if (!main) throw new Refusal(words.noWorld);
  return fromFolderOf(main, texts);
}

/** Some programs that write zips use backslashes, and some begin each name with `./`. */
function tidied(name: string) {
  return name.replaceAll("\\", "/").replace(/^\.\//, "");
}

function unpack(path: string, bytes: Uint8Array, admit: (bytes: number) => boolean) {
  const isWanted = (name: string, size: number) => isProjectPath(tidied(name)) && admit(size);
  if (/\.zip$/i.test(path)) {
    return unzipSync(bytes, {
      filter: (it) => isWanted(it.name, Math.max(it.size, it.originalSize)),
    });
  }
  // The page is only searched as text, and never becomes a document.
  const bundle = /<script id="bundle" type="application\/json">([^<]*)/.exec(
    new TextDecoder().decode(bytes),
  );
  const texts = Object.entries<string>(bundle?.[1] ? JSON.parse(bundle[1]).files.texts : {});
  const wanted = texts.filter(([name, text]) => isWanted(name, text.length));
  return Object.fromEntries(wanted.map(([name, text]) => [name, strToU8(text)]));
}

/** A world can include nothing outside its main file's folder. */
function fromFolderOf(main: string, texts: Texts): Files {
  const folder = main.slice(0, main.lastIndexOf("/") + 1);
  const inside = Object.entries(texts).filter(([path]) => path.startsWith(folder));
  return {
    main: main.slice(folder.length),
    texts: Object.fromEntries(inside.map(([path, text]) => [path.slice(folder.length), text])),
  };
}
