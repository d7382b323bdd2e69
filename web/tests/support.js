// Exports worlds with a real `engine`, and opens them from disk in a real Chromium.

/** @import { TestContext } from "node:test" */
/** @import { BrowserContextOptions, Frame, Locator, Page } from "playwright-core" */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const ENGINE = path.resolve(
  process.env.ENGINE ?? fileURLToPath(new URL("../../target/debug/engine", import.meta.url)),
);

export const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };
export const SIDEWAYS = { ...PHONE, viewport: { width: 740, height: 340 } };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const FRAME = { width: 640, height: 360 };

export const WON = "--- congratulations, you have won ---";

/** Holds the pages, and is the engine's data folder. */
export const scratch = mkdtempSync(path.join(tmpdir(), "textovka-page-"));

export const browser = await chromium.launch({ executablePath: findChromium() });

after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

export function findChromium() {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const candidates = names.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  const found = process.env.CHROMIUM ?? candidates.find(existsSync);
  assert.ok(found, "install Chromium, or set CHROMIUM to its path");
  return found;
}

/**
 * @param {string[]} args
 * @param {string[]} [lines] What is typed.
 */
export function engine(args, lines = []) {
  return execFileSync(ENGINE, args, {
    cwd: scratch,
    env: { ...process.env, ENGINE_DATA_DIR: scratch, LC_ALL: "C" },
    input: lines.map((line) => `${line}\n`).join(""),
    encoding: "utf8",
    stdio: "pipe",
  });
}

/**
 * @param {string} name
 * @param {string} content
 */
export function write(name, content) {
  writeFileSync(path.join(scratch, name), content);
  return path.join(scratch, name);
}

let exports = 0;

/**
 * @param {string[]} args The world, and any flags.
 * @returns {string} The page's address.
 */
export function exported(...args) {
  const file = path.join(scratch, `page-${++exports}.html`);
  engine(["export", ...args, "-o", file]);
  return pathToFileURL(file).href;
}

/**
 * Opens a page in a browser that has never seen it. The test fails if the page logs an error or a
 * warning, or asks for anything but itself.
 * @param {TestContext} test
 * @param {string} address
 * @param {BrowserContextOptions & { prepare?: () => void }} [options] `prepare` runs before the page.
 */
export async function visit(test, address, { prepare, ...options } = DESKTOP) {
  const context = await browser.newContext({
    locale: "en-GB",
    reducedMotion: "reduce",
    ...options,
  });
  // A busy machine is slow, and no test is about speed.
  context.setDefaultTimeout(120_000);
  if (prepare) await context.addInitScript(prepare);
  const page = await context.newPage();
  /** @type {string[]} */
  const complaints = [];
  page.on("pageerror", (error) => complaints.push(`${error}`));
  page.on("console", (message) => {
    if (["error", "warning"].includes(message.type())) complaints.push(message.text());
  });
  context.on("request", (request) => {
    const isPageItself = request.isNavigationRequest() && request.url().startsWith("file:");
    if (!isPageItself) complaints.push(`a request for ${request.url()}`);
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(complaints, []);
  });
  await go(page, address);
  return page;
}

/**
 * Opens a page in a frame of another, on a desktop.
 * @param {TestContext} test
 * @param {string} address
 * @param {{ width: number, height: number }} size
 */
export async function framed(test, address, { width, height }, sandbox = "") {
  const page = await visit(test, address);
  const limits = sandbox && `sandbox="${sandbox}"`;
  const host = `<iframe src="${address}" width="${width}" height="${height}" ${limits}></iframe>`;
  await page.goto(pathToFileURL(write("host.html", host)).href);
  const [frame] = page.mainFrame().childFrames();
  assert.ok(frame);
  await frame.locator("#page").waitFor();
  return frame;
}

/**
 * Opens a page in a browser whose settings let no site keep data.
 * @param {TestContext} test
 * @param {string} address
 */
export async function visitWithoutStorage(test, address) {
  mkdirSync(path.join(scratch, "profile", "Default"), { recursive: true });
  const settings = { profile: { default_content_setting_values: { cookies: 2 } } };
  write(path.join("profile", "Default", "Preferences"), JSON.stringify(settings));
  const options = { executablePath: findChromium(), locale: "en-GB" };
  const context = await chromium.launchPersistentContext(path.join(scratch, "profile"), options);
  test.after(() => context.close());
  const page = await context.newPage();
  await go(page, address);
  return page;
}

