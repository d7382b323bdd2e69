// The game beside the text, its tests, and the map.

import assert from "node:assert/strict";
import { test } from "node:test";
import { engine, story, transcript, write } from "../support.js";
import * as studio from "./support.js";

const { CELL, change, cursorIsAt, downloadFiles, play, press, settled, shows, visit } = studio;
const LINES = ["north", "x spoon", "rub spoon", "rub spoon"];

test("an edit replays the game, and marks the first reply that has changed", async (t) => {
  const page = await visit(t, { text: CELL });
  await play(page, ...LINES);
  await change(page, "gleams", "shines");
  await shows(page, "#replay-note", "command 3, “rub spoon”");
  assert.equal(await page.locator(".changed").getAttribute("data-step"), "3");
  assert.equal(await page.locator(".change p").textContent(), "It gleams.");
  const told = transcript(
    [write("cell.toml", CELL.replace("gleams", "shines")), "--seed", "1"],
    LINES,
  );
  assert.deepEqual((await story(page)).slice(1), told.slice(0, told.lastIndexOf("It shines.") + 1));

  await change(page, "# Freedom", "# Liberty");
  await shows(page, "#replay-note", "Replayed 4 commands: no reply has changed");
  assert.equal(await page.locator(".changed").count(), 0);

  await change(page, "[rooms.yard]", "[rooms.yard");
  await shows(page, "#replay-note", "last version that had none");
  await play(page, "take spoon");
  await shows(page, "#story", "You take the spoon.");
  await change(page, "[rooms.yard", "[rooms.yard]");
  await page.reload();
  await shows(page, '[data-step="5"]', "You take the spoon.");

  await page.locator('[data-step="2"]').hover();
  await page.locator('[data-step="2"] .rewind').click();
  await page.locator('[data-step="3"]').waitFor({ state: "detached" });
  await studio.undoNotice(page);
  await shows(page, '[data-step="5"]', "You take the spoon.");
});

test("a reply leads to its line, and the trace and the variables say why", async (t) => {
  const page = await visit(t, { text: CELL });
  await press(page, "north");
  await play(page, "rub spoon");
  for (const said of ["It gleams.", "You need a tool.", "Four walls."]) {
    await page.locator("#story .line", { hasText: said }).click();
    await cursorIsAt(page, said);
  }
  await press(page, "Trace", "Variables");
  await shows(
    page,
    '[data-step="1"] .trace',
    "cell → north is shut: spoon in player fails, as spoon is in cell",
  );
  await shows(page, '[data-step="2"] .trace', "knock ran");
  await shows(page, "#variables div", /^knocks1$/);
  await press(page, "knock");
  await cursorIsAt(page, "[rules.knock]");
  await play(page, "@do knocks = 7");
  await shows(page, "#variables div", /^knocks7$/);
});

test("a game that is kept as a test runs after every edit, and in the terminal", async (t) => {
  const page = await visit(t, { text: CELL });
  await play(page, "rub spoon", "take spoon", "north");
  await press(page, "Keep as a test");
  await shows(page, "#test-count", "1 passing");
  assert.match(engine(["test", (await downloadFiles(page)).main]), /ok, 3 commands/);

  await change(page, "gleams", "shines");
  await shows(page, "#test-count", "1 failing");
  await press(page, /^Tests/);
  assert.deepEqual(await page.locator(".failed dd").allTextContents(), [
    "It gleams.",
    "It shines.",
  ]);
  await press(page, "Accept the new replies");
  await shows(page, "#test-count", "1 passing");
  assert.match(engine(["test", (await downloadFiles(page)).main]), /ok, 3 commands/);
});

test("the map follows the text, leads to it, and adds to it", async (t) => {
  const page = await visit(t, { text: CELL });
  await press(page, "Map");
  await change(page, 'name = "Yard"', 'name = "Court"');
  await press(page, /^Court/);
  await cursorIsAt(page, "[rooms.yard]");

  await press(page, /^Cell/);
  await page.locator('.handle[data-direction="east"]').click();
  await page.keyboard.type("Wash Room\n");
  await cursorIsAt(page, "Nothing is written here yet.");
  await page.keyboard.type("Damp.");
  await shows(page, "#chart", "Wash Room");
  await page.getByLabel("From").selectOption("Wash Room");
  await page.getByLabel("Going").selectOption("up");
  await page.locator("#way-to").selectOption("Court");
  await page.getByLabel("and a way back").uncheck();
  await press(page, "Add the exit");
  await shows(page, "#notice", "The exit is added");
  const added = `# the way out
exits.east = "wash_room"

[rooms.wash_room]
name = "Wash Room"
description = "Damp."
exits = { west = "cell", up = "yard" }
`;
  const expected = CELL.replace("# the way out\n", added).replace('"Yard"', '"Court"');
  assert.equal((await downloadFiles(page)).text, expected);
});

test("a room is added to a world in RON, which keeps its comments", async (t) => {
  const page = await visit(t);
  await studio.begin(page, /The Last Pears/);
  const before = (await downloadFiles(page)).text;
  await press(page, "Map");
  await page.locator(".chosen").waitFor();
  await page.getByLabel("Going").selectOption("west");
  await page.getByLabel("Its name").fill("  ");
  await press(page, "Add the room");
  assert.equal((await downloadFiles(page)).text, before);
  await page.getByLabel("Its name").fill("Ditch");
  await press(page, "Add the room");
  await shows(page, "#chart", "Ditch");
  await settled(page);
  const { main, text } = await downloadFiles(page);
  assert.deepEqual(text.match(/\/\/.*/g), before.match(/\/\/.*/g));
  assert.match(engine(["play", main], ["west", "east"]), /Ditch[^]*On the Wall/);
});
