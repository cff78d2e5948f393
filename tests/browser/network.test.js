// Slow links, outages and refusals.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import {
  ALIVE,
  button,
  clickCell,
  colourAt,
  DEAD,
  generationRises,
  giveKey,
  paints,
  pick,
  press,
  shows,
  until,
  visit,
} from "./browser.js";
import { startProxy, startServer } from "./servers.js";
import { EMPTY } from "./worlds.js";

async function openByProxy(t, worlds) {
  const server = await startServer(t);
  for (const [id, fields] of Object.entries(worlds)) await server.create(id, fields);
  const proxy = await startProxy(t, server);
  const page = await visit(t, `${proxy.url}/#a`);
  await shows(page, "status", "Paused");
  return { server, proxy, page };
}

test("edits on their way go to the world that they were made in", async (t) => {
  const { server, proxy, page } = await openByProxy(t, { a: EMPTY, b: EMPTY });
  await shows(page, "sessions", "b");
  await pick(page, "Draw");
  proxy.delay(600);
  for (let x = 0; x < 5; x++) await clickCell(page, x, 1);
  await paints(page, 4, 1, ALIVE);
  await page.click('a[href="#b"]');
  await server.holds("a", { population: 5 });
  await shows(page, "status", "Paused");
  await paints(page, 4, 1, DEAD);
  await server.holds("b", { revision: 1 });
});

test("a late answer does not bring back the view that was left", async (t) => {
  const full = { rows: Array(1024).fill("O".repeat(1024)), rule: "B/S8", paused: true };
  const { proxy, page } = await openByProxy(t, { a: full });
  const streamFollows = async (keys) => {
    const followed = page.waitForResponse(/events/);
    for (const key of keys) await page.keyboard.press(key);
    await followed;
  };
  await page.focus("#board");
  await streamFollows(Array(8).fill("+"));
  const release = proxy.hold(/^POST .*step/);
  await press(page, "Step");
  await streamFollows(Array(60).fill("Shift+ArrowRight"));
  await shows(page, "status", "Waiting for the server");
  release();
  await shows(page, "generation", /^1$/);
  await shows(page, "status", "Paused");
  await until("the cells in sight are alive", async () => (await colourAt(page, 3, 3)) === ALIVE);
});

test("quick keys all count, however slow the link", async (t) => {
  const { server, proxy, page } = await openByProxy(t, { a: { ...EMPTY, rate: 1 } });
  const release = proxy.hold(/^(POST|PATCH)/);
  for (const key of "]]]nnnbb") await page.keyboard.press(key);
  await shows(page, "rate", "10/s");
  release();
  await server.holds("a", { rate: 10, generation: 3 });
  await shows(page, "generation", /^1$/);
  for (const key of "   ") await page.keyboard.press(key);
  await server.holds("a", { revision: 10, paused: false });
});

test("a deleted entry of the list leaves no world to take edits", async (t) => {
  const { server, proxy, page } = await openByProxy(t, { a: EMPTY, b: EMPTY });
  await shows(page, "sessions", "b");
  await pick(page, "Draw");
  proxy.hold(/^GET \/sessions\?/);
  await server.call("/sessions/b", undefined, "DELETE");
  await page.click('a[href="#b"]');
  await shows(page, "message", "deleted");
  await clickCell(page, 3, 3);
  await page.keyboard.press("n");
  assert.ok(await button(page, "Step").isDisabled());
  await page.goBack();
  await press(page, "Step");
  await server.holds("a", { revision: 2, generation: 1, population: 0 });
});

test("after Escape in the key dialog, the right key still starts the page", async (t) => {
  const page = await visit(t, (await startServer(t, "--api-key", "sesame")).url);
  await shows(page, "key-reason", "kept until");
  await page.keyboard.press("Escape");
  await shows(page, "status", "Locked");
  await press(page, "Enter the key");
  await giveKey(page, "wrong");
  await shows(page, "key-reason", "refused");
  await giveKey(page, "sesame");
  await generationRises(page);
  await shows(page, "about", "gun");
  assert.ok(await page.locator("#message").isHidden());
});

test("a key that is given for a change also restarts the stream", async (t) => {
  const server = await startServer(t, "--api-key", "sesame");
  const page = await visit(t, server.url);
  await giveKey(page, "sesame");
  await generationRises(page);
  await page.evaluate(() => sessionStorage.clear());
  await server.kill();
  await server.start();
  await page.locator("#key").waitFor();
  await until("the page is locked", async () => {
    await page.keyboard.press("Escape");
    return (await page.textContent("#status")) === "Locked";
  });
  await page.keyboard.press("]");
  await giveKey(page, "sesame");
  await generationRises(page);
  await shows(page, "rate", "30/s");
});

