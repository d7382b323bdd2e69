// Playing without a pointer.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { exported, go, story, type, visit } from "./support.js";

const cloak = exported("cloak");

describe("the keyboard", () => {
  test("brings back lines and completes words", async (t) => {
    const page = await visit(t, cloak);
    /** @param {string[]} keys */
    const after = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
      return page.locator("#line").inputValue();
    };
    await type(page, "look", "wait");
    await go(page);
    assert.equal(await after("e", "x", "ArrowUp", "ArrowUp", "ArrowUp"), "look");
    assert.equal(await after("ArrowDown", "ArrowDown"), "ex");
    assert.equal(await after("a", "Tab", "v", "e", "Tab"), "examine velvet ");
  });

  test("reaches the buttons, and keeps its place among them", async (t) => {
    const page = await visit(t, cloak);
    const focused = page.locator(":focus");
    for (let tries = 0; (await focused.textContent()) !== "west"; tries++) {
      assert.ok(tries < 20);
      await page.keyboard.press("Shift+Tab");
    }
    for (const key of ["Enter", "Tab", "Enter", "ArrowDown", "Enter"])
      await page.keyboard.press(key);
    assert.ok((await story(page)).includes("> put black cloak on brass hook"));
    assert.equal(await focused.textContent(), "brass hook");
  });
});
