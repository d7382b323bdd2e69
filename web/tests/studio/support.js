// Opens `dist/studio.html` from disk in a real Chromium, and works in it as an author would.

/** @import { TestContext } from "node:test" */
/** @import { BrowserContext, BrowserContextOptions, Page } from "playwright-core" */
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { unzipSync } from "fflate";
import { browser, scratch } from "../support.js";

export const STUDIO = new URL("../../dist/studio.html", import.meta.url).href;
export const LAPTOP = { viewport: { width: 1280, height: 720 } };
export const TABLET = { viewport: { width: 820, height: 1180 }, hasTouch: true };

/** A world that can be won, and in which the key can be lost. */
export const CELL = `# A cell.
format = 2
id = "cell"
title = "The Cell"
start = "cell"
variables = { knocks = 0 }

[rooms.cell]
name = "Cell"
description = "Four walls."
exits.north = { to = "yard", if = "spoon in player", else = "You need a tool." } # the way out

# Freedom.
[rooms.yard]
name = "Yard"
description = "Open sky, after {knocks} tries."
ending = "win"

[items.spoon]
description = "Bent."
at = "cell"

[rules.knock]
instead = "rub spoon"
say = "It gleams."
do = "knocks += 1"
`;

/**
 * Makes the test fail if a page of the context logs an error or a warning, or asks for anything but
 * itself. A `blob:` or `data:` address is a part of the page.
 * @param {TestContext} test
 * @param {BrowserContext} context
 */
export function watch(test, context, address = STUDIO) {
  // A busy machine is slow, and no test is about speed.
  context.setDefaultTimeout(120_000);
  /** @type {string[]} */
  const complaints = [];
  context.on("weberror", (error) => complaints.push(`${error.error().stack}`));
  context.on("console", (message) => {
    if (["error", "warning"].includes(message.type())) complaints.push(message.text());
  });
  context.on("request", (request) => {
    const isPage =
      request.isNavigationRequest() &&
      (request.url() === address || request.url().startsWith("file:"));
    if (!isPage && !/^(blob|data):/.test(request.url()))
      complaints.push(`a request for ${request.url()}`);
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(complaints, []);
  });
}

/**
 * A first visit. With `text`, that is then typed over the small world.
 * @param {TestContext} test
 * @param {BrowserContextOptions & { text?: string, address?: string }} [options]
 */
export async function visit(test, { text, address = STUDIO, ...options } = {}) {
  const context = await browser.newContext({ locale: "en-GB", ...LAPTOP, ...options });
  watch(test, context, address);
  const page = await newTab(context, address);
  if (text) await retype(page, text);
  return page;
}

/** @param {BrowserContext} context */
export async function newTab(context, address = STUDIO) {
  const page = await context.newPage();
  await page.goto(address);
  await settled(page);
  return page;
}

/**
 * Waits until the diagnostics, the game and the tests have caught up with the text.
 * @param {Page} page
 */
export async function settled(page) {
  await page.locator('#studio[data-state="current"]:not(:has([data-state="behind"]))').waitFor();
}

/**
 * Waits until a part of the page says this.
 * @param {Page} page
 * @param {string} selector
 * @param {string | RegExp} hasText
 */
export async function shows(page, selector, hasText) {
  await page.locator(selector, { hasText }).first().waitFor();
}

/** @param {Page} page */
export async function verdict(page) {
  await page.locator("#studio:not(.stale)").waitFor();
  return page.locator("#verdict-headline").textContent();
}

/**
 * @param {Page} page
 * @param {string} text
 */
export async function retype(page, text) {
  await page.locator(".cm-content").focus();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
  await settled(page);
}

/**
 * Selects the first `text` of the file in view.
 * @param {Page} page
 * @param {string} text
 */
export async function select(page, text) {
  await page.locator(".cm-content").focus();
  await page.keyboard.press("ControlOrMeta+Home");
  await page.keyboard.press("ControlOrMeta+f");
  await page.locator('.cm-search [name="search"]').fill(text);
  // The panel reads its field when a key comes up.
  await page.keyboard.press("End");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
}

/**
 * @param {Page} page
 * @param {string} old
 * @param {string} text
 */
export async function change(page, old, text) {
  await select(page, old);
  await page.keyboard.insertText(text);
  await settled(page);
}

/**
 * Presses buttons or tabs, in the open dialog if there is one.
 * @param {Page} page
 * @param {(string | RegExp)[]} names
 */
export async function press(page, ...names) {
  for (const name of names) {
    const holder = page.locator("dialog[open], body:not(:has(dialog[open])) #studio");
    const named = (/** @type {"button" | "tab"} */ role) =>
      holder.getByRole(role, { name, exact: true });
    await named("button").or(named("tab")).first().click();
  }
}

/** @param {Page} page */
export async function undoNotice(page) {
  await page.locator("#notice").getByRole("button", { name: "Undo" }).click();
}

/**
 * @param {Page} page
 * @param {string[]} lines
 */
export async function play(page, ...lines) {
  for (const line of lines) {
    await page.locator("#line").fill(line);
    await page.locator("#line").press("Enter");
  }
  await settled(page);
}

/**
 * Begins a project from a card of the dialog.
 * @param {Page} page
 * @param {RegExp} card
 */
export async function begin(page, card) {
  await page.locator("#open-projects").click();
  await page.locator(".card", { hasText: card }).click();
  await page.locator("#dialog").waitFor({ state: "hidden" });
  await settled(page);
}

/**
 * @param {Page} page
 * @param {Record<string, string | Uint8Array> | string} files Or the path of a file or a folder.
 */
export async function choose(page, files, button = "Open files or a zip") {
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    press(page, "Projects", button),
  ]);
  const asFile = (/** @type {[string, string | Uint8Array]} */ [name, content]) => ({
    name,
    mimeType: "application/octet-stream",
    buffer: Buffer.from(content),
  });
  await chooser.setFiles(typeof files === "string" ? files : Object.entries(files).map(asFile));
}

/**
 * Presses a button, and gives the path of what it downloads, in a folder of its own.
 * @param {Page} page
 * @param {string} selector
 */
export async function download(page, selector) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.locator(selector).click()]);
  const saved = path.join(mkdtempSync(path.join(scratch, "download-")), file.suggestedFilename());
  await file.saveAs(saved);
  return saved;
}

/**
 * Downloads the project, and unzips it if need be.
 * @param {Page} page
 */
export async function downloadFiles(page) {
  const file = await download(page, "#download-files");
  const [folder, bytes] = [path.dirname(file), readFileSync(file)];
  const contents = file.endsWith(".zip") ? unzipSync(bytes) : { [path.basename(file)]: bytes };
  /** @type {Record<string, string>} */
  const texts = {};
  for (const [name, content] of Object.entries(contents)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), content);
    texts[name] = Buffer.from(content).toString();
  }
  const main = Object.keys(texts).find((name) => /^[^/]+\.(toml|ron)$/i.test(name)) ?? "";
  return { file, main: path.join(folder, main), text: texts[main] ?? "", texts };
}

/**
 * Waits until the cursor is on a line with this text, and the editor has the focus.
 * @param {Page} page
 * @param {string | RegExp} text
 */
export async function cursorIsAt(page, text) {
  await shows(page, ".cm-focused .cm-activeLine", text);
}
