// Start makes what the form shows, once.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  button,
  clickCell,
  drop,
  field,
  generationRises,
  openedId,
  paste,
  pick,
  press,
  screenshot,
  shows,
  until,
  visit,
} from "./browser.js";
import { startServer } from "./servers.js";

async function arrive(t, ...flags) {
  const server = await startServer(t, ...flags);
  const page = await visit(t, server.url);
  await shows(page, "status", "Live");
  await shows(page, "about", "gun");
  return { server, page };
}

test("each gun fires for ever, and the page says where a pattern may differ", async (t) => {
  const { server, page } = await arrive(t);
  for (const [name, period] of Object.entries({
    "gosper-glider-gun": 30,
    "simkin-glider-gun": 120,
  })) {
    if (period !== 30) await page.selectOption("#pattern", name);
    await press(page, "Start");
    await shows(page, "name", name);
    const path = `/sessions/${await openedId(page)}`;
    await server.call(path, { paused: true }, "PATCH");
    const { points: first, generation } = await server.call(`${path}?format=points`);
    const gun = (await server.call(`${path}?generation=0&format=points`)).points.map(String);
    const later = await server.call(`${path}/step?format=points`, {
      generations: 1000 * period - generation,
    });
    assert.ok(first.length > 0 && later.population > gun.length);
    assert.deepEqual(
      later.points.map(String).filter((cell) => gun.includes(cell)),
      gun,
    );
  }
  await page.selectOption("#pattern", "acorn");
  await shows(page, "about", "That is on the endless plane");
  await field(page, "rule").fill("B2/S");
  await shows(page, "about", "That is in Conway's rule");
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
  await page.getByText("This world", { exact: true }).click();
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

test("messages speak of neither curl nor flags", async (t) => {
  const { page } = await arrive(t, "--max-body", "1KiB");
  await paste(page, "#N glider#C a commentx = 3, y = 3bo$2bo$3o!");
  await shows(page, "message-text", /^The file has no line ends, which its format needs\.$/);
  await drop(page, "large.rle", "o".repeat(2000));
  await shows(page, "message-text", /^The file is larger than 1 KiB\.$/);
  await pick(page, "Soup");
  await field(page, "width").fill("5000");
  await press(page, "Start");
  await shows(page, "message-text", /limit of \d+ cells\.$/);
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
