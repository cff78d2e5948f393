// What the Share dialog gives, and whether that works for whoever gets it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { clickCell, clipboard, press, screenshot, shows, until, visit } from "./browser.js";
import { startProxy } from "./servers.js";
import { BLINKER, EMPTY, open } from "./worlds.js";

const WITH_KEY = { flags: ["--api-key", "sesame"] };

async function shared(page, id) {
  await press(page, "Share");
  await until(`there is a ${id}`, () => page.inputValue(`#${id}`));
  return page.inputValue(`#${id}`);
}

test("a link lets a guest draw, and do no more", async (t) => {
  const { server, page } = await open(t, EMPTY, WITH_KEY);
  const guest = await visit(t, await shared(page, "draw-link"));
  await shows(guest, "role", "You may watch and draw");
  await shows(guest, "status", "Paused");
  await clickCell(guest, 1, 2);
  await server.holds("w", { points: [[1, 2]] });
  await screenshot(guest, "drawing-guest");

  await guest.keyboard.press(" ");
  await guest.keyboard.press("e");
  await clickCell(guest, 1, 2);
  await server.holds("w", { revision: 3, paused: true, population: 0 });
  assert.ok(await guest.locator("#message").isHidden());
});

test("the <iframe> shows the world on another site", async (t) => {
  const { server, page } = await open(t, { ...BLINKER, paused: false }, WITH_KEY);
  const blog = await visit(t, `${(await startProxy(t, server)).url}/healthz`);
  await blog.setContent(await shared(page, "iframe"));
  await blog.frameLocator("iframe").locator("#generation").filter({ hasText: /\d/ }).waitFor();
});

test("a GIF is of what is in sight, also for a guest", async (t) => {
  const { server, page } = await open(t, { ...BLINKER, rate: 5 }, WITH_KEY);
  const guest = await visit(t, await shared(page, "link"));
  await shared(guest, "link");
  const [download] = await Promise.all([
    guest.waitForEvent("download"),
    press(guest, "Download GIF"),
  ]);
  assert.equal(download.suggestedFilename(), "w.gif");

  const expected = await server.fetch(`${server.url}/step?start=0&generations=119&fps=5`, {
    method: "POST",
    headers: { Authorization: "Bearer sesame", Accept: "image/gif" },
    body: JSON.stringify({ rows: ["OOO"], width: 7, height: 7 }),
  });
  assert.ok(readFileSync(await download.path()).equals(Buffer.from(await expected.arrayBuffer())));
});

test("Share says how long the world lasts, and can keep it for good", async (t) => {
  const { server, page } = await open(t, BLINKER, WITH_KEY);
  await shared(page, "link");
  assert.doesNotMatch(await page.textContent("#valid-for"), /year|30 days/);
  await shows(page, "shared-lifetime", "deleted once nobody has watched it for 7 days");
  await page.getByLabel("Keep it for good").check();
  await server.holds("w", { ttl_seconds: 0 });
  await shows(page, "shared-lifetime", "kept for good");
});

test("Share fills in when an outage ends", async (t) => {
  const { server, page } = await open(t, BLINKER, WITH_KEY);
  await server.kill();
  await press(page, "Share");
  await shows(page, "message", "could not be reached");
  await server.start();
  await until("there is a link", () => page.inputValue("#link"));
  assert.ok(await page.locator("#message").isHidden());
});

test("the curl command copies a world on the plane to the plane", async (t) => {
  const { page } = await open(t, { pattern: "acorn", x: -9, topology: "plane", paused: true });
  await press(page, "Share");
  await page.getByText("With curl").click();
  await press(page, "Copy as curl");
  await page.locator("#copy-curl.done").waitFor();
  const answers = execFileSync("sh", { input: await clipboard(page), stdio: "pipe" });
  const [copy, original] = String(answers).trim().split("\n").map(JSON.parse);
  assert.deepEqual([copy.topology, copy.bounds], ["plane", original.bounds]);
});
