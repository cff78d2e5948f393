// What people come to the viewer for. These also run in Firefox, and behind HAProxy and Caddy.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import {
  ALIVE,
  choosePattern,
  clickCell,
  clipboard,
  colourOf,
  DEAD,
  drop,
  field,
  generationRises,
  IS_FIREFOX,
  openedId,
  openPanel,
  paints,
  paste,
  pick,
  pixelOf,
  press,
  screenshot,
  shows,
  until,
  visit,
} from "./browser.js";
import { startServer } from "./servers.js";
import { BLINKER, cells, open } from "./worlds.js";

const [ACROSS, UPRIGHT] = [cells("", "", "", "..OOO"), cells("", "", "...O", "...O", "...O")];

test("a visitor watches a world, makes another, and finds both again", async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url);
  await generationRises(page, 20);
  await choosePattern(page, "pattern", "pulsar");
  await shows(page, "title", "pulsar endless plane");
  await shows(page, "period", "3");

  await page.goto(server.url);
  await shows(page, "title", "pulsar");
  await page.getByRole("link", { name: "soup" }).click();
  await shows(page, "title", "soup");
  await page.goBack();
  await shows(page, "title", "pulsar");
});

test("cells drawn by pointer and by keyboard reach the API and the canvas", async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url);
  await pick(page, "Empty");
  await field(page, "width").fill("7");
  await press(page, "Start");
  await shows(page, "title", "drawing 7 × 7");
  await shows(page, "status", "Paused");
  const id = await openedId(page);

  await page.mouse.move(...(await pixelOf(page, 2, 3)));
  await page.mouse.down();
  await page.mouse.move(...(await pixelOf(page, 4, 3)));
  await page.mouse.up();
  await server.holds(id, ACROSS);
  await page.keyboard.press("n");
  await server.holds(id, UPRIGHT);
  await paints(page, 3, 2, ALIVE);
  await paints(page, 2, 3, DEAD);

  await page.keyboard.press("e");
  await clickCell(page, 3, 2);
  for (const key of ["ArrowLeft", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
  await server.holds(id, cells("", "", "", ".O.O", "...O"));
  await page.keyboard.press("ControlOrMeta+z");
  await server.holds(id, cells("", "", "", "...O", "...O"));
});

test(
  "a world is downloaded",
  { skip: IS_FIREFOX && "Playwright misses Firefox's download of a blob" },
  async (t) => {
    const { page } = await open(t, BLINKER);
    await press(page, "Share");
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      press(page, "Download RLE"),
    ]);
    assert.match(readFileSync(await download.path(), "utf8"), /B3\/S23:T7,7\n3\$2b3o!/);
  },
);

test("a bad file shows what is wrong, a doubtful one a warning, and good ones open", async (t) => {
  const { server, page } = await open(t, BLINKER);
  await paste(page, "x = 3, y = 3\nbo$2b?$3o!");
  await shows(page, "message", 'Line 2: unexpected "?" in column 6');
  await screenshot(page, "problem");

  await page.fill("#text", "My glider\nbo$2bo$3o!");
  await press(page, "Start");
  await shows(page, "title", "pasted pattern");
  await shows(page, "message", '"My glider" was taken for a title');
  await screenshot(page, "warning");

  await drop(page, "block.rle.gz", gzipSync("2o$2o!"));
  await shows(page, "title", "block.rle.gz");
  assert.ok(await page.locator("#message").isHidden());
  await server.holds(await openedId(page), { population: 4 });
});

test("a world may have any size, edges and rule", async (t) => {
  const { page } = await open(t, BLINKER);
  await pick(page, "Soup");
  await field(page, "topology").selectOption("sphere");
  await press(page, "Start");
  await shows(page, "facts", "128 × 128 sphere");

  await field(page, "width").fill("33");
  await field(page, "height").fill("5");
  await field(page, "topology").selectOption("klein");
  await field(page, "rule").fill("tlife");
  await press(page, "Start");
  await shows(page, "facts", "33 × 5 Klein bottle · B3/S2-i34q");

  await pick(page, "Empty");
  await field(page, "rule").fill("HighLife:T30+5,20");
  await press(page, "Start");
  await shows(page, "facts", "30 × 20 torus · B36/S23:T30+5,20");
});

