// A browser for the tests, and ways to use the viewer. Set BROWSER=firefox for Firefox, BROWSER_PATH if the browser is
// not on the path, and SCREENSHOTS to a folder to keep pictures of the page.
//
// Playwright is held at 1.64: later ones send Firefox ESR a command that it does not have.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { chromium, firefox } from "playwright-core";

export const IS_FIREFOX = process.env.BROWSER === "firefox";
export const PHONE = {
  viewport: { width: 320, height: 640 },
  deviceScaleFactor: 2,
  isMobile: true,
  hasTouch: true,
};

let launched;
after(async () => (await launched)?.close());

function launch() {
  const onPath = (name) => execFileSync("which", [name], { encoding: "utf8" }).trim();
  const executablePath =
    process.env.BROWSER_PATH ?? onPath(IS_FIREFOX ? "firefox-esr" : "chromium");
  const firefoxUserPrefs = { "dom.events.testing.asyncClipboard": true };
  if (IS_FIREFOX)
    return firefox.launch({ executablePath, channel: "moz-firefox", firefoxUserPrefs });
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Opens a page. The test fails if a script throws, the security policy is broken, or another host is asked. */
export async function visit(t, url, options = {}) {
  const permissions = IS_FIREFOX ? [] : ["clipboard-read", "clipboard-write"];
  const browser = await (launched ??= launch());
  const viewport = { width: 1280, height: 800 };
  // The tests' Caddy signs its own certificate.
  const usual = { viewport, locale: "en-US", permissions, ignoreHTTPSErrors: true };
  const context = await browser.newContext({ ...usual, ...options });
  const faults = [];
  context.on("weberror", (fault) => faults.push(fault.error().stack));
  context.on(
    "console",
    (message) => /Security.Policy|Trusted/.test(message.text()) && faults.push(message.text()),
  );
  context.on(
    "request",
    (sent) => /^https?:\/\/(?!127\.0\.0\.1:)/.test(sent.url()) && faults.push(sent.url()),
  );
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  const page = await context.newPage();
  await page.goto(url);
  return page;
}

export async function screenshot(page, name) {
  const folder = process.env.SCREENSHOTS;
  if (folder) await page.screenshot({ path: join(folder, `${name}.png`), fullPage: true });
}

export async function until(what, holds) {
  for (let attempt = 0; attempt < 600; attempt++) {
    if (await holds()) return;
    await sleep(50);
  }
  assert.fail(`never happened: ${what instanceof Function ? what() : what}`);
}

export const shows = (page, id, text) => page.locator(`#${id}`).filter({ hasText: text }).waitFor();
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const press = (page, name) => button(page, name).click();
export const pick = (page, name) => page.getByRole("radio", { name }).check();
/** A field of the form that is in sight. */
export const field = (page, name) => page.locator(`#new-world [name=${name}]:visible`);
export const openedId = (page) => page.evaluate(() => location.hash.slice(1));
export const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

export async function paste(page, text) {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("ControlOrMeta+v");
}

/** Drops files on the board, each given as a name and its bytes. */
export async function dropAll(page, files) {
  const dropOnBoard = (files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of files)
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document
      .querySelector("#board")
      .dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  };
  const asArrays = Object.entries(files).map(([name, bytes]) => [name, [...Buffer.from(bytes)]]);
  await page.evaluate(dropOnBoard, asArrays);
}

export const drop = (page, name, bytes) => dropAll(page, { [name]: bytes });

/** Chooses from the catalogue that the button with this id opens. */
export async function choosePattern(page, id, name) {
  await page.click(`#${id}`);
  await page.fill("#search", name);
  await page.locator("#catalogue").getByText(name, { exact: true }).click();
}

export const openPanel = (page) => page.getByText("This world", { exact: true }).click();

export async function generationRises(page, by = 3) {
  const generation = async () =>
    Number((await page.textContent("#generation")).replaceAll(",", ""));
  await shows(page, "status", "Live");
  const start = await generation();
  await until("the generation rises", async () => (await generation()) >= start + by);
}

/** The page's pixel for a cell of a 7×7 world, which is shown at 64 pixels a cell. */
export async function pixelOf(page, x, y) {
  const box = await page.locator("#board").boundingBox();
  return [box.x + box.width / 2 + 64 * (x - 3), box.y + box.height / 2 + 64 * (y - 3)];
}

export async function clickCell(page, x, y) {
  await page.mouse.click(...(await pixelOf(page, x, y)));
}

export const [ALIVE, DEAD] = ["13,92,67", "255,255,255"];

/** The canvas's colour at an offset from its middle. */
export function colourAt(page, dx, dy) {
  const read = (canvas, [dx, dy]) => {
    const { data } = canvas
      .getContext("2d")
      .getImageData(canvas.width / 2 + dx, canvas.height / 2 + dy, 1, 1);
    return String(data.slice(0, 3));
  };
  return page.locator("#board").evaluate(read, [dx, dy]);
}

export const colourOf = (page, x, y) => colourAt(page, 64 * (x - 3), 64 * (y - 3));

/** How many of the canvas's pixels have that colour. */
export function pixelsIn(page, colour) {
  const count = (canvas, colour) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const [wanted] = new Uint32Array(Uint8Array.of(...colour.split(","), 255).buffer);
    return new Uint32Array(data.buffer).filter((pixel) => pixel === wanted).length;
  };
  return page.locator("#board").evaluate(count, colour);
}

export function paints(page, x, y, colour) {
  return until(`(${x}, ${y}) is ${colour}`, async () => (await colourOf(page, x, y)) === colour);
}

export async function giveKey(page, key) {
  await page.locator("#key").fill(key);
  await page.keyboard.press("Enter");
}
