/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import { mkdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import axe from "axe-core";
import {
  DESKTOP,
  PHONE,
  assertTells,
  click,
  engine,
  exported,
  go,
  scratch,
  story,
  transcript,
  type,
  visit,
  write,
} from "./support.js";

const WON = "--- congratulations, you have won ---";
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

  test("changes its language and keeps the game", async (t) => {
    const page = await visit(t, cloak);
    await type(page, "west", "drop cloak");
    await page.getByLabel("Language").selectOption("cs");
    await go(page);
    assert.equal(await page.locator("html").getAttribute("lang"), "cs");
    assert.equal(await page.title(), "Plášť temnoty");
    assert.match(await page.locator(".passage[lang=cs]").innerText(), /Šatna[^]*černý plášť/);
    assert.match(await page.locator(".passage[lang=en]").first().innerText(), /Cloak of Darkness/);
  });

  test("plays in a frame that allows nothing but scripts", async (t) => {
    const page = await visit(t, cloak);
    const host = `<iframe sandbox="allow-scripts" src="${cloak}" width="900" height="600"></iframe>`;
    await page.goto(pathToFileURL(write("host.html", host)).href);
    const frame = page.frameLocator("iframe");
    await frame.locator("#line").fill("west");
    await frame.locator("#line").press("Enter");
    assert.equal(await frame.locator("#story h2").last().textContent(), "Cloakroom");
  });

  test("asks before a new game replaces one under way", async (t) => {
    const page = await visit(t, cloak);
    await click(page, "west", "Menu", "New game", "Close");
    assert.ok((await story(page)).includes("Cloakroom"));
    await click(page, "Menu", "New game", "New game");
    assert.ok(!(await story(page)).includes("Cloakroom"));
  });
});

describe("the keyboard", () => {
  test("brings back lines and completes words", async (t) => {
    const page = await visit(t, cloak);
    /** @param {string[]} keys */
    const after = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
      return page.locator("#line").inputValue();
    };
    await type(page, "look", "wait");
    await go(page);
    assert.equal(await after("e", "x", "ArrowUp", "ArrowUp", "ArrowUp"), "look");
    assert.equal(await after("ArrowDown", "ArrowDown"), "ex");
    assert.equal(await after("a", "Tab", "v", "e", "Tab"), "examine velvet ");
  });

  test("reaches the buttons, and keeps its place among them", async (t) => {
    const page = await visit(t, cloak);
    const focused = page.locator(":focus");
    for (let tries = 0; (await focused.textContent()) !== "west"; tries++) {
      assert.ok(tries < 20);
      await page.keyboard.press("Shift+Tab");
    }
    for (const key of ["Enter", "Tab", "Enter", "ArrowDown", "Enter"])
      await page.keyboard.press(key);
    assert.ok((await story(page)).includes("> put black cloak on brass hook"));
    assert.equal(await focused.textContent(), "brass hook");
  });
});

describe("saves", () => {
  const folder = path.join(scratch, "saves", "pyramid");
  const [before, later] = [
    ["in", "take all"],
    ["south", "up", "info"],
  ];
  /** What the terminal says to the later lines, in a game that was never saved. */
  const whole = transcript(["pyramid", "--seed", "2", "--name", "Ada"], [...before, ...later]);
  /** @param {string[]} told */
  const ending = (told) => {
    assert.ok(told.includes("> info"), "the player lives to the last line");
    return told.slice(told.lastIndexOf(`> ${later[0]}`));
  };

  test("go from the page to the terminal", async (t) => {
    const page = await visit(t, `${pyramid}?seed=2`);
    await type(page, "Ada", ...before);
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      click(page, "Menu", "Download a save"),
    ]);
    assert.equal(download.suggestedFilename(), "pyramid.save");
    mkdirSync(folder, { recursive: true });
    await download.saveAs(path.join(folder, "web.save"));
    const told = transcript(["pyramid", "--name", "Bob"], ["restore web", ...later]);
    assert.deepEqual(ending(told), ending(whole));
  });

  test("go from the terminal to the page, and a wrong file changes nothing", async (t) => {
    engine(["play", "--seed", "2", "--name", "Ada"], [...before, "save terminal"]);
    const page = await visit(t, pyramid);
    /** @param {string} file */
    const load = async (file) => {
      const [chooser] = await Promise.all([
        page.waitForEvent("filechooser"),
        click(page, "Menu", "Load a save from a file"),
      ]);
      await chooser.setFiles(file);
    };
    await load(path.join(folder, "terminal.save"));
    await page.locator("#side").waitFor();
    await load(write("shopping.txt", "milk"));
    await page.locator("#notice").waitFor();
    await type(page, ...later);
    assert.deepEqual(ending(await story(page)), ending(whole));
  });

  test("with a name outlast a reload", async (t) => {
    const page = await visit(t, cloak);
    await type(page, "west", "save by the hook", "east");
    await go(page);
    await type(page, "saves");
    assert.match((await story(page)).at(-1) ?? "", /^- by the hook/);
    await type(page, "restore by the hook");
    assert.equal(await page.locator("#story h2").last().textContent(), "Cloakroom");
  });

  const storages = {
    forbidden: () => {
      Object.defineProperty(window, "localStorage", {
        get() {
          throw new DOMException("", "SecurityError");
        },
      });
    },
    full: () => {
      Storage.prototype.setItem = () => {
        throw new DOMException("", "QuotaExceededError");
      };
    },
  };
  for (const [trouble, prepare] of Object.entries(storages)) {
    test(`a game whose storage is ${trouble} says so, and plays`, async (t) => {
      const page = await visit(t, cloak, { ...DESKTOP, prepare });
      assert.match(await page.locator("#notice").innerText(), /does not let the game store/);
      await type(page, "west", "save", "drop cloak", "east", "south", "read message");
      const told = await story(page);
      assert.ok(told.includes(WON));
      assert.equal(told.join().includes("QuotaExceededError"), trouble === "full");
    });
  }
});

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

  test("that is exported again with a room gone keeps the game, and says what is lost", async (t) => {
    const rooms = `start = "hall"\nrooms.hall = { description = "A hall.", exits.north = "ROOM" }
      rooms.ROOM = { description = "Further on.", exits.south = "hall" }
      items.coin = { at = "hall" }`;
    const page = await visit(t, exported(write("edited.toml", rooms.replaceAll("ROOM", "attic"))));
    await type(page, "take coin", "north");
    await go(page, exported(write("edited.toml", rooms.replaceAll("ROOM", "cellar"))));
    assert.match(await page.locator(".passage").last().innerText(), /attic[^]*coin[^]*A hall/);
  });
});

describe("axe finds nothing that hinders a screen reader or weak sight", () => {
  const scenes = [
    { name: "pyramid", address: `${pyramid}?seed=2`, presses: ["Begin", "in", "south"] },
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
