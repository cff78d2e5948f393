// The endless plane, worlds that are seen from afar, and what the analysis says of edges.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  ALIVE,
  choosePattern,
  drop,
  field,
  pick,
  pixelsIn,
  press,
  screenshot,
  shows,
  until,
} from "./browser.js";
import { arrive, open } from "./worlds.js";

const ON_PLANE = { topology: "plane", paused: true };

const seesCells = (page, least = 1) =>
  until("live cells are in sight", async () => (await pixelsIn(page, ALIVE)) >= least);

async function jump(page, name) {
  await press(page, "Jump");
  await press(page, name);
}

test("a methuselah ends as the books say", async (t) => {
  const { page } = await arrive(t);
  await choosePattern(page, "pattern", "r-pentomino");
  await shows(page, "title", "r-pentomino endless plane");
  await jump(page, "Ten thousand");
  await shows(page, "generation", /^10,\d{3}$/);
  await shows(page, "population", /^116$/);
  await press(page, "What is this?");
  await shows(page, "fate-here", "It has settled, with 116 cells.");
  await shows(page, "census", "6 × glider");
  assert.ok(await page.locator("#on-plane").isHidden());
});

test("a gun jumps a trillion generations, and is seen whole", async (t) => {
  const { server, page } = await open(t, { pattern: "gosper-glider-gun", ...ON_PLANE });
  await server.call("/sessions/w/step", { generations: 20 });
  await shows(page, "generation", /^20$/);
  const reduced = page.waitForResponse(/events.*reduce=\d{9}/);
  await jump(page, "A trillion");
  // Five cells are added in each thirty generations.
  await shows(page, "population", (36 + (5 * (1e12 + 20)) / 30).toLocaleString("en"));
  await reduced;
  await seesCells(page, 100);
  await screenshot(page, "trillion");

  await pick(page, "Draw");
  await page.locator("#board").click();
  await shows(page, "message", "Zoom in to draw");
});

test("a file starts on the plane, unless it or its rule needs edges", async (t) => {
  const { page } = await arrive(t);
  for (const [name, text, world] of [
    ["pattern", "3o!", "endless plane"],
    ["suffix", "x = 3, y = 1, rule = B3/S23:K20*,10\n3o!", "20 × 10 Klein bottle"],
    ["grid", "0,1,0\n0,1,0\n0,1,0\n0,0,0", "3 × 4 torus"],
    ["b0", "x = 3, y = 1, rule = B0/S8\n3o!", "64 × 64 torus"],
  ]) {
    await drop(page, name, text);
    await shows(page, "title", `${name} ${world}`);
  }
  for (const source of ["Soup", "Empty"]) {
    await pick(page, source);
    await field(page, "topology").selectOption("plane");
    await press(page, "Start");
    await shows(
      page,
      "title",
      source === "Soup" ? /soup \d+ endless plane/ : "drawing endless plane",
    );
  }
  await page.locator("#board").click({ position: { x: 30, y: 30 } });
  await shows(page, "population", /^1$/);
});

test("a glider is followed far away, can be drawn beside, and is found again by Fit", async (t) => {
  const { server, page } = await open(t, { pattern: "glider", x: -50, y: -50, ...ON_PLANE });
  await seesCells(page, 500);
  const moved = page.waitForResponse(/events.*window=\d{12}/);
  await server.call("/sessions/w/step", { generations: 4e12 });
  await moved;
  await seesCells(page, 500);
  await pick(page, "Draw");
  await page.locator("#board").click({ position: { x: 20, y: 20 } });
  await server.holds("w", { population: 6 });
  const [[x, y]] = (await server.read("w")).points;
  assert.ok(
    [x, y].every((place) => place < 1e12 - 50 && place > 1e12 - 100),
    `${x}, ${y}`,
  );

  for (let press = 0; press < 20; press++) await page.keyboard.press("Shift+ArrowLeft");
  await until("it is out of sight", async () => (await pixelsIn(page, ALIVE)) === 0);
  assert.ok(!(await page.getByLabel("Follow").isChecked()));
  await press(page, "Fit");
  await seesCells(page, 100);
});

test("following ends by itself before the cells are too small, unless it is asked for", async (t) => {
  const { server, page } = await open(t, { pattern: "gosper-glider-gun", ...ON_PLANE });
  await server.call("/sessions/w/step", { generations: 30_000 });
  await until("it ends", async () => !(await page.getByLabel("Follow").isChecked()));
  await seesCells(page, 2000);
  const reduced = page.waitForResponse(/events.*reduce=(8|16)/);
  await page.getByLabel("Follow").check();
  await reduced;
});

test("a glider can be seen in a large world", async (t) => {
  const { page } = await open(t, { pattern: "glider", width: 2048, height: 2048, paused: true });
  await seesCells(page, 9);
  await screenshot(page, "far");
});

test("a glider that is crossing a torus's edge is still a glider", async (t) => {
  const points = [
    [15, 15],
    [0, 0],
    [14, 1],
    [15, 1],
    [0, 1],
  ];
  const { server, page } = await open(t, { points, width: 16, height: 16, paused: true });
  await server.call("/sessions/w/step", { generations: 64 });
  await shows(page, "generation", /^64$/);
  await press(page, "What is this?");
  await shows(page, "analysed", "from generation 64");
  await shows(page, "fate-here", "An oscillator: it repeats every 64 generations.");
  await shows(page, "fate-on-plane", "A spaceship: it moves 1 cell right and 1 cell down");
  assert.ok(await page.locator("#cut").isHidden());

  await server.create("twisted", {
    points,
    width: 16,
    height: 16,
    topology: "klein",
    paused: true,
  });
  await page.goto(`${server.url}/#twisted`);
  await shows(page, "facts", "Klein");
  await press(page, "What is this?");
  await shows(page, "cut", "cut in two");
});

test("an object with no name is called by its kind, and has all of its code", async (t) => {
  // Under that rule nothing is born, and only a lone cell dies.
  const rows = ["O".repeat(120), "O.".repeat(60), "O".repeat(120)];
  const { server, page } = await open(t, { rows, rule: "B/S12345678", ...ON_PLANE });
  const { apgcode } = await server.call("/analyze", { from: "w" });
  await press(page, "What is this?");
  await shows(page, "census", `1 × still life of 300 cells ${apgcode}`);
  const isWhole = (code) => code.scrollWidth <= code.clientWidth;
  assert.ok(apgcode.length > 60 && (await page.locator("#census code").evaluate(isWhole)));
  await screenshot(page, "unnamed");

  await server.create("flip", { rows: ["O.", ".O"], rule: "B2/S", ...ON_PLANE });
  await page.goto(`${server.url}/#flip`);
  await shows(page, "name", "flip");
  await press(page, "What is this?");
  await shows(page, "census", "oscillator of period 2");
});
