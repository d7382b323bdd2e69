// The keyboard alone, both languages, and what axe-core can check.

/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { isInView } from "../support.js";
import * as studio from "./support.js";

const { CELL, LAPTOP, TABLET, change, cursorIsAt, press, shows, verdict, visit } = studio;

/**
 * @param {Page} page
 * @param {string} selector
 */
async function tabTo(page, selector) {
  for (let presses = 0; presses < 80; presses++) {
    if (await page.evaluate((wanted) => document.activeElement?.matches(wanted), selector)) return;
    await page.keyboard.press("Tab");
  }
  assert.fail(`Tab does not reach ${selector}`);
}

test("a game is written, played, mapped and shared by keyboard alone", async (t) => {
  const page = await visit(t);
  const keys = async (/** @type {string[]} */ ...names) => {
    for (const name of names) await page.keyboard.press(name);
  };
  await tabTo(page, ".cm-content");
  await keys("ControlOrMeta+a");
  await page.keyboard.insertText(CELL);
  await studio.settled(page);
  await keys("ControlOrMeta+Enter");
  await page.keyboard.type("rub spoon\n");
  await shows(page, "#story", "It gleams.");
  await tabTo(page, "#story");
  await keys("ArrowUp", "Enter");
  await cursorIsAt(page, "It gleams.");

  await tabTo(page, "#play-tab");
  await keys("ArrowRight");
  await shows(page, "#chart", "Yard");
  await tabTo(page, '[data-room="1"]');
  await keys("Enter");
  await cursorIsAt(page, "[rooms.yard]");
  await tabTo(page, "#room-name");
  await page.keyboard.type("Gate\n");
  await shows(page, "#chart", "Gate");
  await cursorIsAt(page, "Nothing is written");
  await tabTo(page, "#share");
  await Promise.all([page.waitForEvent("download"), keys("Enter")]);
});

test("the focus is not lost with a button that goes when it is pressed", async (t) => {
  const page = await visit(t, { text: CELL });
  /** @type {(button: string, heir: string) => Promise<void>} */
  const passes = async (button, heir) => {
    await page.locator(button).press("Enter");
    await page.locator(button).waitFor({ state: "hidden" });
    await page.locator(`${heir}:focus`).waitFor();
  };
  await studio.play(page, "rub spoon", "look");
  await press(page, "Keep as a test", "my_game.toml");
  await change(page, "gleams", "shines");
  await passes('[data-step="1"] .rewind', "#story");
  await passes("#notice .subtle", ".cm-content");
  await press(page, /^Tests/);
  await passes("#test-list button:has-text('Accept')", "#tests-pane");
});

test("a version is kept by its key with Caps Lock on too", async (t) => {
  const page = await visit(t);
  await page.keyboard.press("ControlOrMeta+S");
  await shows(page, "#notice", "under Versions");
});

test("the language changes at once, and is remembered", async (t) => {
  const page = await visit(t, { text: CELL });
  await page.locator("#language").selectOption("cs");
  await shows(page, "#verdict-headline", "Dá se vyhrát.");
  await shows(page, "#problem-count", "Žádné problémy");
  await press(page, "Najít a nahradit", "nahradit vše");
  await page.reload();
  await shows(page, "#share", "Sdílet hru");
});

test("axe finds nothing, light or dark, on a laptop or a tablet", async (t) => {
  const page = await visit(t, { text: CELL.replace("knocks += 1", "remove spoon") });
  await page.evaluate(axe.source);
  /** @type {Record<string, () => Promise<unknown>>} */
  const scenes = {
    async "a changed reply"() {
      await studio.play(page, "north", "rub spoon");
      await press(page, "Trace", "Variables", "Keep as a test");
      await change(page, "gleams", "shines");
    },
    "a failed test": () => press(page, /^Tests/),
    "the map": () => press(page, "Map", /^Yard/),
    projects: () => press(page, "Projects").then(() => shows(page, ".cards", "board game")),
    versions: () => press(page, "Close", "Versions").then(() => page.locator(".list").waitFor()),
    recipes: () => press(page, "Close", "Recipes"),
    async "a board game"() {
      await press(page, "Close");
      await studio.retype(page, 'kind = "tictactoe"\ncells = 9');
    },
    statistics: () => press(page, "Statistics"),
    "an error": () => press(page, "Play").then(() => change(page, "cells", "cels")),
  };
  let turn = 0;
  for (const [name, arrive] of Object.entries(scenes)) {
    await arrive();
    if (name !== "an error") await verdict(page);
    const sizes = turn++ % 2 ? [LAPTOP, TABLET] : [TABLET, LAPTOP];
    for (const [place, { viewport }] of sizes.entries()) {
      await page.setViewportSize(viewport);
      await page.emulateMedia({ colorScheme: place ? "dark" : "light" });
      /** @type {axe.AxeResults} */
      const { violations } = await page.evaluate("axe.run()");
      assert.deepEqual(
        violations.map(({ id, nodes }) => `${name}: ${id}: ${nodes[0]?.html}`),
        [],
      );
      const size = await page.evaluate(() => [
        document.documentElement.scrollWidth,
        document.documentElement.scrollHeight,
      ]);
      assert.deepEqual(size, [viewport.width, viewport.height], name);
      assert.ok(await isInView(page.locator("#verdict-headline")), name);
    }
  }
});
