// Tic-tac-toe and ludo.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { PHONE, assertTells, click, exported, go, story, transcript, visit } from "./support.js";

describe("the board games", () => {
  test("tic-tac-toe is won by clicking where the hints say", async (t) => {
    const settings = ["tictactoe", "--seed", "3", "--set", "user_starts=1.0"];
    const page = await visit(t, exported(...settings));
    const status = page.locator("#board-status");
    const lines = [];
    while (!(await status.innerText()).includes("won")) {
      await click(page, "hint");
      const cell = (await story(page)).at(-1)?.match(/\d+/)?.[0] ?? "";
      await click(page, `Cell ${cell}, free`);
      lines.push("hint", cell);
      if (lines.length === 4) await go(page);
      await status.filter({ hasText: /To move: you|won/ }).waitFor();
    }
    assert.equal(await status.innerText(), "You won. Seed: 3");
    assert.ok((await page.locator(".cell.winning").count()) >= 3);
    await assertTells(page, transcript(settings, lines));
  });

  test("ludo shows its turns", async (t) => {
    const page = await visit(t, `${exported("ludo")}?seed=9`, PHONE);
    await click(page, "Roll", "Roll");
    await go(page);
    assert.match(await page.locator("#board-status").innerText(), /^Turn 2\./);
    await click(page, "Roll", "Roll to the end");
    assert.equal(await page.locator(".piece").innerText(), "Home");
    await assertTells(page, transcript(["ludo", "--seed", "9"], []));
  });
});