test("a world is shown while the patterns fail, and they are asked for again", async (t) => {
  const proxy = await startProxy(t, await startServer(t));
  proxy.intercept = (line) => /^GET \/(patterns|rules)/.test(line) && 502;
  const page = await visit(t, proxy.url);
  await generationRises(page);
  proxy.intercept = () => null;
  await shows(page, "about", "gun");
});

test("a full server says so, and its worlds can be opened", async (t) => {
  const server = await startServer(t, "--max-sessions", "1");
  await server.create("only", { pattern: "glider" });
  const page = await visit(t, server.url);
  await shows(page, "status", "No world");
  await shows(page, "message", "limit of 1 worlds or");
  await page.getByRole("link", { name: "only" }).click();
  await generationRises(page);
  assert.ok(await page.locator("#message").isHidden());
});

test("a restored backup is shown, though it is older than what was", async (t) => {
  const { server, page } = await openByProxy(t, { a: EMPTY });
  execFileSync("sqlite3", ["life.db", "VACUUM INTO 'copy.db'"], { cwd: server.folder });
  await pick(page, "Draw");
  for (const x of [1, 2]) await clickCell(page, x, 1);
  await shows(page, "population", "2");
  await server.kill();
  for (const name of ["life.db-wal", "life.db-shm"]) rmSync(join(server.folder, name));
  renameSync(join(server.folder, "copy.db"), join(server.folder, "life.db"));
  await server.start();
  await paints(page, 1, 1, DEAD);
  await press(page, "Play");
  await generationRises(page);
});

test("a stream that goes silent is replaced", async (t) => {
  const server = await startServer(t);
  const proxy = await startProxy(t, server);
  const page = await visit(t, `${proxy.url}/healthz`);
  await page.clock.install();
  proxy.hold(/events/);
  await Promise.all([page.waitForRequest(/events/), page.goto(proxy.url)]);
  proxy.intercept = () => null;
  await page.clock.fastForward(16_000);
  await generationRises(page);
});

test("hidden tabs give up their streams", async (t) => {
  const server = await startServer(t);
  await server.create("a", { pattern: "glider" });
  // A headless browser has no hidden tabs.
  const setHidden = (value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  };
  const first = await visit(t, `${server.url}/#a`);
  let page = first;
  for (let tabs = 1; tabs < 7; tabs++) {
    await shows(page, "status", "Live");
    await page.evaluate(setHidden, true);
    page = await first.context().newPage();
    await page.goto(`${server.url}/#a`);
  }
  await press(page, "Pause");
  await shows(page, "status", "Paused");
  await first.evaluate(setHidden, false);
  await shows(first, "status", "Paused");
});

test("a cell whose save fails on the way is sent again", async (t) => {
  const { server, proxy, page } = await openByProxy(t, { a: EMPTY });
  await pick(page, "Draw");
  let saves = 0;
  let isMended = false;
  proxy.intercept = (line) => /cells/.test(line) && ++saves >= 3 && !isMended && 502;
  for (let x = 0; x < 5; x++) await clickCell(page, x, 1);
  await shows(page, "status", "Not saved yet");
  await server.holds("a", { population: 2 });
  await paints(page, 4, 1, ALIVE);
  isMended = true;
  await server.holds("a", { population: 5, revision: 6 });
  await shows(page, "status", "Paused");
});

test("a cell that is refused is told of until the user has dismissed that", async (t) => {
  const { server, proxy, page } = await openByProxy(t, { a: EMPTY, b: EMPTY });
  await pick(page, "Draw");
  let saves = 0;
  proxy.intercept = (line) => /cells/.test(line) && ++saves === 2 && 413;
  for (let x = 0; x < 2; x++) await clickCell(page, x, 5);
  await shows(page, "message", "drawing in “a” is not saved");
  await clickCell(page, 2, 5);
  await server.holds("a", { population: 2 });
  await page.click('a[href="#b"]');
  await shows(page, "name", "b");
  await press(page, "Dismiss");
});

test("a world that is made again under its id is opened", async (t) => {
  const { server, page } = await openByProxy(t, { a: EMPTY });
  await server.call("/sessions/a", undefined, "DELETE");
  await shows(page, "message.error", "deleted");
  await server.create("a", { pattern: "glider", name: "again" });
  await shows(page, "name", "again");
  await generationRises(page);
  assert.ok(await page.locator("#message").isHidden());
});

test("a server that hangs is not called live", async (t) => {
  const server = await startServer(t);
  const page = await visit(t, `${server.url}/healthz`);
  await page.clock.install();
  await page.goto(server.url);
  await generationRises(page);
  server.signal("SIGSTOP");
  // The connection itself is given up only after fifteen seconds, as "Reconnecting".
  await page.clock.runFor(3000);
  await shows(page, "status", "Waiting for the server");
  server.signal("SIGCONT");
  await generationRises(page);
});
