// The verdict, the board games' statistics, and sharing.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { engine, exported, go, story, type } from "../support.js";
import * as studio from "./support.js";

const { CELL, begin, change, cursorIsAt, download, downloadFiles, press, shows, verdict, visit } =
  studio;

test("the verdict plays its walkthrough and its dead end, and shows the line at fault", async (t) => {
  const page = await visit(t, { text: CELL });
  assert.equal(await verdict(page), "It can be won. Nobody can get stuck.");
  await studio.play(page, "x spoon");
  await press(page, "Play the walkthrough (2 commands)");
  await shows(page, "#story", "you have won");
  await studio.undoNotice(page);
  await shows(page, "#story .step:last-child", "Bent.");

  await change(page, "knocks += 1", "remove spoon");
  assert.equal(await verdict(page), "It can be won. 1 way to get stuck.");
  await press(page, "Play it");
  await shows(page, "#story .step:last-child", "It gleams.");

  await change(page, 'at = "cell"', 'at = "yard"');
  assert.equal(await verdict(page), "It cannot be won.");
  await press(page, "Show the line");
  await cursorIsAt(page, /exits.north|items.spoon/);
});

test("an edit ends a search that is under way, and the old verdict looks stale", async (t) => {
  const page = await visit(t, { text: CELL });
  await verdict(page);
  const colour = () =>
    page.locator("#verdict-headline").evaluate((view) => getComputedStyle(view).color);
  const fresh = await colour();
  await change(page, "start", "strat");
  await shows(page, "#verdict-status", "out of date");
  assert.notEqual(await colour(), fresh);

  // These games would take many minutes.
  await studio.retype(page, 'kind = "ludo"\nlength = 1000\ngames = 100000000\n');
  await shows(page, "#verdict-status", "working it out");
  const ended = Promise.race(page.workers().map((worker) => worker.waitForEvent("close")));
  await studio.retype(page, CELL);
  await ended;
  assert.match(`${await verdict(page)}`, /^It can be won/);
});

test("ludo and tic-tac-toe play, and show the command's statistics and a plot", async (t) => {
  const page = await visit(t);
  /** @param {string} command */
  const report = async (command, flags = /** @type {string[]} */ ([])) =>
    JSON.parse(engine([command, (await downloadFiles(page)).main, "--json", ...flags]));
  const rounded = (/** @type {number} */ value) =>
    value.toLocaleString("en", { maximumFractionDigits: 2 });

  await studio.retype(page, 'kind = "ludo"\nlength = 12\ngames = 500\n');
  const [{ mean, exact }] = (await report("simulate", ["--seed", "1"])).lengths;
  assert.equal(
    await verdict(page),
    `A game on 12 fields takes ${rounded(exact)} turns on average.`,
  );
  await press(page, "Roll to the end");
  await shows(page, "#cells .piece", /home/i);
  await press(page, "Statistics and plot");
  assert.deepEqual(await page.locator("#figures-pane td").allTextContents(), [
    "12",
    rounded(mean),
    rounded(exact),
  ]);
  const plot = page.locator("#figures-pane img");
  assert.ok(
    await plot.evaluate((/** @type {HTMLImageElement} */ image) =>
      image.decode().then(() => image.naturalWidth),
    ),
  );

  await studio.retype(page, 'kind = "tictactoe"\ncells = 9\n');
  const wins = (await report("solve")).starter_wins;
  assert.equal(
    await verdict(page),
    `With perfect play, whoever starts ${wins ? "wins" : "loses"}.`,
  );
  assert.equal(
    await page.locator("#figures-pane tr").count(),
    1 + (await report("simulate", ["--games", "1"])).matches.length,
  );
  await press(page, "Play", "Start again");
  await studio.settled(page);
  const marks = await page.locator(".cell.marked").count();
  await page.locator('.cell[aria-disabled="false"]').first().click();
  await page
    .locator(".cell.marked")
    .nth(marks + 1)
    .waitFor();
});

test("the shared page is the one that the command exports from the downloaded files", async (t) => {
  const page = await visit(t);
  await begin(page, /Light/);
  const [shared, { file, main }] = [await download(page, "#share"), await downloadFiles(page)];
  assert.match(file, /my_lighthouse\.zip$/);
  assert.ok(readFileSync(shared).equals(readFileSync(new URL(exported(main)))));

  await begin(page, /From nothing/);
  await studio.retype(page, CELL);
  const cell = await download(page, "#share");
  const player = await page.context().newPage();
  await go(player, pathToFileURL(cell).href);
  await type(player, "take spoon", "north");
  assert.match((await story(player)).join("\n"), /you have won/);

  await change(page, 'start = "cell"', 'start = "x"');
  await press(page, "Share the game");
  await shows(page, "#notice", "cannot be shared");
  await studio.choose(page, cell);
  await shows(page, "#problem-count", "No problems");
  assert.equal((await downloadFiles(page)).text, CELL);
});
