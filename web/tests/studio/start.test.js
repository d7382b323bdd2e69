// The ways to begin, and what a stranger's files can do.

import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { strToU8, zipSync } from "fflate";
import { engine, scratch, story, write } from "../support.js";
import * as studio from "./support.js";

const { CELL, begin, choose, downloadFiles, play, press, settled, shows, verdict, visit } = studio;
const html = readFileSync(new URL(studio.STUDIO));

test("the studio is one file of at most 3 MB", (t) => {
  t.diagnostic(`${html.length} bytes, ${gzipSync(html).length} gzipped`);
  assert.ok(html.length <= 3_000_000);
});

for (const [locale, tip, win, lines] of /** @type {const} */ ([
  [
    "en-GB",
    /Change a description/,
    /you have won/,
    ["east", "shake the boot", "take key", "w", "n"],
  ],
  ["cs-CZ", /Změň tu nějaký popis/, /Třešně/, ["východ", "zatřes botou", "vezmi klíč", "z", "s"]],
])) {
  test(`a first visit in ${locale} has a game that plays, and says what to try`, async (t) => {
    const page = await visit(t, { locale, offline: true });
    assert.equal(await page.locator("dialog[open]").count(), 0);
    assert.equal(await page.locator("html").getAttribute("lang"), locale.slice(0, 2));
    await shows(page, ".tip", tip);
    await play(page, ...lines);
    assert.match((await story(page)).join("\n"), win);
    await verdict(page);
    assert.equal(await page.locator("#verdict").getAttribute("data-tone"), "good");
  });
}

test("it works from a static host, which is asked for nothing else", async (t) => {
  /** @type {(string | undefined)[]} */
  const asked = [];
  const server = createServer((request, response) => {
    asked.push(request.url);
    response.setHeader("content-type", "text/html; charset=utf-8").end(html);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const page = await visit(t, { address: `http://127.0.0.1:${port}/studio.html` });
  assert.match(`${await verdict(page)}`, /can be won/);
  assert.deepEqual(asked, ["/studio.html"]);
});

test("every bundled world opens with no problem, and plays", async (t) => {
  const page = await visit(t);
  const worlds = engine(["list", "--json"])
    .trim()
    .split("\n")
    .flatMap((line) => JSON.parse(line));
  assert.ok(worlds.length >= 6);
  for (const { title, kind } of worlds) {
    await begin(page, new RegExp(`^${title} `));
    assert.equal(await page.locator("h1").textContent(), title);
    assert.equal(await page.locator("#studio").getAttribute("data-kind"), kind);
    assert.match(`${await page.locator("#problem-count").textContent()}`, /^No problems/);
    assert.ok((await story(page)).includes(title));
  }
});

test("the author's own files open, of each kind and however they were saved", async (t) => {
  const page = await visit(t);
  const utf16 = Buffer.from(
    `\ufeff${CELL.replaceAll("\n", "\r\n").replace("Four", "Čtyři")}`,
    "utf16le",
  );
  await choose(page, { "CELL.TOML": utf16 });
  await shows(page, "#story", "Čtyři walls.");
  assert.equal((await downloadFiles(page)).text, CELL.replace("Four", "Čtyři"));

  await choose(page, { "race.ron": '(kind: "ludo", title: "Race")' });
  await shows(page, '[data-kind="ludo"] h1', "Race");
  await choose(page, { "row.toml": 'kind = "tictactoe"\ntitle = "Row"' });
  await shows(page, '[data-kind="tictactoe"] h1', "Row");

  const main = (/** @type {string} */ title) =>
    `title = "${title}"\nstart = "a"\ninclude = "parts/*.toml"`;
  const part = "[rooms.a]\ndescription = 'Inside.'\nending = 'win'";
  const zipped = {
    "x/w.toml": strToU8(main("Zipped")),
    "x/parts/a.toml": strToU8(part),
    "x/a.png": new Uint8Array(9),
  };
  await choose(page, { "game.zip": zipSync(zipped) });
  await shows(page, "h1", "Zipped");
  assert.deepEqual(await page.locator("#files button").allTextContents(), ["w.toml", "a.toml"]);

  // `tar` begins each name so, and a zip may come with a note.
  const dotted = { "./w.toml": strToU8(main("Dotted")), "./parts/a.toml": strToU8(part) };
  await choose(page, { "game.zip": zipSync(dotted), "read me.txt": "Enjoy." });
  await shows(page, "h1", "Dotted");

  mkdirSync(path.join(scratch, "folder/parts"), { recursive: true });
  write("folder/w.toml", main("Folder"));
  write("folder/parts/a.toml", part);
  await choose(page, path.join(scratch, "folder"), "Open a folder");
  await shows(page, "h1", "Folder");

  await page.locator(".cm-content").evaluate(
    (editor, text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "dropped.toml"));
      editor.dispatchEvent(
        new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }),
      );
    },
    CELL.replace('start = "cell"', 'start = "cel"'),
  );
  await shows(page, "#problem-list", /dropped.toml:5.*no room called/);
});

test("a file that is too large or no world gets a message, and changes nothing", async (t) => {
  const page = await visit(t, { text: CELL });
  const huge = `${CELL}#${" ".repeat(4_000_000)}`;
  for (const [name, content, message] of /** @type {const} */ ([
    ["huge.toml", huge, /too large/],
    ["Cargo.toml", '[package]\nname = "x"', /not a world/],
    ["small.zip", zipSync({ "huge.toml": strToU8(huge) }), /too large/],
    ["photo.jpg", new Uint8Array([255, 216, 255]), /not a world/],
    ["damaged.zip", "PK and no more", /cannot be read/],
    ["empty.toml", "", /not a world/],
    ["outside.zip", zipSync({ "../a.toml": strToU8(CELL) }), /not a world/],
  ])) {
    await choose(
      page,
      { [name]: content },
      name.endsWith("zip") ? undefined : "Replace this project’s files",
    );
    await shows(page, "#notice", message);
    await press(page, "Close");
  }
  assert.equal((await downloadFiles(page)).text, CELL);
  await press(page, "Projects");
  await shows(page, ".list", "The Cell");
  assert.equal(await page.locator(".list li").count(), 1);
});

test("markup in a stranger's world stays text everywhere", async (t) => {
  const page = await visit(t);
  const markup = "</script><img src=x.png onerror=document.body.remove()><svg onload=close()>";
  const world = CELL.replaceAll(/(title|name|description|say) = ".*"/g, `$1 = "${markup}"`);
  await choose(page, { "a.toml": world });
  await shows(page, "h1", markup);
  await settled(page);
  await play(page, "rub spoon", markup);
  assert.ok((await story(page)).includes(markup));
  await press(page, "Keep as a test", "Map");
  await shows(page, "#chart", "<img");
  await studio.change(page, 'at = "cell"', `at = "${markup}"`);
  await shows(page, "#problem-list", "<img");
  await press(page, "Projects");
  await shows(page, ".list", markup);
  assert.equal(await page.locator("img, [onload], [onerror]").count(), 0);
});
