// What axe-core can check.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import axe from "axe-core";
import { DESKTOP, PHONE, SIDEWAYS, click, exported, visit } from "./support.js";

const pyramid = exported("pyramid");
const cloak = exported("cloak");

describe("axe finds nothing that hinders a screen reader or weak sight", () => {
  const scenes = [
    { name: "pyramid", address: `${pyramid}?seed=2`, presses: ["Begin", "in", "south"] },
    { name: "an ending", address: `${pyramid}?seed=7`, presses: ["Begin", "in", "north", "north"] },
    { name: "a menu", address: cloak, presses: ["Menu"] },
    { name: "tic-tac-toe", address: exported("tictactoe", "--seed", "2"), presses: ["hint"] },
    { name: "ludo", address: exported("ludo", "--seed", "2"), presses: ["Roll to the end"] },
  ];
  for (const { name, address, presses } of scenes) {
    test(name, async (t) => {
      const page = await visit(t, address);
      await click(page, ...presses);
      await page.evaluate(axe.source);
      for (const [{ viewport }, colorScheme] of /** @type {const} */ ([
        [DESKTOP, "light"],
        [PHONE, "dark"],
        [SIDEWAYS, "light"],
      ])) {
        await page.setViewportSize(viewport);
        await page.emulateMedia({ colorScheme });
        /** @type {axe.AxeResults} */
        const { violations } = await page.evaluate("axe.run()");
        assert.deepEqual(
          violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`),
          [],
        );
        assert.equal(
          await page.evaluate(() => document.documentElement.scrollWidth),
          viewport.width,
        );
      }
    });
  }
});
