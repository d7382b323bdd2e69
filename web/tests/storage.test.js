// A browser that keeps nothing. Nothing here is mocked.

/** @import { Frame, Page } from "playwright-core" */
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  FRAME,
  WON,
  click,
  exported,
  framed,
  go,
  story,
  type,
  visit,
  visitWithoutStorage,
} from "./support.js";

const cloak = exported("cloak");

/** @param {Page | Frame} page */
async function assertSaysSoAndPlays(page, reason = /keeps nothing/) {
  assert.match(await page.locator("#notice").innerText(), /does not let the game store/);
  await type(page, "west", "save");
  const answer = (await story(page)).at(-1) ?? "";
  assert.match(answer, /could not be saved.*download a save/);
  assert.match(answer, reason);
  await click(page, "Menu", "New game", "New game", "Bring it back");
  await type(page, "drop cloak", "east", "south", "read message");
  assert.ok((await story(page)).includes(WON));
}

test("a browser that blocks site data", async (t) => {
  await assertSaysSoAndPlays(await visitWithoutStorage(t, cloak));
});

test("a frame that allows nothing but scripts", async (t) => {
  await assertSaysSoAndPlays(await framed(t, cloak, FRAME, "allow-scripts"));
});

test("a storage that is full", async (t) => {
  const page = await visit(t, cloak);
  await page.evaluate(() => {
    localStorage.clear();
    for (let size = 1 << 23; size >= 1; size >>= 1) {
      try {
        localStorage.setItem(`${size}`, "x".repeat(size));
      } catch {
        // A smaller one may still fit.
      }
    }
  });
  await go(page);
  await assertSaysSoAndPlays(page, /no room left and kept nothing/);
});
