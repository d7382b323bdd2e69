// Which language the page speaks, and changing it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { exported, go, isInView, room, story, type, visit } from "./support.js";

const cloak = exported("cloak");

test("a change of language keeps the game", async (t) => {
  const page = await visit(t, cloak);
  await type(page, "west", "drop cloak");
  await page.getByLabel("Language").selectOption("cs");
  await go(page);
  assert.equal(await page.locator("html").getAttribute("lang"), "cs");
  assert.equal(await page.title(), "Plášť temnoty");
  assert.match(await page.locator(".passage[lang=cs]").innerText(), /Šatna[^]*černý plášť/);
  assert.match(await page.locator(".passage[lang=en]").first().innerText(), /Cloak of Darkness/);
});

test("a link's language beats the last visit's, and the player's choice beats the link's", async (t) => {
  const page = await visit(t, cloak);
  await type(page, "west");
  await go(page, `${cloak}?lang=cs`);
  assert.equal(await room(page), "Šatna");
  await page.locator("#language").selectOption("en");
  await go(page);
  assert.equal(await room(page), "Cloakroom");
});

test("a board game that has not begun is told anew in a link's language", async (t) => {
  const address = exported("tictactoe", "--set", "user_starts=1.0");
  const page = await visit(t, address);
  await go(page, `${address}?lang=cs`);
  assert.equal(await page.locator(".passage:not([lang=cs])").count(), 0);
});

test("a new export's language counts unless the player has chosen one", async (t) => {
  const page = await visit(t, cloak);
  await type(page, "west");
  await go(page, exported("cloak", "--lang", "cs"));
  assert.equal(await room(page), "Šatna");
});

test("letters typed after a change of language go to the command line", async (t) => {
  const page = await visit(t, cloak);
  await page.locator("#language").focus();
  await page.locator("#language").selectOption("cs");
  await page.keyboard.type("exa");
  assert.equal(await page.locator("#line").inputValue(), "exa");
  assert.equal(await page.locator("html").getAttribute("lang"), "cs");
});

test("a win stays a win in another language", async (t) => {
  const page = await visit(t, cloak);
  await type(page, "west", "drop cloak", "east", "south", "read message");
  await page.locator("#language").selectOption("cs");
  assert.equal((await story(page)).at(-1), "--- gratuluji, úspěšný konec hry ---");
  assert.ok(await isInView(page.locator("#story .good").last()));
});
