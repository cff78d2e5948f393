// Fingers, keys, small screens, and text that is hard to show.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  ALIVE,
  colourAt,
  generationRises,
  paste,
  PHONE,
  pick,
  pixelsIn,
  press,
  screenshot,
  shows,
  until,
} from "./browser.js";
import { EMPTY, open } from "./worlds.js";

/** Puts fingers down, moves them all right by `dx`, and lifts them once `meanwhile` is done. */
async function swipe(page, fingers, dx, meanwhile) {
  const devtools = await page.context().newCDPSession(page);
  const touch = (type, touchPoints) =>
    devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
  for (let step = 0; step <= 8; step++) {
    const points = fingers.map(([x, y], id) => ({ id, x: x + (dx * step) / 8, y }));
    await touch(step ? "touchMove" : "touchStart", points);
  }
  await meanwhile?.();
  await touch("touchEnd", []);
}

const overlap = (a, b) =>
  a.x + 1 < b.x + b.width &&
  b.x + 1 < a.x + a.width &&
  a.y + 1 < b.y + b.height &&
  b.y + 1 < a.y + a.height;

test("a finger drags the speed while the world runs", async (t) => {
  const { server, page } = await open(t, { pattern: "glider", rate: 30 }, PHONE);
  await page.locator("#speed").scrollIntoViewIfNeeded();
  const { x, y, width, height } = await page.locator("#speed").boundingBox();
  await swipe(page, [[x + (width * 6) / 11, y + height / 2]], width / 2, () =>
    generationRises(page),
  );
  await server.holds("w", { rate: 10_000 });
});

test("two fingers pan, whatever the tool", async (t) => {
  const { server, page } = await open(t, { rows: ["O"], width: 5, height: 5, paused: true }, PHONE);
  await pick(page, "Draw");
  await page.locator("#board").scrollIntoViewIfNeeded();
  const { y, height } = await page.locator("#board").boundingBox();
  await swipe(
    page,
    [40, 120].map((x) => [x, y + height / 2]),
    100,
  );
  await until("the cell has moved", async () => (await colourAt(page, 200, 0)) === ALIVE);
  await server.holds("w", { revision: 1 });
});

test("at 320 pixels nothing is cut off or covered, and names are text", async (t) => {
  const name = `<img src=x onerror="alert(1)">${"w".repeat(150)}`;
  const rule = `MAP${"ARYXfhZofugWaH7oaIDog".repeat(5).slice(0, 85)}A`;
  const { server, page } = await open(
    t,
    { pattern: "block", width: 8, height: 8, name, paused: true },
    PHONE,
  );
  await server.call("/sessions/w/step", { generations: 2 ** 40 });
  await server.call("/sessions/w", { rule }, "PATCH");
  await shows(page, "title", rule);
  await shows(page, "generation", "1,099,511,627,776");
  await shows(page, "sessions", name);
  await pick(page, "Stamp");
  await page.getByText("This world", { exact: true }).tap();
  await paste(page, "3o?!");
  await page.locator("#message").waitFor();
  await screenshot(page, "phone-crowded");

  assert.equal(await page.locator("img").count(), 1);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  const parts = await page
    .locator(":is(dt, dd, h1, label, button, textarea, #facts, #status, #message-text):visible")
    .all();
  const boxes = [];
  for (const part of parts) {
    const [box, text] = [await part.boundingBox(), await part.textContent()];
    assert.ok(
      await part.evaluate((part) => part.scrollWidth <= part.clientWidth + 1),
      `${text} is cut off`,
    );
    for (const other of boxes) assert.ok(!overlap(box, other), `${text} covers ${other.text}`);
    boxes.push({ ...box, text });
  }
});

test("tapping a world in the list brings the board into sight", async (t) => {
  const { server, page } = await open(t, { pattern: "glider" }, PHONE);
  await server.create("other", { pattern: "gosper-glider-gun", rate: 60 });
  await page.getByRole("link", { name: "other" }).tap();
  await generationRises(page, 100);
  const { y, height } = await page.locator("#board").boundingBox();
  assert.ok(y >= 0 && y + height <= PHONE.viewport.height);
  await screenshot(page, "phone");
});

test("Space plays after a click on Step, but presses a button that Tab reached", async (t) => {
  const { server, page } = await open(t, { pattern: "glider", paused: true, rate: 0.25 });
  await page.focus("#step");
  await page.keyboard.press(" ");
  await server.holds("w", { paused: true, generation: 1 });
  await press(page, "Step");
  for (const key of "[ ") await page.keyboard.press(key);
  await server.holds("w", { paused: false, rate: 0.25, revision: 4 });
});

