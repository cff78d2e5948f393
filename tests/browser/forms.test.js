// Start makes what the form shows, once.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import {
  button,
  clickCell,
  drop,
  field,
  generationRises,
  openedId,
  openPanel,
  paste,
  pick,
  press,
  screenshot,
  shows,
  until,
} from "./browser.js";
import { arrive, EMPTY, open } from "./worlds.js";

test("the page says where a pattern may not do what its description says", async (t) => {
  const { page } = await arrive(t);
  assert.doesNotMatch(await page.textContent("#about"), /That is/);
  await field(page, "width").fill("100");
  await shows(page, "about", "That is on the endless plane");
  await field(page, "rule").fill("B2/S");
  await shows(page, "about", "That is in Conway's rule");
});

test("the catalogue is searched, and has a picture of each pattern", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "patterns-"));
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(
    join(folder, "<b>far.rle"),
    "#C A gun? No.\nx = 0, y = 0, rule = B3/S23:T9000,9\n2o8000b2o$2o8000b2o!",
  );
  const { page } = await arrive(t, "--patterns", folder);
  await page.click("#pattern");
  await shows(page, "catalogue", "block");
  await screenshot(page, "catalogue");

  await page.fill("#search", "gun");
  const names = () => page.locator("#catalogue bdi").allTextContents();
  await until(
    "the guns are listed",
    async () => String(await names()) === "gosper-glider-gun,simkin-glider-gun,<b>far",
  );
  const countCells = (pictures) =>
    pictures.map(
      (canvas) =>
        canvas.getContext("2d").getImageData(0, 0, 99, 99).data.filter(Boolean).length / 4,
    );
  const pictured = () => page.locator("#catalogue canvas").evaluateAll(countCells);
  await until("each has its picture", async () => String(await pictured()) === "36,36,2");
  await page.getByText("<b>far").click();
  await shows(page, "title", "<b>far 9000 × 9 torus");

  await page.click("#pattern");
  await page.fill("#search", "unicorn");
  await shows(page, "no-patterns", "No pattern");
});

test("a PNG starts paused, and a large one is shrunk", async (t) => {
  const { server, page } = await arrive(t);
  for (const scale of [1, 200]) {
    const query = `pattern=glider&generations=0&margin=1&colors=white,black&scale=${scale}`;
    const png = await server.fetch(`${server.url}/step.png?${query}`);
    await drop(page, `logo-${scale}.png`, await png.arrayBuffer());
    await shows(page, "name", `logo-${scale}.png`);
    await shows(page, "status", "Paused");
    // A thousand pixels are shrunk by three.
    const { population } = await server.read(await openedId(page));
    assert.ok(Math.abs(population / (scale === 1 ? 5 : 5 * (200 / 3) ** 2) - 1) < 0.02);
  }
});

test("what was set for one file does not reach the next", async (t) => {
  const { page } = await arrive(t);
  await pick(page, "File");
  await field(page, "rule").fill("B3/S");
  await field(page, "width").fill("20");
  await field(page, "topology").selectOption("klein");
  await drop(page, "first", "3o!");
  await shows(page, "title", "first 20 × 20 Klein bottle · B3/S");
  await drop(page, "second", "x = 3, y = 1, rule = B36/S23\n3o!");
  await shows(page, "title", "second endless plane · B36/S23");
});

test("a second paste replaces the first, and none is lost while a world is starting", async (t) => {
  const { server, proxy, page } = await open(t, EMPTY, { byProxy: true });
  await pick(page, "File");
  await page.focus("#text");
  await paste(page, "#N one\n3o!");
  await paste(page, "#N two\n2o$2o!");
  assert.equal(await page.inputValue("#text"), "#N two\n2o$2o!");

  const release = proxy.hold(/^POST \/sessions/);
  await press(page, "Start");
  await shows(page, "status", "Starting");
  await page.focus("#board");
  await paste(page, "#N three\nbo$2bo$3o!");
  await until("it is taken", async () => (await page.inputValue("#text")).includes("three"));
  release();
  await shows(page, "name", "three");
  assert.deepEqual(
    (await server.list()).map(({ name }) => name),
    ["three", "two", null],
  );
});

test("a file's warning goes with its world", async (t) => {
  const { page } = await arrive(t);
  await paste(page, "My glider\nbo$2bo$3o!");
  await shows(page, "message", "taken for a title");
  await page.goBack();
  await shows(page, "name", "soup");
  assert.ok(await page.locator("#message").isHidden());
});

test("a file keeps its own rule, unless one is typed beside it", async (t) => {
  const { page } = await arrive(t);
  await pick(page, "Soup");
  await field(page, "rule").fill("B2/S");
  await press(page, "Start");
  await shows(page, "facts", /B2\/S$/);
  await paste(page, "#N first\nx = 3, y = 1, rule = B36/S23\n3o!");
  await shows(page, "title", /first.*B36\/S23/);

  await field(page, "rule").fill("B3/S");
  await press(page, "Start");
  await shows(page, "facts", /B3\/S$/);
  await pick(page, "Pattern");
  await drop(page, "second", "x = 3, y = 1, rule = B38/S23\n3o!");
  await shows(page, "title", /second.*B38\/S23/);
});

