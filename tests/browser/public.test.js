// A public server as its visitors use it, and a world in another site's page.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  generationRises,
  giveKey,
  openedId,
  openPanel,
  press,
  screenshot,
  shows,
  until,
  visit,
} from "./browser.js";
import { startProxy, startServer } from "./servers.js";

const PUBLIC = ["--public", "--api-key", "sesame", "--trusted-proxy", "127.0.0.1"];

const listed = (page) => page.locator("#sessions bdi").allTextContents();

test("a visitor makes worlds, comes back to them and shares one", async (t) => {
  const server = await startServer(t, ...PUBLIC);
  await server.create("operators", { pattern: "glider" });
  const page = await visit(t, server.url);
  await generationRises(page);
  await press(page, "Start");
  await shows(page, "name", "gosper-glider-gun");
  await openPanel(page);
  await press(page, "Fork");
  await shows(page, "name", "(fork)");

  await page.goto(server.url);
  await shows(page, "name", "(fork)");
  await shows(page, "whose-worlds", "My worlds");
  assert.equal((await listed(page)).length, 3);
  await press(page, "Pause");
  await server.holds(await openedId(page), { paused: true });
  await screenshot(page, "visitor");

  await press(page, "Share");
  await until("there is a link", () => page.locator("#link").inputValue());
  assert.ok(await page.getByLabel("Keep it for good").isHidden());
  const guest = await visit(t, await page.locator("#link").inputValue());
  await shows(guest, "status", "Paused");

  const stranger = await visit(t, `${server.url}/#${await openedId(page)}`);
  await stranger.locator("#key-dialog").waitFor();
});

test("a visitor's deleted world leaves the list, and the key shows everyone's", async (t) => {
  const server = await startServer(t, ...PUBLIC);
  await server.create("operators", { pattern: "glider" });
  const page = await visit(t, server.url);
  await generationRises(page);
  await press(page, "Start");
  await until("both are listed", async () => (await listed(page)).length === 2);

  page.on("dialog", (dialog) => dialog.accept());
  await openPanel(page);
  await press(page, "Delete");
  await until("one is left", async () => (await listed(page)).length === 1);

  await press(page, "See all, with the API key");
  await giveKey(page, "sesame");
  await shows(page, "sessions", "operators");
});

test("another site frames a world, whose pause only stops looking", async (t) => {
  const server = await startServer(t, ...PUBLIC);
  await server.create("wall", { pattern: "gosper-glider-gun", width: 60, height: 30, rate: 30 });
  const { token } = await server.call("/sessions/wall/tokens", {});
  const blog = await startProxy(t, { url: `http://${server.address}` });
  const page = await visit(t, `${blog.url}/healthz`);
  const address = `${server.url}/embed#wall?token=${token}&colors=fff,rgb(0,0,128)`;
  await page.setContent(`<iframe src="${address}" width="480" height="300"></iframe>`);

  const frame = page.frameLocator("iframe");
  const generation = async () => Number(await frame.locator("#generation").textContent());
  await until("it moves", async () => (await generation()) > 40);
  const liveColours = await frame.locator("canvas").evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, 60, 30);
    return [...new Set(new Uint32Array(data.buffer))].sort();
  });
  assert.deepEqual(liveColours, [0, 0xff800000]);
  await screenshot(page, "embed");

  await frame.getByRole("button", { name: "Pause" }).click();
  const paused = await generation();
  await until("it goes on", async () => (await server.read("wall")).generation > paused + 10);
  assert.equal(await generation(), paused);
  assert.equal((await server.read("wall")).revision, 1);

  await frame.getByRole("button", { name: "Play" }).click();
  await until("it moves again", async () => (await generation()) > paused + 10);
  await server.call("/sessions/wall", undefined, "DELETE");
  await frame.getByText("has been deleted").waitFor();
});

test("a framed world on the plane is followed as it grows", async (t) => {
  const server = await startServer(t);
  await server.create("gun", { pattern: "gosper-glider-gun", topology: "plane", paused: true });
  const page = await visit(t, `${server.url}/embed#gun`);
  const liveCells = () =>
    page.locator("canvas").evaluate((canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return new Uint32Array(data.buffer).filter(Boolean).length;
    });
  await until("it shows the gun", async () => (await liveCells()) === 36);

  await server.call("/sessions/gun/step", { generations: 900 });
  await until("it shows thirty gliders too", async () => (await liveCells()) === 36 + 30 * 5);
});

const skip = process.env.PROXY !== "caddy";
test("with HTTP/2, a page has more than six streams", { skip }, async (t) => {
  const server = await startServer(t, ...PUBLIC);
  const { url } = server;
  await server.create("wall", { pattern: "glider" });
  const { token } = await server.call("/sessions/wall/tokens", {});

  const page = await visit(t, `${url}/healthz`);
  await page.setContent(`<iframe src="${url}/embed#wall?token=${token}"></iframe>`.repeat(9));
  for (const frame of page.mainFrame().childFrames()) {
    await frame.locator("#generation").filter({ hasText: /\d/ }).waitFor();
  }
  assert.equal(page.mainFrame().childFrames().length, 9);
});
