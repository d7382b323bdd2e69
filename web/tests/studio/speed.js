// Measures how soon diagnostics and the replay follow a pause in typing, as a multiple of what the
// command takes for both. `ENGINE` must name a release build.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { engine } from "../support.js";
import * as studio from "./support.js";

const ROUNDS = 15;
const WIN = new URL("../../../tests/transcripts/lighthouse/win-en.transcript", import.meta.url);

/** @param {number[]} times */
const median = (times) => times.toSorted((one, other) => one - other)[times.length >> 1] ?? 0;

/** @param {() => unknown} work */
function timed(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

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
  await studio.select(page, "Every Friday");
  await page.keyboard.press("ArrowRight");

  const [native, inStudio] = /** @type {[number[], number[]]} */ ([[], []]);
  for (let round = 0; round < ROUNDS; round++) {
    // Neither is timed while the verdict's search takes a core.
    await studio.verdict(page);
    const both = timed(() => [
      engine(["validate", main]),
      engine(["play", main, "--seed", seed], lines),
    ]);
    // Node.js takes long to start any program, which is not the command's doing.
    native.push(both - 2 * timed(() => execFileSync("true")));
    // A letter would ask for completions, and the check would then be done before the pause ends.
    await page.keyboard.type("!");
    await studio.settled(page);
    assert.equal(await page.locator(".changed").count(), 1);
    inStudio.push(
      await page.evaluate(() => performance.getEntriesByType("measure")[0]?.duration ?? NaN),
    );
  }
  for (const [name, pick] of Object.entries({
    median,
    least: (/** @type {number[]} */ all) => Math.min(...all),
  })) {
    const [ours, theirs] = [pick(inStudio), pick(native)];
    t.diagnostic(
      `${lines.length} commands, ${name}: ${ours.toFixed(1)} ms against ${theirs.toFixed(1)} ms, ratio ${(ours / theirs).toFixed(2)}`,
    );
  }
});