test("the latest of a paste and a file is the one that starts", async (t) => {
  const { server, page } = await arrive(t);
  await pick(page, "File");
  await paste(page, "3o!");
  await shows(page, "name", "pasted");
  await page.setInputFiles("#file", {
    name: "block.rle",
    mimeType: "text/plain",
    buffer: Buffer.from("2o$2o!"),
  });
  await shows(page, "name", "block.rle");
  await field(page, "width").fill("20");
  await press(page, "Start");
  await shows(page, "title", "block.rle 20 × 20");
  await server.holds(await openedId(page), { population: 4 });

  await page.fill("#text", "bo$2bo$3o!");
  assert.ok(await page.locator("#held").isHidden());
  await press(page, "Start");
  await shows(page, "title", "pasted pattern 20 × 20");
});

test("after Back from the API browser, the form in sight is the one that starts", async (t) => {
  const { page } = await arrive(t);
  await pick(page, "Empty");
  await page.getByRole("link", { name: "API" }).click();
  await page.getByText("Step a board", { exact: true }).waitFor();
  await page.goBack();
  await shows(page, "status", "Live");
  assert.ok(await page.getByRole("radio", { name: "Empty" }).isChecked());
  await press(page, "Start");
  await shows(page, "name", "drawing");
});

test("a first visit's world says that it lasts an hour, until it is drawn on", async (t) => {
  const { server, page } = await arrive(t);
  await page.reload();
  await openPanel(page);
  await shows(page, "lifetime", "1 hour");
  await shows(page, "status", "Live");
  await pick(page, "Draw");
  await clickCell(page, 3, 3);
  await shows(page, "lifetime", "7 days");
  await server.holds(await openedId(page), { ttl_seconds: 604_800 });
});

test("a double click makes one world", async (t) => {
  const { server, page } = await arrive(t);
  await button(page, "Start").dblclick({ delay: 150 });
  await shows(page, "name", "gosper");
  await generationRises(page, 10);
  assert.equal((await server.list()).length, 2);
});

test("a long paste stays out of the box, where it would freeze the page", async (t) => {
  const { server, page } = await arrive(t);
  const soup = (seed) =>
    server.call("/step?generations=0&format=rle", { random: { seed }, width: 1024, height: 1024 });
  const [{ text }] = (await soup(1)).boards;
  assert.ok(text.length > 750_000);
  await paste(page, `#N one\n${text}`);
  await shows(page, "name", "one");

  await page.focus("#text");
  await paste(page, `#N two\n${text}`);
  await shows(page, "held", /two \d{3} kB/);
  assert.equal(await page.inputValue("#text"), "");
  await press(page, "Start");
  await shows(page, "name", "two");
});

test("messages are in the page's own words", async (t) => {
  const { page } = await arrive(t, "--max-body", "1KiB");
  await paste(page, "#N glider#C a commentx = 3, y = 3bo$2bo$3o!");
  await shows(page, "message-text", /^The file has no line ends, which its format needs\.$/);
  await drop(page, "large.rle", "o".repeat(2000));
  await shows(page, "message-text", /^The file is larger than 1 KiB\.$/);
  await drop(page, "nothing.rle", "");
  await shows(page, "message-text", /^That file is empty\.$/);
  await pick(page, "Soup");
  await field(page, "rule").fill("session 1234567");
  await press(page, "Start");
  await shows(page, "message-text", /^"session 1234567" is not a rule/);
  await field(page, "rule").fill("");
  await field(page, "width").fill("5000");
  await press(page, "Start");
  const tooLarge =
    "A world of 5000×5000 has more than the limit of 16,777,216 cells; 4096×4096 would do.";
  await shows(page, "message-text", tooLarge);

  await pick(page, "Empty");
  await field(page, "width").fill("4096");
  await press(page, "Start");
  await shows(page, "status", "Paused");
  await page.locator("#speed").fill("11");
  const tooFast =
    "That speed is too high for 16,777,216 cells; they can go at 1024 generations a second.";
  await shows(page, "message-text", tooFast);
});

test("the list is newest first, keeps up, and keeps its second page", async (t) => {
  const { server, page } = await arrive(t);
  const names = () => page.locator("#sessions bdi").allTextContents();
  for (let index = 0; index < 25; index++)
    await server.create(`w${index}`, { width: 1, height: 1 });
  await until("the newest is first", async () => (await names())[0] === "w24");
  await press(page, "Show more");
  await shows(page, "sessions", /soup \d+/);
  await page.getByRole("link", { name: "w0" }).click();
  await server.call("/sessions/w24", undefined, "DELETE");
  await until("the deleted one has gone", async () => (await names())[0] === "w23");
  assert.equal((await names()).length, 25);
  await screenshot(page, "list");
});
