// No work is lost.

/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { chromium } from "playwright-core";
import { findChromium, scratch, write } from "../support.js";
import * as studio from "./support.js";

const { CELL, begin, change, downloadFiles, newTab, press, settled, shows, visit } = studio;

/**
 * Keeps the database busy, so that nothing is written until `release` is called or the page ends.
 * @param {Page} page
 */
function holdDatabase(page) {
  return page.evaluate(async () => {
    const request = indexedDB.open("textovka-studio");
    await new Promise((resolve) => (request.onsuccess = resolve));
    const store = request.result.transaction("projects", "readwrite").objectStore("projects");
    const ask = () => ("release" in window ? null : (store.count().onsuccess = ask));
    await new Promise((resolve) => (store.count().onsuccess = () => resolve(void ask())));
  });
}

/** @param {Page} page */
async function projects(page) {
  await press(page, "Projects");
  await page.locator(".list").first().waitFor();
  const names = await page.locator(".list strong").allTextContents();
  await press(page, "Close");
  return names.sort();
}

test("the last keystroke survives a reload, and a crash before the database has it", async (t) => {
  const page = await visit(t, { text: CELL });
  await page.keyboard.type("# one");
  await page.reload();
  await settled(page);
  assert.equal((await downloadFiles(page)).text, `${CELL}# one`);

  await holdDatabase(page);
  await page.locator(".cm-content").press("ControlOrMeta+End");
  await page.keyboard.type(" two");
  const session = await page.context().newCDPSession(page);
  session.send("Page.crash").catch(() => {});
  await page.waitForEvent("crash");
  const again = await newTab(page.context());
  assert.equal((await downloadFiles(again)).text, `${CELL}# one two`);
  assert.deepEqual(await projects(again), ["The Cell"]);
});

test("each project has its versions, and going back or replacing can be undone", async (t) => {
  const page = await visit(t, { text: CELL });
  await page.keyboard.press("ControlOrMeta+s");
  await change(page, "Four", "Five");
  await begin(page, /From nothing/);
  await press(page, "Versions");
  await shows(page, "#dialog", "every five minutes");
  assert.equal(await page.locator(".list li").count(), 0);
  await press(page, "Close", "Projects", /^The Cell/);
  await shows(page, "#story", "Five walls.");

  await press(page, "Versions");
  await shows(page, ".list li:first-child", /kept by you · lines: \+1 −1/);
  await press(page, "Go back to it");
  await shows(page, "#story", "Four walls.");
  await studio.undoNotice(page);
  await shows(page, "#story", "Five walls.");

  await studio.choose(
    page,
    { "race.toml": 'kind = "ludo"\ntitle = "Race"' },
    "Replace this project’s files",
  );
  await shows(page, "h1", "Race");
  await page.reload();
  await press(page, "Versions", "Go back to it");
  await shows(page, "#story", "Five walls.");

  // All of it is typed over by mistake, and the editor's own undo is gone with a reload.
  await change(page, "Five", "Six");
  await studio.retype(page, "x");
  await page.reload();
  await press(page, "Versions", "Go back to it");
  await shows(page, "#story", "Six walls.");
});

test("text that is pasted over stays as a version, however long the new text is", async (t) => {
  const page = await visit(t, { text: CELL });
  await change(page, "Four", "Five");
  await studio.retype(page, "# Something else.\n".repeat(50));
  await page.reload();
  await press(page, "Versions", "Go back to it");
  assert.equal((await downloadFiles(page)).text, CELL.replace("Four", "Five"));
});

test("a deleted project can be brought back, after a reload too", async (t) => {
  const page = await visit(t, { text: CELL });
  await press(page, "Projects", "Delete: The Cell");
  await shows(page, "#dialog", "Bring back");
  await press(page, "Close");
  await studio.undoNotice(page);
  await shows(page, "h1", "The Cell");

  await press(page, "Projects", "Delete: The Cell");
  await shows(page, "#dialog", "Bring back");
  await page.reload();
  await shows(page, "h1", "The Locked Garden");
  await press(page, "Projects", "Bring back", /^The Cell/);
  await shows(page, "h1", "The Cell");
  assert.equal((await downloadFiles(page)).text, CELL);

  await press(page, "Projects", "Delete: The Locked Garden", "Erase for good");
  await shows(page, "#dialog h2", "cannot be undone");
  await press(page, "Erase for good");
  await shows(page, "#dialog h2", "Projects");
  assert.equal(await page.locator(".list li").count(), 1);
});

test("a tab says when another has changed its project, and two edits at once both stay", async (t) => {
  const one = await visit(t, { text: CELL });
  const other = await newTab(one.context());
  await change(other, "Four", "Five");
  await shows(one, "#notice", "Another tab has changed this project");
  await shows(one, "#story", "Five walls.");

  await holdDatabase(one);
  await change(one, "Five", "Six");
  await change(other, "Bent", "Straight");
  await one.evaluate(() => Object.assign(window, { release: true }));
  await Promise.race(
    [one, other].map((page) => shows(page, "#notice", "You go on in a copy").catch(() => {})),
  );
  assert.deepEqual(await projects(one), ["The Cell", "The Cell (copy)"]);
  for (const [page, text] of /** @type {const} */ ([
    [one, CELL.replace("Four", "Six")],
    [other, CELL.replace("Four", "Five").replace("Bent", "Straight")],
  ])) {
    await page.reload();
    await settled(page);
    assert.equal((await downloadFiles(page)).text, text);
  }
});

test("a tab that only looks on is no rival, though the title changes", async (t) => {
  const one = await visit(t, { text: CELL });
  const other = await newTab(one.context());
  await studio.select(one, "The Cell");
  await one.keyboard.type("A Longer Name", { delay: 60 });
  for (const page of [one, other]) await shows(page, "h1", "A Longer Name");
  assert.deepEqual(await projects(one), ["A Longer Name"]);
});

test("a browser that stores nothing is named until the files are downloaded", async (t) => {
  mkdirSync(path.join(scratch, "profile/Default"), { recursive: true });
  const settings = { profile: { default_content_setting_values: { cookies: 2 } } };
  write("profile/Default/Preferences", JSON.stringify(settings));
  const options = { executablePath: findChromium(), locale: "en-GB" };
  const context = await chromium.launchPersistentContext(path.join(scratch, "profile"), options);
  studio.watch(t, context);
  const page = await newTab(context);
  await studio.retype(page, CELL);
  await shows(page, "#unstored", /will not store.*The Cell/);
  await studio.download(page, "#rescue");
  await page.locator("#unstored").waitFor({ state: "hidden" });
  await change(page, "Four", "Five");
  await begin(page, /From nothing/);
  await shows(page, "#unstored", /The Cell, My Game/);
  await press(page, "Projects", /^The Cell/);
  await shows(page, "#story", "Five walls.");
  await page.close({ runBeforeUnload: true });
  const question = await page.waitForEvent("dialog");
  assert.equal(question.type(), "beforeunload");
  await question.accept();
});

test("so is one whose storage fills up, until it has room again", async (t) => {
  const page = await visit(t, { text: CELL });
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (/** @type {unknown} */ value) {
      const request = put.call(this, value);
      if (!("hasRoom" in window)) this.transaction.abort();
      return request;
    };
  });
  await change(page, "Four", "Five");
  await shows(page, "#unstored", "will not store");
  await shows(page, "#saved", "Not saved");
  await page.evaluate(() => Object.assign(window, { hasRoom: true }));
  await change(page, "Five", "Six");
  await page.locator("#unstored").waitFor({ state: "hidden" });
  assert.deepEqual(await projects(page), ["The Cell"]);
});
