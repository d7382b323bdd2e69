// A finger or a key that comes down once too often.

/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import {
  DESKTOP,
  PHONE,
  SIDEWAYS,
  WON,
  click,
  exported,
  room,
  story,
  twice,
  type,
  visit,
  write,
} from "./support.js";

const cloak = exported("cloak");

/** @param {Page} page */
const commands = async (page) => (await story(page)).filter((line) => line.startsWith("> "));

for (const [name, screen] of Object.entries({
  upright: PHONE,
  sideways: SIDEWAYS,
  "by mouse": DESKTOP,
})) {
  describe(`pressed twice, ${name}`, () => {
    test("an exit, a thing and an item of its menu each act once", async (t) => {
      const page = await visit(t, cloak, screen);
      await twice(page, "west");
      await twice(page, "brass hook");
      assert.deepEqual(await commands(page), ["> go west"]);
      await twice(page, "examine");
      assert.deepEqual(await commands(page), ["> go west", "> examine brass hook"]);
      assert.ok(await page.locator("#menu").isHidden());
    });

    test("New game leaves its question open", async (t) => {
      const page = await visit(t, cloak, screen);
      await click(page, "west", "Menu");
      await twice(page, "New game");
      assert.ok(await page.getByText("Give up this game?").isVisible());
      await click(page, "Close");
      assert.equal(await room(page), "Cloakroom");
    });

    test("ludo's buttons give their place to the result", async (t) => {
      const page = await visit(t, `${exported("ludo")}?seed=9`, screen);
      const buttons = await page.locator("#here button").all();
      const boxes = await Promise.all(buttons.map((button) => button.boundingBox()));
      await twice(page, "Roll");
      assert.match(await page.locator("#board-status").innerText(), /^Turn 2\./);
      await click(page, "Roll to the end");
      await page.locator(".shield").waitFor({ state: "detached" });
      for (const box of boxes) {
        assert.ok(box);
        for (const y of [box.y + 1, box.y + box.height - 1]) {
          await page.mouse.click(box.x + box.width / 2, y);
          assert.equal(await page.locator(".piece").innerText(), "Home");
        }
      }
    });
  });
}

describe("Enter", () => {
  const world = `start = "hall"
    rooms.hall = { description = "A hall.", exits = { north = "yard", east = "shed" } }
    rooms.shed = { description = "A shed.", exits.west = "hall" }
    rooms.yard = { description = "A yard.", ending = "win" }`;
  const address = exported(write("yard.toml", world));

  test("pressed again after a winning exit leaves the ending, however late", async (t) => {
    const page = await visit(t, address);
    await page.clock.install();
    await page.getByRole("button", { name: "north" }).press("Enter");
    await page.clock.fastForward(5000);
    await page.keyboard.press("Enter");
    assert.ok((await story(page)).includes(WON));
    assert.equal(await page.locator(":focus").innerText(), WON);
  });

  test("pressed twice on an exit, or after a command, acts once", async (t) => {
    const page = await visit(t, address);
    await page.clock.pauseAt(Date.now() + 60_000);
    await page.getByRole("button", { name: "east" }).press("Enter");
    await page.keyboard.press("Enter");
    assert.deepEqual(await commands(page), ["> go east"]);
    await type(page, "look");
    const told = await story(page);
    await page.keyboard.press("Enter");
    assert.deepEqual(await story(page), told);
  });
});