test("a right-to-left name does not turn the size round", async (t) => {
  const { page } = await open(t, { width: 40, height: 10, name: "שלום \u202e" });
  await shows(page, "sessions", "40 × 10");
  const readsLeftToRight = (part) => {
    const leftOf = (offset) => {
      const range = new Range();
      range.setStart(part.firstChild, offset);
      range.setEnd(part.firstChild, offset + 1);
      return range.getBoundingClientRect().left;
    };
    return leftOf(0) < leftOf("40 × ".length);
  };
  for (const size of ["#facts", "#sessions .hint"])
    assert.ok(await page.locator(size).evaluate(readsLeftToRight));
});

test("the grid can be seen in the dark and in the light", async (t) => {
  const { page } = await open(t, { width: 6, height: 6, paused: true });
  const brightness = async (dx) =>
    (await colourAt(page, dx, 20)).split(",").reduce((sum, part) => sum + +part, 0) / 3;
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    const contrast = async () => Math.abs((await brightness(0)) - (await brightness(20)));
    const isRepainted = async () => (await brightness(20)) < 128 === (colorScheme === "dark");
    await until(
      `the ${colorScheme} grid shows`,
      async () => (await isRepainted()) && (await contrast()) > 28,
    );
  }
  await pick(page, "Soup");
  await press(page, "Start");
  for (const [colorScheme, look] of Object.entries({ light: "age", dark: "trails" })) {
    await page.emulateMedia({ colorScheme });
    await page.selectOption("#look", look);
    await generationRises(page, 30);
    await screenshot(page, colorScheme);
  }
});

test("the keyboard's cursor stays in sight when the view moves", async (t) => {
  const { server, page } = await open(t, { width: 200, height: 200, paused: true });
  const CURSOR = "179,56,28";
  await page.focus("#board");
  for (const key of [...Array(6).fill("+"), "ArrowLeft"]) await page.keyboard.press(key);
  for (let press = 0; press < 20; press++) await page.keyboard.press("Shift+ArrowRight");
  await page.keyboard.press("Enter");
  await server.holds("w", { population: 1 });
  await until(
    "the cell and the cursor are both seen",
    async () => (await pixelsIn(page, ALIVE)) > 0 && (await pixelsIn(page, CURSOR)) > 0,
  );
  const [[x]] = (await server.read("w")).points;
  assert.ok(x > 120, `column ${x}`);
});

test("the speed and the density show their numbers while they are dragged", async (t) => {
  const { server, page } = await open(t, { pattern: "glider", rate: 0.5 });
  const { x, y, width, height } = await page.locator("#speed").boundingBox();
  await page.mouse.move(x + 8, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width, y + height / 2);
  await shows(page, "rate", "10,000/s");
  await server.holds("w", { rate: 0.5 });
  await page.mouse.up();

  await pick(page, "Soup");
  await shows(page, "density-shown", "35%");
  await page.locator("#density").fill("0.55");
  await shows(page, "density-shown", "55%");
});

test("drawing on a running world comes with a hint", async (t) => {
  const { page } = await open(t, { ...EMPTY, paused: false });
  assert.ok(await page.locator("#note").isHidden());
  await pick(page, "Draw");
  await shows(page, "note", "die at once");
  await press(page, "Pause");
  await page.locator("#note").waitFor({ state: "hidden" });
});

test("on a phone, controls fit a finger, and Play is in sight either way up", async (t) => {
  const { page } = await open(t, { pattern: "gosper-glider-gun", topology: "plane" }, PHONE);
  const boxOf = (selector) => page.locator(selector).boundingBox();
  for (const [width, height] of [
    [360, 640],
    [640, 320],
    [844, 390],
    [932, 430],
  ]) {
    await page.setViewportSize({ width, height });
    await generationRises(page);
    await screenshot(page, `phone-${width}`);
    for (const selector of ["#play", "#board"]) {
      const box = await boxOf(selector);
      assert.ok(
        box.y >= 0 && box.y + box.height <= height + 1,
        `${selector} at ${width} × ${height}`,
      );
    }
    assert.equal((await boxOf("#share")).y, (await boxOf("#analyse")).y);
    for (const control of await page
      .locator(":is(button, select, .segments label):visible")
      .all()) {
      assert.ok((await control.boundingBox()).height >= 44, await control.textContent());
    }
  }
});
