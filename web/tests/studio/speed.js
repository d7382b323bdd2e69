// Measures how soon diagnostics and the replay follow a pause in typing, as a multiple of what the
// command takes for both. `ENGINE` must name a release build.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { engine } from "../support.js";
import * as studio from "./support.js";

const ROUNDS = Number(process.env.ROUNDS ?? 21);
const WIN = new URL("../../../tests/transcripts/lighthouse/win-en.transcript", import.meta.url);

/** @param {number[]} times */
const median = (times) => times.toSorted((one, other) => one - other)[times.length >> 1] ?? 0;

test("the lighthouse", async (t) => {
  const transcript = readFileSync(WIN, "utf8");
  const lines = [...transcript.matchAll(/^> (.*)/gm)].map(([, line]) => line ?? "");
  const seed = /^@seed (\d+)/m.exec(transcript)?.[1] ?? "1";
  const page = await studio.visit(t);
  await studio.begin(page, /Light/);
  const { main } = await studio.downloadFiles(page);
  await page.getByLabel("Seed").fill(seed);
  await studio.play(page, ...lines);
  await studio.shows(page, "#story", "you have won");
  await studio.select(page, "intro.en");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ControlOrMeta+ArrowRight");

  const [native, inStudio] = /** @type {[number[], number[]]} */ ([[], []]);
  for (let round = 0; round < ROUNDS; round++) {
    // Neither is timed while the verdict's search takes a core.
    await studio.verdict(page);
    const start = performance.now();
    engine(["validate", main]);
    engine(["play", main, "--seed", seed], lines);
    native.push(performance.now() - start);
    await page.keyboard.type("x");
    await studio.settled(page);
    assert.equal(await page.locator(".changed").count(), 1);
    inStudio.push(await page.evaluate(() => performance.getEntriesByType("measure")[0]?.duration ?? NaN));
  }
  for (const [name, pick] of Object.entries({ median, least: (/** @type {number[]} */ all) => Math.min(...all) })) {
    const [ours, theirs] = [pick(inStudio), pick(native)];
    t.diagnostic(`${lines.length} commands, ${name}: ${ours.toFixed(1)} ms against ${theirs.toFixed(1)} ms, ratio ${(ours / theirs).toFixed(2)}`);
  }
});
