// Rules with more states: their colours, drawing in them, their menu and their files.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  ALIVE,
  clickCell,
  drop,
  dropAll,
  field,
  generationRises,
  openedId,
  paints,
  pick,
  pixelsIn,
  press,
  screenshot,
  shows,
  until,
  visit,
} from "./browser.js";
import { arrive, BLINKER, EMPTY, open } from "./worlds.js";

/** Those in Wireworld's table. */
const [GROUND, HEAD, TAIL, WIRE] = ["16,22,31", "80,170,255", "255,255,255", "230,140,40"];
const DYING = "106,167,238";

/** State 1 becomes 2, which stays. */
const TABLE = `@RULE Ripen
@TABLE
n_states:3
neighborhood:oneDimensional
symmetries:none
var a={0,1,2}
var b={a}
1,a,b,2
@COLORS
0 0 0 0
1 0 255 0
2 255 0 0
`;
const RIPE = "255,0,0";

test("one click starts Brian's Brain, a Wireworld circuit or Rule 110", async (t) => {
  const { page } = await arrive(t);
  for (const [name, rule, colours] of [
    ["Brian's Brain", "/2/3", [ALIVE, DYING]],
    ["Wireworld", "WireWorld", [GROUND, HEAD, TAIL, WIRE]],
    ["Rule 110", "W110", [ALIVE]],
  ]) {
    await press(page, name);
    await shows(page, "facts", rule);
    await generationRises(page, 25);
    for (const colour of colours) assert.ok(await pixelsIn(page, colour), `${colour} in ${name}`);
    await screenshot(page, name.replace(/\W/g, ""));
  }
});

test("states are drawn from the palette, by pointer and by keyboard", async (t) => {
  const { server, page } = await open(t, { ...EMPTY, rule: "WireWorld" });
  await pick(page, "Draw");
  await pick(page, "State 3");
  for (const x of [2, 3]) await clickCell(page, x, 3);
  await page.keyboard.press("1");
  for (const key of ["ArrowLeft", "Enter"]) await page.keyboard.press(key);
  await server.holds("w", {
    points: [
      [2, 3, 1],
      [3, 3, 3],
    ],
  });
  await screenshot(page, "palette");

  await press(page, "Step");
  await paints(page, 3, 3, HEAD);
  await paints(page, 2, 3, TAIL);
  await press(page, "Back");
  await paints(page, 3, 3, WIRE);
});

test("the past has the states and colours of its own rule", async (t) => {
  const { server, page } = await open(t, BLINKER);
  await server.call("/sessions/w/step", { generations: 2 });
  await server.call("/sessions/w", { rule: "WireWorld" }, "PATCH");
  await paints(page, 2, 3, HEAD);
  await press(page, "Back");
  await paints(page, 3, 2, ALIVE);
});

test("a rule is chosen from a menu", async (t) => {
  const { page } = await arrive(t);
  await pick(page, "Soup");
  await page.locator("#from-soup").getByLabel("Named rules").selectOption("Star Wars");
  assert.equal(await field(page, "rule").inputValue(), "Star Wars");
  await press(page, "Start");
  await shows(page, "facts", "345/2/4");
});

test("a dropped .rule file gives a world to draw in, and serves later patterns", async (t) => {
  const { server, page } = await arrive(t);
  await drop(page, "Ripen.rule", TABLE);
  await shows(page, "title", /Ripen.*· Ripen/);
  await shows(page, "status", "Paused");
  await clickCell(page, 3, 4);
  await press(page, "Step");
  await until("the cell is ripe", () => pixelsIn(page, RIPE));

  await drop(page, "fruit.rle", "x = 2, y = 1, rule = Ripen\nAB!");
  await shows(page, "title", "fruit.rle endless plane · Ripen");
  await server.holds(await openedId(page), { states: 3, population: 2 });
});

test("a pattern gets the table that is dropped after it, or with it", async (t) => {
  const { page } = await arrive(t);
  await drop(page, "first.rle", "x = 2, y = 1, rule = Ripen:T9,9\nAB!");
  await shows(page, "message", "drop its .rule file here too");
  await drop(page, "Ripen.rule", TABLE);
  await shows(page, "title", "first.rle 9 × 9 torus · Ripen");

  await page.reload();
  await dropAll(page, { "Ripen.rule": TABLE, "second.rle": "x = 1, y = 1, rule = Ripen\nA!" });
  await shows(page, "title", "second.rle endless plane · Ripen");
  await drop(page, "Bad.rule", TABLE.replace("1,a,b,2", "1,a,b,7"));
  await shows(page, "message", /line 8/i);
});

test("a stream sends only the changes, and the page still has the exact board", async (t) => {
  const { server, page } = await open(t, { pattern: "glider", width: 100, height: 100, rate: 30 });
  const query = page.waitForRequest(/events.*format=changes/);
  await page.reload();
  await query;
  await generationRises(page, 40);
  await server.call("/sessions/w", { paused: true }, "PATCH");
  await shows(page, "status", "Paused");
  const world = (await pixelsIn(page, "255,255,255")) + (await pixelsIn(page, ALIVE));
  await until(
    "five cells are alive",
    async () => (await pixelsIn(page, ALIVE)) === (5 * world) / 100 ** 2,
  );
});

test("a framed world has its states' colours", async (t) => {
  const { server } = await open(t, { rows: ["O23"], rule: "WireWorld", paused: true });
  const page = await visit(t, `${server.url}/embed#w?colors=black,lime`);
  const read = (canvas) => String(canvas.getContext("2d").getImageData(0, 0, 3, 1).data);
  const wanted = ["0,255,0", TAIL, WIRE].map((colour) => `${colour},255`).join();
  await until("it has them", async () => (await page.locator("canvas").evaluate(read)) === wanted);
});
