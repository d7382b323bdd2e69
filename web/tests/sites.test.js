// Several exports on one site. Chromium counts all files on a disk as one.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { describe, test } from "node:test";
import { fileURLToPath } from "node:url";
import {
  click,
  engine,
  exported,
  go,
  room,
  scratch,
  story,
  type,
  visit,
  write,
} from "./support.js";

const pyramid = exported("pyramid");
const cloak = exported("cloak");

/**
 * A world in a folder of its own, under the name that every other has too.
 * @param {string} folder
 * @param {string[]} rooms The start, and the room north of it.
 */
function world(folder, [first, second]) {
  const text = `start = "${first}"
    rooms.${first} = { description = "The ${first}.", exits.north = "${second}" }
    rooms.${second} = { description = "The ${second}.", exits.south = "${first}" }
    items.${folder}_key = { at = "${first}" }`;
  mkdirSync(path.join(scratch, folder), { recursive: true });
  return write(path.join(folder, "world.toml"), text);
}

describe("a world that is exported again", () => {
  test("with a room gone keeps the game, and says what is lost", async (t) => {
    const rooms = `start = "hall"\nrooms.hall = { description = "A hall.", exits.north = "ROOM" }
      rooms.ROOM = { description = "Further on.", exits.south = "hall" }
      items.coin = { at = "hall" }`;
    const page = await visit(t, exported(write("edited.toml", rooms.replaceAll("ROOM", "attic"))));
    await type(page, "take coin", "north");
    await go(page, exported(write("edited.toml", rooms.replaceAll("ROOM", "cellar"))));
    assert.match(await page.locator(".passage").last().innerText(), /attic[^]*coin[^]*A hall/);
  });

  test("to the same address keeps the game when it gets an id", async (t) => {
    const file = world("castle", ["gate", "keep"]);
    const address = exported(file);
    const page = await visit(t, address);
    await type(page, "north");
    write(path.relative(scratch, file), `id = "crows"\n${readFileSync(file, "utf8")}`);
    engine(["export", file, "-o", fileURLToPath(address)]);
    await go(page);
    assert.match(await page.locator(".passage").last().innerText(), /left off[^]*The keep/);
  });

  test("with another seed keeps the game", async (t) => {
    const page = await visit(t, exported("cloak", "--seed", "1"));
    await type(page, "west");
    for (const flags of [["--seed", "2"], []]) {
      await go(page, exported("cloak", ...flags));
      assert.equal(await room(page), "Cloakroom");
    }
  });

  test("without a --set is rid of it, in the game and in its saves", async (t) => {
    const page = await visit(t, exported("cloak", "--set", "rooms.cloakroom.name=Closet"));
    await type(page, "west", "save");
    assert.equal(await room(page), "Closet");
    await go(page, exported("cloak"));
    for (const line of ["look", "restore"]) {
      await type(page, line);
      assert.equal(await room(page), "Cloakroom");
    }
  });

  test("keeps a board game, on the board as it is now", async (t) => {
    const page = await visit(t, exported("ludo", "--seed", "1", "--set", "length=30"));
    await click(page, "Roll", "Roll");
    await go(page, exported("ludo", "--seed", "2", "--set", "length=20"));
    assert.match(await page.locator("#board-status").innerText(), /^Turn 2\./);
    assert.equal(await page.locator(".field:not(.wide)").count(), 20);
  });
});

test("a link with a seed has a game of its own", async (t) => {
  const page = await visit(t, cloak);
  await type(page, "west");
  await go(page, `${cloak}?seed=5`);
  assert.notEqual(await room(page), "Cloakroom");
  await go(page, cloak);
  assert.equal(await room(page), "Cloakroom");
});

test("two worlds with no id and one file name share neither game nor saves", async (t) => {
  const castle = exported(world("castle", ["gate", "keep"]));
  const page = await visit(t, castle);
  await type(page, "north", "save");
  const told = await story(page);
  await go(page, exported(world("space", ["airlock", "bridge"])));
  await type(page, "saves");
  assert.doesNotMatch((await story(page)).join(), /keep|default/);
  await type(page, "north", "save");
  await go(page, castle);
  assert.deepEqual(await story(page), told);
  await type(page, "south", "restore");
  assert.match(await page.locator(".passage").last().innerText(), /Restored[^]*The keep/);
});

describe("what a page of version 0.1 stored", () => {
  /** @type {Record<string, string>} */
  const entries = JSON.parse(
    readFileSync(new URL("frozen/storage-1.json", import.meta.url), "utf8"),
  );
  /** @param {import("node:test").TestContext} t */
  const oldSite = async (t) => {
    const page = await visit(t, exported(write("other.toml", "kind = 'ludo'")));
    await page.evaluate((all) => void Object.assign(localStorage, all), entries);
    return page;
  };

  test("opens with its story, language and saves", async (t) => {
    const page = await oldSite(t);
    await go(page, cloak);
    assert.ok((await story(page)).includes("> drop cloak"));
    assert.equal(await room(page), "Šatna");
    await type(page, "east", "restore by the hook");
    assert.equal(await room(page), "Šatna");
  });

  test("opens though it was exported with a seed and a --set", async (t) => {
    const page = await oldSite(t);
    await go(page, pyramid);
    assert.match(await page.locator(".passage").last().innerText(), /Name: Ada/);
    assert.doesNotMatch(await page.locator("#sheet").innerText(), /999/);
  });

  test("opens as a board game", async (t) => {
    const page = await oldSite(t);
    await go(page, exported("ludo"));
    assert.match(await page.locator("#board-status").innerText(), /^Turn 2\./);
    await go(page, exported("tictactoe", "--set", "user_starts=1.0"));
    assert.equal(await page.locator(".cell.user").getAttribute("data-key"), "5");
  });

  test("opens only in the world that it is of", async (t) => {
    const page = await oldSite(t);
    await go(page, exported(world("space", ["airlock", "bridge"])));
    await type(page, "saves");
    assert.doesNotMatch((await story(page)).join(), /keep|default/);
    await go(page, exported(world("castle", ["gate", "keep"])));
    assert.match(await page.locator(".passage").last().innerText(), /The keep/);
  });
});
