// Whatever replaces or ends a game can be taken back.

import assert from "node:assert/strict";
import path from "node:path";
import { describe, test } from "node:test";
import {
  PHONE,
  click,
  engine,
  exported,
  go,
  loadFile,
  room,
  scratch,
  story,
  type,
  visit,
} from "./support.js";

const pyramid = exported("pyramid");
const cloak = exported("cloak");

const EARLIER = /^Back to an earlier game/;

test("a new game is taken back at once, with its story", async (t) => {
  const page = await visit(t, cloak, PHONE);
  await click(page, "west");
  const told = await story(page);
  await click(page, "Menu", "New game", "New game");
  assert.ok(!(await story(page)).includes("Cloakroom"));
  await click(page, "Bring it back");
  assert.deepEqual(await story(page), told);
  await click(page, "east");
  assert.equal((await story(page)).filter((line) => line === "> go east").length, 1);
});

test("a game comes back after a reload and further play, and costs no other game", async (t) => {
  const page = await visit(t, cloak);
  await type(page, "west", "drop cloak");
  await click(page, "Menu", "New game", "New game");
  await type(page, "wait");
  await go(page);
  await click(page, "Menu", "Back to an earlier game (Steps: 2)");
  assert.equal(await room(page), "Cloakroom");
  await click(page, "Menu", "Back to an earlier game (Steps: 1)");
  assert.ok((await story(page)).includes("> wait"));
});

test("undo takes back the loading of a file", async (t) => {
  engine(["play", "cloak"], ["south", "save dark"]);
  const page = await visit(t, cloak);
  await type(page, "west", "drop cloak");
  await loadFile(page, path.join(scratch, "saves", "cloak", "dark.save"));
  await page.getByText("too dark").waitFor();
  await type(page, "undo", "look");
  assert.equal(await room(page), "Cloakroom");
});

test("undo after a reload takes back one step, and never leaves for an earlier game", async (t) => {
  const page = await visit(t, cloak);
  await type(page, "south", "restart", "west", "drop cloak");
  await go(page);
  await type(page, "undo");
  assert.match(await page.locator("#belongings").innerText(), /cloak/);
  await type(page, "undo", "look");
  assert.equal(await room(page), "Cloakroom");
});

test("a typed restart is taken back after a reload", async (t) => {
  const page = await visit(t, cloak);
  await type(page, "west", "restart");
  await go(page);
  await type(page, "undo");
  assert.equal(await room(page), "Cloakroom");
});

test("a game comes back while the new one still asks for a name", async (t) => {
  const page = await visit(t, `${pyramid}?seed=2`);
  await type(page, "Ada", "in");
  await click(page, "Menu", "New game", "New game");
  await go(page);
  await click(page, "Menu", EARLIER);
  await type(page, "info");
  assert.match(await page.locator(".passage").last().innerText(), /Name: Ada/);
});

test("Save, pressed for Restore, asks before it replaces a game that has come further", async (t) => {
  const page = await visit(t, cloak);
  await type(page, "west", "save", "restart");
  await click(page, "Menu", "Save in this browser", "Close", "Menu", "Restore from this browser");
  assert.equal(await room(page), "Cloakroom");
  await type(page, "restart");
  await click(page, "Menu", "Save in this browser", "Save in this browser");
  assert.match((await story(page)).at(-1) ?? "", /^Saved as/);
});

test("a finished board game comes back", async (t) => {
  const page = await visit(t, exported("ludo"));
  await click(page, "Roll to the end");
  const status = await page.locator("#board-status").innerText();
  await click(page, "New game", "Bring it back");
  assert.equal(await page.locator("#board-status").innerText(), status);
});

for (const { flags, move, quit } of [
  { flags: ["cloak"], move: "west", quit: "quit" },
  { flags: ["tictactoe", "--set", "user_starts=1.0"], move: "1", quit: "konec" },
]) {
  test(`after ${quit}, a reload or Play on says that the game goes on`, async (t) => {
    const page = await visit(t, exported(...flags));
    await type(page, move);
    for (const goOn of [() => go(page), () => click(page, "Play on")]) {
      await type(page, quit);
      assert.ok(await page.getByRole("button", { name: "New game" }).isVisible());
      await goOn();
      assert.match(await page.locator(".passage").last().innerText(), /where you left off/);
      assert.ok(await page.getByRole("button", { name: "New game" }).isHidden());
    }
  });
}

describe("two tabs", () => {
  test("the older one warns and catches up, and overwrites nothing", async (t) => {
    const older = await visit(t, cloak);
    const newer = await older.context().newPage();
    await go(newer, cloak);
    await type(newer, "west", "drop cloak");
    const told = await story(newer);
    await type(older, "i");
    assert.match(await older.locator("#notice").innerText(), /another tab/);
    assert.deepEqual(await story(older), told);
    await go(newer);
    assert.deepEqual(await story(newer), told);
  });

  test("a tab that was only opened disturbs nothing", async (t) => {
    const first = await visit(t, `${pyramid}?seed=2`);
    await type(first, "Ada", "in", "take all", "south");
    await go(await first.context().newPage(), first.url());
    await type(first, "up");
    assert.ok(await first.locator("#notice").isHidden());
  });
});
