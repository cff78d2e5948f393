import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { gzipSync } from "node:zlib";

import { launchBrowser, screenshot, startProxy, startServer, until, visit } from "./harness.js";

let browser;
before(async () => (browser = await launchBrowser()));
after(() => browser.close());

const shows = (page, id, text) => page.locator(`#${id}`).filter({ hasText: text }).waitFor();
const generation = async (page) => Number((await page.textContent("#generation")).replaceAll(",", ""));
const sessionPath = (page) => `/sessions/${new URL(page.url()).hash.slice(1)}`;

async function generationRises(page, by = 3) {
  await shows(page, "status", "Live");
  const start = await generation(page);
  await until("the generation rises", async () => (await generation(page)) >= start + by);
}

/** Whether the canvas is painted in the colour of live cells at an offset from its middle. */
function isLit(page, dx, dy) {
  return page.locator("#board").evaluate(
    (canvas, [dx, dy]) => {
      const { data } = canvas.getContext("2d").getImageData(canvas.width / 2 + dx, canvas.height / 2 + dy, 1, 1);
      return String(data) === "13,92,67,255";
    },
    [dx, dy],
  );
}

test("a visitor watches a world, makes another, and leaves with the curl command", async (t) => {
  const server = await startServer(t);
  const page = await visit(t, browser, server.url, { colorScheme: "dark" });
  await generationRises(page, 40);
  await screenshot(page, "dark");

  await page.selectOption("#pattern", "pulsar");
  await page.getByRole("button", { name: "Start" }).click();
  await shows(page, "title", "pulsar · 64 × 64 torus");
  await shows(page, "period", "3");
  await page.emulateMedia({ colorScheme: "light" });
  await page.getByRole("button", { name: "Copy as curl" }).click();
  await screenshot(page, "light");
  const commands = await page.evaluate(() => navigator.clipboard.readText());
  const answers = execSync(commands, { stdio: "pipe" }).toString().trim().split("\n").map(JSON.parse);
  assert.deepEqual([answers[0].name, answers[0].population, answers[1].period], ["pulsar", 48, 3]);

  await page.goto(server.url);
  await shows(page, "title", "pulsar");
  await page.getByRole("link", { name: "soup" }).click();
  await shows(page, "title", "soup");
});

test("cells drawn by pointer and by keyboard reach the API and the canvas", async (t) => {
  const server = await startServer(t);
  const { id } = await server.call("/sessions", { width: 5, height: 5 });
  const page = await visit(t, browser, `${server.url}/#${id}`);
  const holds = (points) =>
    until(
      `the cells are ${points}`,
      async () => String((await server.call(`/sessions/${id}?format=points`)).points) === String(points),
    );
  await generationRises(page);
  await page.getByRole("button", { name: "Pause" }).click();
  await shows(page, "status", "Paused");

  // So small a world is shown at 64 pixels a cell.
  const box = await page.locator("#board").boundingBox();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  await page.getByLabel("Draw").check();
  await page.mouse.move(x - 64, y);
  await page.mouse.down();
  await page.mouse.move(x + 64, y);
  await page.mouse.up();
  await holds([1, 2, 2, 2, 3, 2]);

  await page.keyboard.press("n");
  await holds([2, 1, 2, 2, 2, 3]);
  await until("the blinker is upright", async () => (await isLit(page, 0, -64)) && !(await isLit(page, -64, 0)));
  await page.keyboard.press("e");
  await page.mouse.click(x, y - 64);
  for (const key of ["ArrowLeft", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
  await holds([0, 2, 2, 2, 2, 3]);

  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  assert.match(readFileSync(await download.path(), "utf8"), /B3\/S23:T5,5\n2\$obo\$2bo!/);
  await page.focus("#board");
  for (const key of ["]", " "]) await page.keyboard.press(key);
  await generationRises(page);
  assert.equal((await server.call(`/sessions/${id}`)).rate, 20);
  await page.getByRole("button", { name: "Step" }).click();
  await shows(page, "status", "Paused");
});

test("a bad file shows the server's message, and good ones open", async (t) => {
  const server = await startServer(t);
  const page = await visit(t, browser, server.url);
  await generationRises(page);
  await page.evaluate(() => navigator.clipboard.writeText("x = 3, y = 3\nbo$2b?$3o!"));
  await page.keyboard.press("ControlOrMeta+v");
  await shows(page, "problem", 'line 2: unexpected "?" in column 6');
  await screenshot(page, "problem");

  await page.fill("#text", "#C Conway's glider\nbo$2bo$3o!");
  await page.getByRole("button", { name: "Start" }).click();
  await shows(page, "title", "pasted file");
  assert.ok(await page.locator("#problem").isHidden());
  const [creation] = (await page.textContent("#curl")).split("\n\n");
  assert.equal(JSON.parse(execSync(creation, { stdio: "pipe" })).population, 5);

  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], "block.rle.gz"));
      return transfer;
    },
    Array.from(gzipSync("2o$2o!")),
  );
  await page.dispatchEvent("#board", "drop", { dataTransfer });
  await shows(page, "title", "block.rle.gz");
  assert.equal((await server.call(sessionPath(page))).population, 4);
});

