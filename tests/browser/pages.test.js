// What is shown in a browser besides the viewer.

import assert from "node:assert/strict";
import { test } from "node:test";

import { screenshot, until, visit } from "./browser.js";
import { startProxy, startServer } from "./servers.js";

test("the API browser works offline, and its first example runs", async (t) => {
  const page = await visit(t, `${(await startServer(t)).url}/docs`);
  await page.getByText("Step a board", { exact: true }).click();
  await page.getByRole("button", { name: "Execute" }).click();
  await page.locator(".live-responses-table").filter({ hasText: '"population": 5' }).waitFor();
  await screenshot(page, "docs");
});

test("the browser example draws a session from another origin", async (t) => {
  const server = await startServer(t, "--cors-origin", "*");
  const example = new URL("../../examples/browser.html", import.meta.url);
  const page = await visit(t, `${example}?server=${server.url}`);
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
  const page = await visit(t, `${proxy.url}/life/`);
  await page.getByText("Live", { exact: true }).waitFor();
  await page.getByRole("link", { name: "API" }).click();
  await page.getByText("Step a board", { exact: true }).click();
  await page.getByRole("button", { name: "Execute" }).click();
  await page.locator(".live-responses-table").filter({ hasText: '"population": 5' }).waitFor();
  assert.deepEqual(proxy.strays, []);
});

test("a bare <img> shows a session moving, and a paused one too, with only a token", async (t) => {
  const server = await startServer(t, "--api-key", "sesame");
  const post = async (path) =>
    (
      await fetch(server.url + path, {
        method: "POST",
        headers: { Authorization: "Bearer sesame" },
      })
    ).json();
  await post("/sessions?id=wall&pattern=glider&width=8&height=8&paused");
  const { token } = await post("/sessions/wall/tokens");
  const page = await visit(t, `${server.url}/healthz`);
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

test("the <img> of a small paused world shows at once on another origin", async (t) => {
  const server = await startServer(t);
  await server.create("small", { pattern: "block", width: 4, height: 4, paused: true });
  const blog = await startProxy(t, server);
  const page = await visit(t, `${blog.url}/healthz`);
  // Without the stream's later pictures, which come every five seconds.
  const host = await startProxy(t, server);
  host.passesFor = 1000;
  const picture = `<img src="${host.url}/sessions/small/live.png?scale=1">`;
  await page.setContent(picture, { waitUntil: "commit" });
  await until("it is shown", () => page.evaluate(() => document.images[0].naturalWidth === 4));
});
