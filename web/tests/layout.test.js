// What is in view, on small screens and in frames.

/** @import { Frame, Page } from "playwright-core" */
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  FRAME,
  PHONE,
  SIDEWAYS,
  click,
  exported,
  framed,
  go,
  isInView,
  type,
  visit,
} from "./support.js";

const pyramid = exported("pyramid");
const cloak = exported("cloak");

/** The smallest sizes are those that `docs/web.md` promises. */
const SCREENS = {
  upright: PHONE,
  sideways: SIDEWAYS,
  "a large phone sideways": { ...PHONE, viewport: { width: 932, height: 400 } },
  "the narrowest": { ...PHONE, viewport: { width: 320, height: 480 } },
  "the lowest": { ...PHONE, viewport: { width: 480, height: 300 } },
};

/** @param {Page | Frame} page */
async function assertShowsDeath(page) {
  for (const text of [/^You fight/, /has beaten you/, /you have lost/]) {
    assert.ok(await isInView(page.locator("#story").getByText(text).last()), `${text}`);
  }
  assert.ok(await isInView(page.getByRole("button", { name: "New game" })));
}

/** @param {Page | Frame} page */
async function assertIsUsable(page) {
  const height = await page.locator("#story").evaluate((view) => view.clientHeight);
  assert.ok(height >= 160, `${height} px of story`);
  for (const view of [...(await page.locator(".exit").all()), page.locator("#line")]) {
    assert.ok(await isInView(view));
  }
}

for (const [name, screen] of Object.entries(SCREENS)) {
  test(`${name}: story and exits have room, and a fight and a death are seen`, async (t) => {
    const page = await visit(t, `${pyramid}?seed=7`, screen);
    await click(page, "Begin", "in");
    await assertIsUsable(page);
    await click(page, "north", "north");
    await assertShowsDeath(page);
    await go(page);
    await assertShowsDeath(page);
  });
}

test("a small frame on a desktop keeps its exits while the command line has the focus", async (t) => {
  const frame = await framed(t, `${pyramid}?seed=7`, FRAME);
  await type(frame, "Ada", "in");
  await assertIsUsable(frame);
  await type(frame, "north", "north");
  await assertShowsDeath(frame);
});

test("a death stays in view when the phone is turned", async (t) => {
  const page = await visit(t, `${pyramid}?seed=7`, PHONE);
  await click(page, "Begin", "in", "north", "north");
  await page.setViewportSize(SIDEWAYS.viewport);
  await assertShowsDeath(page);
});

test("a long reply with nothing weighty in it is shown from its start", async (t) => {
  const page = await visit(t, cloak, SIDEWAYS);
  await type(page, "help");
  assert.ok(await isInView(page.locator(".command").last()));
  assert.ok(!(await isInView(page.locator(".line").last())));
});

test("a game that ends with the Bag tab open offers a new one", async (t) => {
  const page = await visit(t, `${pyramid}?seed=7`, PHONE);
  await click(page, "Begin", "Bag");
  await type(page, "in", "north", "north");
  await assertShowsDeath(page);
});

test("tic-tac-toe is one row, which follows the latest move", async (t) => {
  const address = exported("tictactoe", "--seed", "3", "--set", "user_starts=1.0");
  const page = await visit(t, address, PHONE);
  const tops = await page
    .locator(".cell")
    .evaluateAll((cells) => cells.map((cell) => cell.getBoundingClientRect().top));
  assert.equal(new Set(tops).size, 1);
  await type(page, `${tops.length}`);
  await page.locator(".cell.computer").waitFor();
  assert.ok(await isInView(page.locator(".cell.latest")));
  assert.equal(await page.locator("#overview .marked:visible").count(), 2);
});
