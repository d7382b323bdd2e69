// What an exported file holds, and where it starts.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import {
  DESKTOP,
  assertTells,
  exported,
  go,
  room,
  story,
  transcript,
  type,
  visit,
  write,
} from "./support.js";

const cloak = exported("cloak");

describe("a world", () => {
  test("keeps its markup as text", async (t) => {
    const text = `</title></script><!--<script><img src=x onerror=alert(1)>&amp;\u2028"'`;
    const quoted = JSON.stringify(text);
    const world = `title = ${quoted}\nstart = "hall"\nplayer.ask_name = true
      messages.page_cannot_start = ${quoted}
      rooms.hall = { name = ${quoted}, description = ${quoted} }
      items.thing = { name = ${quoted}, at = "hall" }`;
    const page = await visit(t, exported(write("markup.toml", world)));
    await type(page, "</script><img src=x onerror=alert(1)>", "<b>bold</b>");
    await go(page);
    assert.equal(await page.locator("h1").textContent(), text);
    assert.equal(await page.locator("#failure").textContent(), text);
    assert.equal(await page.locator("#here .plain").textContent(), text);
    const told = await story(page);
    assert.equal(told.filter((line) => line === text).length, 3);
    assert.ok(told.includes("Name: </script><img src=x onerror=alert(1)>"));
    assert.ok(told.includes("> <b>bold</b>"));
    assert.match((await page.locator("#chart svg").textContent()) ?? "", /<\/title>/);
    assert.equal(await page.locator("img, b, parsererror").count(), 0);
    assert.equal(await page.locator("script").count(), 3);
    assert.ok(await page.locator("#language").isHidden());
  });

  test("brings its includes, its overrides, its language and the largest seed", async (t) => {
    const settings = ["lighthouse", "--set", "player.health=333", "--lang", "cs"];
    settings.push("--seed", `${2n ** 64n - 1n}`);
    const page = await visit(t, exported(...settings));
    await type(page, "info", "konec");
    await assertTells(page, transcript(settings, ["info", "konec"]));
  });

  test("starts in a browser that instantiates a large module only asynchronously", async (t) => {
    // Chrome did so until version 114.
    const prepare = () => {
      const construct = () => {
        throw new RangeError(
          "disallowed on the main thread, if the buffer size is larger than 4KB",
        );
      };
      WebAssembly.Module = new Proxy(WebAssembly.Module, { construct });
      WebAssembly.Instance = new Proxy(WebAssembly.Instance, { construct });
    };
    const page = await visit(t, cloak, { ...DESKTOP, prepare });
    await type(page, "west");
    assert.equal(await room(page), "Cloakroom");
  });
});
