// Whole adventures, against what the terminal says.

/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { gzipSync } from "node:zlib";
import {
  DESKTOP,
  PHONE,
  WON,
  assertTells,
  click,
  engine,
  exported,
  go,
  transcript,
  type,
  visit,
} from "./support.js";

const pyramid = exported("pyramid");
const cloak = exported("cloak");

/**
 * Plays the steps with a reload half way, and checks the whole story against the terminal's.
 * @template Step
 * @param {Page} page
 * @param {Step[]} steps
 * @param {(step: Step) => Promise<void>} play
 * @param {string[]} expected
 */
async function win(page, steps, play, expected) {
  for (const [position, step] of steps.entries()) {
    if (position === Math.floor(steps.length / 2)) await go(page);
    await play(step);
  }
  assert.ok(expected.includes(WON));
  await assertTells(page, expected);
}

describe("the pyramid", () => {
  // To the tomb for the mask, and out again. With this seed the player survives the way.
  const seed = "2";
  const lines = `go in, go south, go up, go north, rest, go north, take sword of light, rest, go up,
    rest, go south, go down, take death mask, go west, go south, go up, go east, go down, go north,
    go east, go out`.split(/,\s+/);
  const expected = transcript(["pyramid", "--seed", seed, "--name", "Ada"], lines);

  test("is at most 1 MB gzipped", (t) => {
    const size = gzipSync(readFileSync(new URL(pyramid))).length;
    t.diagnostic(`${size} bytes`);
    assert.ok(size <= 1_000_000);
  });

  test("is won by typing", async (t) => {
    const page = await visit(t, `${pyramid}?seed=${seed}`);
    await type(page, "Ada");
    await win(page, lines, (line) => type(page, line), expected);
  });

  test("is won by clicking, on a phone", async (t) => {
    const page = await visit(t, `${pyramid}#seed=${seed}`, PHONE);
    await click(page, "Begin");
    /** @param {string} line */
    const play = (line) => {
      const [verb = "", noun = ""] = line.split(/ (.*)/);
      return verb === "take" ? click(page, noun, verb) : click(page, noun || verb);
    };
    const nameless = expected.filter((line) => line !== "Name: Ada");
    await win(page, lines, play, nameless);
  });

  test("shows the health, the bag and the map so far", async (t) => {
    const page = await visit(t, `${pyramid}?seed=${seed}`);
    const played = lines.slice(0, lines.indexOf("take death mask") + 1);
    await type(page, "Ada", ...played);
    const replies = engine(["play", "--json", "--seed", seed], played);
    const status = JSON.parse(replies.trim().split("\n").at(-1) ?? "");
    const figures = await page.locator("#sheet dd").allTextContents();
    const health = `${status.health}/${status.max_health}`;
    assert.deepEqual(figures, [
      health,
      ...[status.capacity, status.score, status.turns].map(String),
    ]);
    assert.match(await page.locator("#belongings").innerText(), /\(weapon\)/);
    const map = (await page.locator("#chart svg").textContent()) ?? "";
    assert.match(map, /Vestibule/);
    assert.doesNotMatch(map, /Granary/);
  });
});

describe("Cloak of Darkness", () => {
  test("is won by typing, in Czech", async (t) => {
    const lines = [
      "jih",
      "sever",
      "mapa",
      "západ",
      "pověs plášť na háček",
      "v",
      "j",
      "přečti vzkaz",
    ];
    const page = await visit(t, `${cloak}?seed=1`, { ...DESKTOP, locale: "cs-CZ" });
    await type(page, ...lines.slice(0, 4));
    await go(page);
    await type(page, ...lines.slice(4));
    const expected = transcript(["cloak", "--seed", "1", "--lang", "cs"], lines);
    assert.ok(expected.includes("--- gratuluji, úspěšný konec hry ---"));
    await assertTells(page, expected);
  });

  test("is won by clicking", async (t) => {
    const hang = "put black cloak on brass hook";
    const steps = [
      ["south"],
      ["north"],
      ["west"],
      ["brass hook", hang],
      ["east"],
      ["south"],
      ["message"],
    ];
    const lines = [
      "go south",
      "go north",
      "go west",
      hang,
      "go east",
      "go south",
      "examine message",
    ];
    const page = await visit(t, `${cloak}?seed=1`);
    await win(
      page,
      steps,
      (names) => click(page, ...names),
      transcript(["cloak", "--seed", "1"], lines),
    );
  });
});
