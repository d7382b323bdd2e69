// Named saves and save files.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { describe, test } from "node:test";
import {
  click,
  engine,
  exported,
  go,
  loadFile,
  scratch,
  story,
  transcript,
  type,
  visit,
  write,
} from "./support.js";

const pyramid = exported("pyramid");
const cloak = exported("cloak");

describe("saves", () => {
  const folder = path.join(scratch, "saves", "pyramid");
  const [before, later] = [
    ["in", "take all"],
    ["south", "up", "info"],
  ];
  /** What the terminal says to the later lines, in a game that was never saved. */
  const whole = transcript(["pyramid", "--seed", "2", "--name", "Ada"], [...before, ...later]);
  /** @param {string[]} told */
  const ending = (told) => {
    assert.ok(told.includes("> info"), "the player lives to the last line");
    return told.slice(told.lastIndexOf(`> ${later[0]}`));
  };

  test("go from the page to the terminal", async (t) => {
    const page = await visit(t, `${pyramid}?seed=2`);
    await type(page, "Ada", ...before);
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      click(page, "Menu", "Download a save"),
    ]);
    assert.equal(download.suggestedFilename(), "pyramid.save");
    mkdirSync(folder, { recursive: true });
    await download.saveAs(path.join(folder, "web.save"));
    const told = transcript(["pyramid", "--name", "Bob"], ["restore web", ...later]);
    assert.deepEqual(ending(told), ending(whole));
  });

  test("go from the terminal to the page, and a wrong file changes nothing", async (t) => {
    engine(["play", "--seed", "2", "--name", "Ada"], [...before, "save terminal"]);
    const page = await visit(t, pyramid);
    await loadFile(page, path.join(folder, "terminal.save"));
    await page.locator("#side").waitFor();
    await loadFile(page, write("shopping.txt", "milk"));
    await page.locator("#notice").waitFor();
    await type(page, ...later);
    assert.deepEqual(ending(await story(page)), ending(whole));
  });

  test("load after an editor has made them UTF-16", async (t) => {
    engine(["play", "cloak"], ["south", "save dark"]);
    const save = readFileSync(path.join(scratch, "saves", "cloak", "dark.save"), "utf8");
    const file = path.join(scratch, "wide.save");
    writeFileSync(file, `\ufeff${save.replaceAll("\n", "\r\n")}`, "utf16le");
    const page = await visit(t, cloak);
    await loadFile(page, file);
    await page.getByText("too dark").waitFor();
  });

  test("with a name outlast a reload", async (t) => {
    const page = await visit(t, cloak);
    await type(page, "west", "save by the hook", "east");
    await go(page);
    await type(page, "saves");
    assert.match((await story(page)).at(-1) ?? "", /^- by the hook/);
    await type(page, "restore by the hook");
    assert.equal(await page.locator("#story h2").last().textContent(), "Cloakroom");
  });
});