test("the viewer outlasts a restart, and notices a deletion", async (t) => {
  const server = await startServer(t);
  const page = await visit(t, browser, server.url);
  await generationRises(page);
  await server.kill();
  await shows(page, "status", "Reconnecting");
  await server.start();
  await generationRises(page);
  await server.call(sessionPath(page), undefined, "DELETE");
  await shows(page, "problem", "deleted");
});

test("a large world is streamed by the window in sight", async (t) => {
  const server = await startServer(t);
  const { id } = await server.call("/sessions?format=none", { random: {}, width: 1024, height: 1024, rate: 30 });
  const page = await visit(t, browser, `${server.url}/#${id}`);
  await generationRises(page, 30);
  await screenshot(page, "large");
  const narrowed = page.waitForRequest(/events.*window=[1-9]\d+,[1-9]\d+,[1-4]?\d\d,/);
  for (let press = 0; press < 8; press++) await page.keyboard.press("+");
  await narrowed;
  await generationRises(page);
});

test("names are text, and the page fits a phone", async (t) => {
  const server = await startServer(t);
  const name = `<img src=x onerror="alert(1)">${"w".repeat(150)}`;
  const { id } = await server.call("/sessions", { pattern: "gosper-glider-gun", name, rate: 60 });
  const phone = { viewport: { width: 360, height: 740 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true };
  const page = await visit(t, browser, `${server.url}/#${id}`, phone);
  await generationRises(page, 100);
  await shows(page, "sessions", name);
  await screenshot(page, "phone");
  assert.equal(await page.locator("img").count(), 1);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
});

test("the key is asked for, and kept out of the curl command", async (t) => {
  const page = await visit(t, browser, (await startServer(t, "--api-key", "sesame")).url);
  for (const [reason, key] of [
    ["kept until", "wrong"],
    ["refused", "sesame"],
  ]) {
    await shows(page, "key-reason", reason);
    await page.getByLabel("API key").fill(key);
    await page.keyboard.press("Enter");
  }
  await generationRises(page);
  assert.match(await page.textContent("#curl"), /Bearer \$LIFE_API_KEY/);
});

test("the API browser works offline, and its first example runs", async (t) => {
  const page = await visit(t, browser, `${(await startServer(t)).url}/docs`);
  await page.getByText("Step a board").click();
  await page.getByRole("button", { name: "Execute" }).click();
  await page.locator(".live-responses-table").filter({ hasText: '"population": 5' }).waitFor();
  await screenshot(page, "docs");
});

test("the browser example draws a session from another origin", async (t) => {
  const server = await startServer(t, "--cors-origin", "*");
  const example = new URL("../../examples/browser.html", import.meta.url);
  const page = await visit(t, browser, `${example}?server=${server.url}`);
  await page
    .locator("output")
    .filter({ hasText: /generation [1-9]\d/ })
    .waitFor();

  await page.route("**/events?*", (route) => route.fulfill({ status: 502 }), { times: 1 });
  await server.kill();
  await page.locator("output").filter({ hasText: "trying again" }).waitFor();
  await server.start();
  await page.locator("output").filter({ hasText: "generation" }).waitFor();
});

test("the viewer and the API browser stay under a proxy's prefix", async (t) => {
  const proxy = await startProxy(t, await startServer(t), "/life");
  const page = await visit(t, browser, `${proxy.url}/life/`);
  await page.getByText("Live", { exact: true }).waitFor();
  await page.getByRole("link", { name: "API" }).click();
  await page.getByText("Step a board").click();
  await page.getByRole("button", { name: "Execute" }).click();
  await page.locator(".live-responses-table").filter({ hasText: '"population": 5' }).waitFor();
  assert.deepEqual(proxy.strays, []);
});

test("a bare <img> shows a session moving, and a paused one too, with only a token", async (t) => {
  const server = await startServer(t, "--api-key", "sesame");
  const post = async (path) =>
    (await fetch(server.url + path, { method: "POST", headers: { Authorization: "Bearer sesame" } })).json();
  await post("/sessions?id=wall&pattern=glider&width=8&height=8&paused");
  const { token } = await post("/sessions/wall/tokens");
  const page = await visit(t, browser, `${server.url}/healthz`);
  await page.setContent(`<img src="${server.url}/sessions/wall/live.png?scale=1&token=${token}">`, {
    waitUntil: "commit",
  });
  const shows = async () => {
    const lit = await page.evaluate(() => {
      const context = new OffscreenCanvas(8, 8).getContext("2d");
      context.drawImage(document.images[0], 0, 0);
      return [...context.getImageData(0, 0, 8, 8).data]
        .filter((_, index) => index % 4 === 1)
        .map((green) => +(green > 128));
    });
    const { board } = await (await fetch(`${server.url}/sessions/wall?token=${token}`)).json();
    return String(lit) === String(board);
  };
  for (let generation = 0; generation < 3; generation++) {
    await until(`generation ${generation} is shown`, shows);
    await post("/sessions/wall/step");
  }
});
