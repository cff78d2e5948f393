// Looking back, undoing and forking lose no work, and say what they do.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  button,
  clickCell,
  openedId,
  openPanel,
  pick,
  pixelOf,
  press,
  shows,
  until,
} from "./browser.js";
import { BLINKER, cells, EMPTY, open } from "./worlds.js";

/** The blinker, with a cell drawn at generation 141, is looked at as it was at 3. */
async function lookBack(t, fields = {}) {
  const { server, page } = await open(t, { ...BLINKER, ...fields });
  await server.call("/sessions/w/step", { generations: 141 });
  await server.call("/sessions/w/cells", { alive: [[0, 0]] });
  await shows(page, "population", "4");
  await openPanel(page);
  await page.locator("#timeline").fill("3");
  await shows(page, "status", "Looking back");
  return { server, page };
}

test("a rule that is refused in the past drops nothing, and one that is taken does", async (t) => {
  const { server, page } = await lookBack(t);
  await shows(page, "note", "drops the 138 later generations");
  await page.getByLabel("Its rule").fill("B3/S2x9");
  await press(page, "Set rule");
  await shows(page, "message", "is not a rule");
  await server.holds("w", { revision: 3, generation: 141, population: 4 });
  await shows(page, "status", "Looking back");
  await shows(page, "generation", /^3$/);

  await page.getByLabel("Its rule").fill("HighLife");
  await press(page, "Set rule");
  await server.holds("w", { rule: "B36/S23", revision: 4, generation: 3 });
});

for (const name of ["Clear", "Reseed now"]) {
  test(`${name} keeps the future of the generation that is looked at`, async (t) => {
    const { server, page } = await lookBack(t);
    await press(page, name);
    await server.holds("w", { revision: 4, generation: 141 });
    await press(page, "Undo");
    await server.holds("w", { revision: 5, generation: 141, population: 4 });
  });
}

test("a fork of the past has its generation and the world's settings", async (t) => {
  const reseed = { after_seconds: 9, density: 0.5, seed: 7 };
  const { server, page } = await lookBack(t, { reseed, ttl_seconds: 0 });
  await press(page, "Fork");
  await shows(page, "name", "(fork)");
  const fork = await server.read(await openedId(page));
  assert.deepEqual([fork.generation, fork.ttl_seconds, fork.reseed], [3, 0, reseed]);
  assert.deepEqual(fork.points, cells("", "", "...O", "...O", "...O").points);
});

test("Back and Undo say when the kept history ends", async (t) => {
  const { server, page } = await open(t, BLINKER, { flags: ["--max-history", "1"] });
  assert.ok(await button(page, "Undo").isDisabled());
  await server.call("/sessions/w/step", { generations: 5 });
  await server.call("/sessions/w/cells", { alive: [[0, 0]] });
  await server.call("/sessions/w/step", { generations: 1 });
  await shows(page, "generation", /^6$/);

  await press(page, "Back");
  await shows(page, "generation", /^5$/);
  assert.ok(await button(page, "Back").isDisabled());
  await page.keyboard.press("b");
  await shows(page, "message.notice", "No earlier generation is kept");
  await press(page, "Undo");
  await shows(page, "message.notice", "older changes are no longer kept");
  assert.ok(await button(page, "Undo").isDisabled());
});

test("a double click is one change", async (t) => {
  const { server, page } = await open(t, EMPTY);
  await openPanel(page);
  for (const [index, tool] of ["Stamp", "Draw"].entries()) {
    await pick(page, tool);
    await page.mouse.dblclick(...(await pixelOf(page, 1, 1 + 4 * index)));
  }
  await button(page, "Clear").dblclick({ delay: 100 });
  await press(page, "Undo");
  await server.holds("w", { revision: 5, population: 6 });
});

test("the page is not said to look back until it does", async (t) => {
  const { server, proxy, page } = await open(t, BLINKER, { byProxy: true });
  await server.call("/sessions/w/step", { generations: 10 });
  await shows(page, "generation", /^10$/);
  const release = proxy.hold(/generation=9/);
  await press(page, "Back");
  await shows(page, "status", "Going back");
  assert.ok(await page.locator("#note").isHidden());

  // What is drawn goes onto the board that is in sight.
  await pick(page, "Draw");
  await clickCell(page, 0, 0);
  await server.holds("w", { generation: 10, population: 4 });
  release();
});

test("in a world that reseeds, Undo says what it undid", async (t) => {
  const reseed = { after_seconds: 1 };
  const { server, page } = await open(t, { width: 64, height: 64, reseed, rate: 2 });
  await until("it has a soup", async () => (await server.read("w")).reseeds === 1);
  await pick(page, "Draw");
  await clickCell(page, 3, 3);
  await server.holds("w", { revision: 3 });

  await press(page, "Undo");
  await shows(page, "message", /Undid your drawing at generation \d+/);
  await press(page, "Undo");
  await shows(page, "message", "Undid the reseed");
  await server.holds("w", { paused: true, population: 0 });
});
