// A server and a browser for the tests. Set LIFE_SERVER or CHROMIUM if they are not in the usual places, and
// SCREENSHOTS to a folder to keep pictures of the page.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer, request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

const BINARY = process.env.LIFE_SERVER ?? fileURLToPath(new URL("../../target/debug/life-server", import.meta.url));

export function launchBrowser() {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

export async function startServer(t, ...flags) {
  const folder = mkdtempSync(join(tmpdir(), "life-"));
  let child;
  const server = {
    url: "http://127.0.0.1:0",
    async start() {
      child = spawn(BINARY, ["--listen", new URL(server.url).host, ...flags], { cwd: folder });
      const [greeting] = await once(createInterface(child.stdout), "line");
      server.url = greeting.match(/http:\S+/)[0];
    },
    async kill() {
      if (child.kill("SIGKILL")) await once(child, "exit");
    },
    async call(path, body, method = body ? "POST" : "GET") {
      const response = await fetch(server.url + path, { method, body: JSON.stringify(body) });
      assert.ok(response.ok, `${path}: ${response.status}`);
      return response.status === 204 ? null : response.json();
    },
  };
  await server.start();
  t.after(async () => {
    await server.kill();
    rmSync(folder, { recursive: true });
  });
  return server;
}

/** Serves `server` under `prefix`, and lists the requests that are outside it. */
export async function startProxy(t, server, prefix) {
  const strays = [];
  const proxy = createServer((incoming, outgoing) => {
    const { url, method, headers } = incoming;
    if (!url.startsWith(`${prefix}/`)) return strays.push(url) && outgoing.writeHead(404).end();
    const passed = request(server.url + url.slice(prefix.length), { method, headers }, (answer) => {
      answer.on("error", () => outgoing.destroy()).pipe(outgoing.writeHead(answer.statusCode, answer.headers));
    });
    incoming.pipe(passed.on("error", () => outgoing.destroy()));
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  t.after(() => proxy.close().closeAllConnections());
  return { url: `http://127.0.0.1:${proxy.address().port}`, strays };
}

/** Opens a page. The test fails if a script throws, the security policy is broken, or another host is asked. */
export async function visit(t, browser, url, options = {}) {
  const permissions = ["clipboard-read", "clipboard-write"];
  const context = await browser.newContext({
    viewport: { width: 1280, height: 800 },
    locale: "en-US",
    permissions,
    ...options,
  });
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => /Security Policy|Trusted/.test(message.text()) && faults.push(message.text()));
  page.on("request", (request) => /^https?:\/\/(?!127\.0\.0\.1:)/.test(request.url()) && faults.push(request.url()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return page;
}

export async function screenshot(page, name) {
  if (process.env.SCREENSHOTS)
    await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`), fullPage: true });
}

export async function until(what, holds) {
  for (let attempt = 0; attempt < 600; attempt++) {
    if (await holds()) return;
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  assert.fail(`never happened: ${what}`);
}