test("the timeline looks back, and drops nothing until the user goes on from there", async (t) => {
  const { server, page } = await open(t, BLINKER);
  await server.call("/sessions/w/step", { generations: 10 });
  await shows(page, "generation", /^10$/);
  await press(page, "Back");
  await shows(page, "generation", /^9$/);
  await paints(page, 3, 2, ALIVE);
  await page.locator("#timeline").fill("3");
  await press(page, "Step");
  await shows(page, "generation", /^4$/);
  await shows(page, "status", "Looking back");
  await screenshot(page, "past");
  await server.holds("w", { revision: 2, generation: 10 });
  await page.locator("#timeline").fill("10");
  await shows(page, "status", "Paused");

  await page.locator("#timeline").fill("5");
  await pick(page, "Draw");
  await clickCell(page, 0, 0);
  await server.holds("w", { generation: 5, ...cells("O", "", "...O", "...O", "...O") });
  await press(page, "Undo");
  await server.holds("w", { generation: 5, ...UPRIGHT });
});

test("a stamp is turned, flipped, and kept inside the world", async (t) => {
  const { server, page } = await open(t, { width: 7, height: 7, paused: true });
  await pick(page, "Stamp");
  await page.mouse.move(...(await pixelOf(page, 1, 1)));
  await until("the stamp is shown", async () => (await colourOf(page, 1, 0)) !== DEAD);
  await clickCell(page, 0, 0);
  await server.holds("w", cells(".O", "..O", "OOO"));
  await press(page, "Turn");
  await clickCell(page, 5, 1);
  await server.holds("w", cells(".O..O", "..O.O.O", "OOO.OO"));
  await page.keyboard.press("x");
  await clickCell(page, 1, 6);
  await server.holds("w", cells(".O..O", "..O.O.O", "OOO.OO", "", "..O", "O.O", ".OO"));
  await screenshot(page, "stamp");

  await choosePattern(page, "stamp-pattern", "pulsar");
  let tries = 0;
  await until("the pulsar is refused", async () => {
    await clickCell(page, (tries += 1) % 7, 3);
    return (await page.textContent("#message")).includes("larger than this world");
  });
});

test("a world is renamed, given a rule, forked, cleared, reseeded and deleted", async (t) => {
  const { server, page } = await open(t, BLINKER);
  await openPanel(page);
  await page.getByLabel("Name", { exact: true }).fill("mine");
  await press(page, "Rename");
  await page.getByLabel("Its rule").fill("HighLife");
  await press(page, "Set rule");
  await server.holds("w", { name: "mine", rule: "B36/S23" });
  await shows(page, "sessions", "mine");

  await press(page, "Fork");
  await shows(page, "title", "mine (fork)");
  const fork = await openedId(page);
  await server.holds(fork, { rule: "B36/S23", ...ACROSS });
  await press(page, "Clear");
  await server.holds(fork, { population: 0 });
  await page.getByLabel("Reseed whenever it settles").check();
  await press(page, "Reseed now");
  await until("there is a soup", async () => (await server.read(fork)).population > 0);
  assert.equal((await server.read(fork)).reseed.after_seconds, 3);
  await screenshot(page, "this-world");

  page.once("dialog", (question) => question.accept());
  await press(page, "Delete");
  await shows(page, "message.notice", "You have deleted “mine (fork)”");
  assert.equal((await server.list()).length, 1);
  await server.holds("w", ACROSS);
});

test("trails show where cells were, and age which are new", async (t) => {
  const { page } = await open(t, BLINKER);
  await page.selectOption("#look", "trails");
  await paints(page, 2, 3, ALIVE);
  await press(page, "Step");
  await paints(page, 3, 2, ALIVE);
  assert.ok(![ALIVE, DEAD].includes(await colourOf(page, 2, 3)));

  await page.selectOption("#look", "age");
  await paints(page, 2, 3, DEAD);
  const newborn = await colourOf(page, 3, 2);
  await press(page, "Step");
  await paints(page, 2, 3, newborn);
  assert.ok(![newborn, DEAD].includes(await colourOf(page, 3, 3)));
});

