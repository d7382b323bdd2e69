// What the editor gives.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { engine } from "../support.js";
import * as studio from "./support.js";

const { CELL, change, cursorIsAt, downloadFiles, press, select, settled, shows, visit } = studio;

test("a slip is marked where it is, after emoji too, and its fix mends it", async (t) => {
  const text = CELL.replace('{ to = "yard"', '{ name = "😀 žlutá", to = "yard"');
  const page = await visit(t, { text });
  await change(page, '"yard"', '"yardd"');
  await shows(page, "#problem-list", /no room called yardd.*did you mean yard/);
  assert.equal(await page.locator(".cm-lintRange-error").textContent(), "yardd");
  await shows(page, "#files", "has errors");
  await page.locator("#problem-list .small").click();
  await shows(page, "#problem-count", "No problems");
  assert.equal((await downloadFiles(page)).text, text);

  await change(page, "description", "descripton");
  await page.keyboard.press("ControlOrMeta+.");
  await press(page, /description/);
  await shows(page, "#problem-count", "No problems");
  assert.equal((await downloadFiles(page)).text, text);
});

test("keys and ids are completed, and explained under the pointer", async (t) => {
  const page = await visit(t, { text: CELL });
  await page.keyboard.press("ControlOrMeta+End");
  for (const [typed, offered] of /** @type {const} */ ([
    ["i", "if"],
    ['"spo', "spoon"],
  ])) {
    await page.keyboard.type(typed);
    await shows(page, '.cm-tooltip-autocomplete [aria-selected="true"]', offered);
    await page.locator('.cm-tooltip-autocomplete [aria-selected="true"]').click();
  }
  await page.keyboard.type(" in player");
  await settled(page);
  assert.equal((await downloadFiles(page)).text, `${CELL}if = "spoon in player"`);

  await page.locator(".code-key", { hasText: "instead" }).hover();
  await shows(page, ".cm-tooltip .meaning", /^instead: \w+/);
  await select(page, "knocks +=");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("F1");
  await shows(page, "#notice", "knocks: a number variable");
});

test("a game that is typed key by key comes out as it was typed", async (t) => {
  const page = await visit(t);
  await studio.begin(page, /From nothing/);
  const before = (await downloadFiles(page)).text;
  const typed = `
[items.fish]
description = "It's the cat's."
at = "first_room"
fixed = false
[rules.eat]
instead = "eat fish"
do = ["remove fish", "end win"]
`;
  await page.locator(".cm-content").press("ControlOrMeta+End");
  for (const line of typed.split(/(?=\n)/)) {
    await page.keyboard.type(line);
    // By then any list of completions is open, and would take the Enter.
    await settled(page);
  }
  assert.equal((await downloadFiles(page)).text, before + typed);
});

test("definitions, uses and renaming reach across files", async (t) => {
  const page = await visit(t, { text: CELL });
  await press(page, "More", "New file", "OK");
  await shows(page, '#files [aria-current="true"]', "part1.toml");
  await studio.retype(page, '[items.fork]\ndescription = "Sharp."\nat = "cell"\n');
  await select(page, 'cell"');
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("F12");
  await cursorIsAt(page, "[rooms.cell]");

  await page.keyboard.press("Shift+F12");
  await shows(page, ".picks", "part1.toml:3");
  assert.equal(await page.locator(".picks button").count(), 4);
  await page.keyboard.press("Escape");

  await page.keyboard.press("F2");
  await page.getByRole("textbox", { name: "Name", exact: true }).fill("yard");
  await page.keyboard.press("Enter");
  await shows(page, ".objection", "is taken");
  await page.getByRole("textbox", { name: "Name", exact: true }).fill("vault");
  await page.keyboard.press("Enter");
  await shows(page, "#notice", "cell is now vault");
  const { main, text, texts } = await downloadFiles(page);
  assert.match(text, /start = "vault"[^]*\[rooms.vault\]\nwas = /);
  assert.match(`${texts["part1.toml"]}`, /at = "vault"/);
  engine(["validate", main]);
  await studio.undoNotice(page);
  assert.match(`${(await downloadFiles(page)).texts["part1.toml"]}`, /at = "cell"/);

  await page.locator(".cm-content").focus();
  await page.keyboard.press("ControlOrMeta+p");
  await page.getByRole("textbox", { name: "Search" }).fill("fork");
  await page.keyboard.press("Enter");
  await cursorIsAt(page, "[items.fork]");
  await press(page, "More", "Delete this file");
  await shows(page, "#problem-list", "part1.toml");
  await studio.undoNotice(page);
  await shows(page, "#problem-count", "No problems");
});

test("text is found and replaced, and only prose is offered to the spell check", async (t) => {
  const page = await visit(t, { text: CELL });
  const checked = await page.locator(".cm-content").evaluate((content) => {
    const walker = document.createTreeWalker(content, NodeFilter.SHOW_TEXT);
    let text = "";
    while (walker.nextNode())
      if (walker.currentNode.parentElement?.spellcheck) text += walker.currentNode.textContent;
    return text.split('"').filter(Boolean);
  });
  const prose = [
    "The Cell",
    "Cell",
    "Four walls.",
    "You need a tool.",
    "Yard",
    "Open sky, after {knocks} tries.",
    "Bent.",
    "It gleams.",
  ];
  assert.deepEqual(checked, prose);

  await press(page, "Find and replace");
  await page.keyboard.type("spoon");
  await page.getByRole("textbox", { name: "Replace" }).pressSequentially("nail");
  await press(page, "replace all");
  await shows(page, "#story", "nail");
  assert.equal((await downloadFiles(page)).text, CELL.replaceAll("spoon", "nail"));
  await press(page, "Undo");
  assert.equal((await downloadFiles(page)).text, CELL);
});

test("the cookbook's recipes are offered, and one that is inserted can be played", async (t) => {
  const page = await visit(t, { text: CELL });
  await press(page, "Recipes");
  const cookbook = readFileSync(new URL("../../../docs/cookbook.md", import.meta.url), "utf8");
  const listed = [...cookbook.matchAll(/^\| \[(.+?)\]\(#/gm)].map(([, title]) => title);
  assert.deepEqual(await page.locator("#dialog option").allTextContents(), listed);
  await page.locator("#dialog select").selectOption("A key");
  await press(page, "Insert it beside the player’s room");
  await shows(page, "#notice", "go south");
  await studio.play(page, "south", "open pot", "take key", "in");
  await shows(page, "#story", "you have won");
  engine(["validate", (await downloadFiles(page)).main]);
});

test("a recipe that is inserted after a win can be reached", async (t) => {
  const page = await visit(t, { text: CELL });
  await studio.play(page, "take spoon", "north");
  await press(page, "Recipes", "Insert it beside the player’s room");
  await shows(page, "#notice", "go south");
  await studio.play(page, "south", "open pot", "take key", "in");
  await shows(page, "#story", "you have won");
  await shows(page, "#problem-count", "No problems");
});