/**
 * @param {Page} page
 * @param {string} [address] Without one, the page is reloaded.
 */
export async function go(page, address) {
  await (address ? page.goto(address) : page.reload());
  await page.locator("#page:visible, #failure:visible").waitFor();
  assert.ok(await page.locator("#failure").isHidden(), "the page starts");
}

/**
 * @param {Page | Frame} page
 * @param {string[]} lines
 */
export async function type(page, ...lines) {
  for (const line of lines) {
    await page.locator("#line").fill(line);
    await page.locator("#line").press("Enter");
  }
}

/**
 * Presses buttons, with a finger where there is one.
 * @param {Page | Frame} page
 * @param {(string | RegExp)[]} names
 */
export async function click(page, ...names) {
  for (const name of names) {
    const button = await buttonNamed(page, name);
    await ((await hasTouch(page)) ? button.tap() : button.click());
  }
}

/**
 * Presses a spot twice while the page's clock stands still, so that a slow machine is quick enough.
 * @param {Page} page
 * @param {string} name The button that is there at first.
 */
export async function twice(page, name) {
  const button = await buttonNamed(page, name);
  await button.click({ trial: true });
  const box = await button.boundingBox();
  assert.ok(box);
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  const isFinger = await hasTouch(page);
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 60_000);
  for (const drift of [0, 4]) {
    await (isFinger ? page.touchscreen.tap(x + drift, y) : page.mouse.click(x + drift, y));
  }
  await page.clock.runFor(1000);
  await page.clock.resume();
}

/** @param {Page | Frame} page */
function hasTouch(page) {
  return page.evaluate(() => navigator.maxTouchPoints > 0);
}

/**
 * In the open menu, if there is one.
 * @param {Page | Frame} page
 * @param {string | RegExp} name
 */
async function buttonNamed(page, name) {
  const holder = page.locator((await page.locator("#menu").isVisible()) ? "#menu" : "#page");
  return holder.getByRole("button", { name, exact: true }).first();
}

/**
 * @param {Page} page
 * @param {string} file
 */
export async function loadFile(page, file) {
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    click(page, "Menu", "Load a save from a file"),
  ]);
  await chooser.setFiles(file);
}

/**
 * Whether all of it can be seen without scrolling.
 * @param {Locator} locator
 */
export function isInView(locator) {
  return locator.evaluate(async (view) => {
    await new Promise(requestAnimationFrame);
    /** @type {IntersectionObserverEntry[]} */
    const [entry] = await new Promise((resolve) => new IntersectionObserver(resolve).observe(view));
    return (entry?.intersectionRatio ?? 0) > 0.97;
  });
}

/**
 * The name of the room that was described last.
 * @param {Page} page
 */
export function room(page) {
  return page.locator("#story h2").last().textContent();
}

/**
 * The story's lines, those of folded fights too, with each command after a `>`.
 * @param {Page | Frame} page
 */
export async function story(page) {
  const lines = await page
    .locator("#story :is(.line, .command)")
    .evaluateAll((all) =>
      all.map((line) => (line.matches(".command") ? "> " : "") + line.textContent),
    );
  return withoutBlanks(lines.join("\n"));
}

/**
 * What the terminal prints, in the form that `story` has.
 * @param {string[]} args What follows `engine play`.
 * @param {string[]} lines
 */
export function transcript(args, lines) {
  const prompt = /^(Your command|Zadej příkaz|Choose a cell): ?/gm;
  return withoutBlanks(engine(["play", ...args], lines).replace(prompt, "> ")).filter(
    (line) => line !== ">",
  );
}

/** @param {string} text */
function withoutBlanks(text) {
  const lines = text.split("\n").map((line) => line.trim());
  return lines.filter((line) => line !== "");
}

/**
 * The page always opens with a title, which piped output has only above an introduction.
 * @param {Page} page
 * @param {string[]} expected
 */
export async function assertTells(page, expected) {
  const told = await story(page);
  const opening = withoutBlanks(
    (await page.locator(".opening .line").allTextContents()).join("\n"),
  );
  assert.deepEqual(told.slice(told[0] === expected[0] ? 0 : opening.length), expected);
}