test("What is this? tells the fate and shows the objects", async (t) => {
  const { page } = await open(t, { pattern: "r-pentomino", width: 16, height: 16, paused: true });
  await press(page, "What is this?");
  await shows(page, "fate-on-plane", "It settles at generation 1,103, with 116 cells.");
  await shows(page, "fate-here", /^It (settles|dies)/);
  const objects = [
    "8 × block",
    "6 × glider",
    "4 × blinker",
    "4 × beehive",
    "1 × boat",
    "1 × ship",
    "1 × loaf",
  ];
  assert.deepEqual((await page.locator("#census li").allTextContents()).sort(), objects.sort());
  const countCells = (pictures) =>
    pictures
      .map(
        (canvas) =>
          canvas.getContext("2d").getImageData(0, 0, 9, 9).data.filter(Boolean).length / 4,
      )
      .sort();
  const pictured = () => page.locator("#census canvas").evaluateAll(countCells);
  await until("each has its picture", async () => String(await pictured()) === "3,4,5,5,6,6,7");
  await screenshot(page, "analysis");
});

test("a shared link and its <img> only watch, and the key stays out of both", async (t) => {
  const { server, page } = await open(
    t,
    { ...BLINKER, paused: false },
    { flags: ["--api-key", "sesame"] },
  );
  await press(page, "Share");
  await until("there is a link", () => page.inputValue("#link"));
  await press(page, "Copy the link");
  await page.locator("#copy-link.done").waitFor();
  await screenshot(page, "share");
  const [link, snippet] = [await clipboard(page), await page.inputValue("#snippet")];
  assert.doesNotMatch(link + snippet + (await page.textContent("#share-dialog")), /sesame/);
  assert.match(await page.textContent("#curl"), /Bearer \$LIFE_API_KEY/);
  const picture = await server.fetch(snippet.match(/^<img src="([^"]+)"/)[1]);
  assert.match(picture.headers.get("content-type"), /multipart\/x-mixed-replace/);
  await picture.body.cancel();
  const token = link.split("token=")[1];
  assert.equal(
    (await server.fetch(`${server.url}/sessions/w/step?token=${token}`, { method: "POST" })).status,
    403,
  );

  const guest = await visit(t, link);
  await generationRises(guest);
  await guest.locator("#timeline").fill("1");
  await shows(guest, "generation", /^1$/);
  await shows(guest, "role", "Watch only");
  await screenshot(guest, "guest");
  assert.deepEqual(await guest.locator("button:visible").allTextContents(), [
    "Share",
    "−",
    "Fit",
    "+",
  ]);
  await guest.goto(link.slice(0, -2));
  await shows(guest, "message", "This link has expired");
});

test("the curl commands make a copy of any size, after a reload too, and leave the world alone", async (t) => {
  const name = "it's $(false)";
  const { server, page } = await open(t, {
    random: {},
    width: 600,
    height: 600,
    paused: true,
    rule: "B36/S23",
    name,
  });
  await press(page, "Step");
  await shows(page, "generation", /^1$/);
  for (const reloads of [false, true]) {
    if (reloads) await page.reload();
    await press(page, "Share");
    await page.getByText("With curl").click();
    await press(page, "Copy as curl");
    await page.locator("#copy-curl.done").waitFor();
    const input = await clipboard(page);
    assert.ok(input.length > 128 * 1024);
    const env = { ...process.env, CURL_CA_BUNDLE: server.authority };
    const [copy, read] = String(execFileSync("sh", { input, env, stdio: "pipe" }))
      .trim()
      .split("\n")
      .map(JSON.parse);
    assert.deepEqual([copy.name, copy.rule, read.generation], [name, "B36/S23", 1]);
    assert.deepEqual((await server.call(`/sessions/${copy.id}?format=rows`)).rows, read.rows);
  }
});

test("the viewer outlasts a restart", async (t) => {
  const { server, page } = await open(t, { ...BLINKER, paused: false });
  await server.kill();
  await shows(page, "status", "Reconnecting");
  await press(page, "Pause");
  await shows(page, "message", "The server could not be reached");
  await server.start();
  await generationRises(page);
  // It is still true that the click did nothing.
  assert.ok(await page.locator("#message").isVisible());
  await press(page, "Pause");
  await shows(page, "status", "Paused");
  assert.ok(await page.locator("#message").isHidden());
});

test("a large world is streamed by the window in sight", async (t) => {
  const { page } = await open(t, { random: {}, width: 1024, height: 1024, rate: 30 });
  await generationRises(page, 30);
  await screenshot(page, "large");
  const narrowed = page.waitForRequest(/events.*window=[1-9]\d+%2C[1-9]\d+%2C[1-4]?\d\d%2C/);
  for (let press = 0; press < 8; press++) await page.keyboard.press("+");
  await narrowed;
  await generationRises(page);
});
