// Servers and proxies for the tests. Set LIFE_SERVER if the binary is not in the usual place, and PROXY to
// haproxy or caddy to put that proxy of deploy/ in front of each server.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

import { until } from "./browser.js";

const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const BINARY = process.env.LIFE_SERVER ?? inProject("target/debug/life-server");

async function kill(child) {
  if (child.kill("SIGKILL")) await once(child, "exit");
}

export async function startServer(t, ...flags) {
  const folder = mkdtempSync(join(tmpdir(), "life-"));
  const key = flags.includes("--api-key") && flags[flags.indexOf("--api-key") + 1];
  let [child, address] = [null, "127.0.0.1:0"];
  const server = {
    folder,
    async start() {
      child = spawn(BINARY, ["--listen", address, ...flags], { cwd: folder });
      for await (const line of createInterface(child.stdout)) {
        const greeting = line.match(/http:\/\/([\d.:]+)/);
        if (greeting) return (address = greeting[1]);
      }
      assert.fail("the server has stopped");
    },
    kill: () => kill(child),
    signal: (name) => child.kill(name),
    /** Goes round the proxy, since Node does not know Caddy's authority. */
    fetch(url, options) {
      assert.ok(url.startsWith(server.url), url);
      return fetch(url.replace(server.url, `http://${address}`), options);
    },
    async call(path, body, method = body ? "POST" : "GET") {
      const headers = key ? { Authorization: `Bearer ${key}` } : {};
      const response = await fetch(`http://${address}${path}`, {
        method,
        headers,
        body: JSON.stringify(body),
      });
      assert.ok(response.ok, `${path}: ${response.status}`);
      return response.status === 204 ? null : response.json();
    },
    create: (id, fields) => server.call("/sessions?format=none", { id, ...fields }),
    read: (id) => server.call(`/sessions/${id}?format=points`),
    list: async () => (await server.call("/sessions?order=newest")).sessions,
    /** Waits until the session has these fields. */
    async holds(id, fields) {
      const wanted = JSON.stringify(fields);
      let found;
      const matches = async () =>
        (found = JSON.stringify(await server.read(id), Object.keys(fields))) === wanted;
      await until(() => `${id} has ${wanted}, and not ${found}`, matches);
    },
  };
  await server.start();
  server.address = address;
  const startInFront = { haproxy: startHaproxy, caddy: startCaddy }[process.env.PROXY];
  server.url = startInFront ? await startInFront(t, address, folder) : `http://${address}`;
  if (startInFront === startCaddy)
    server.authority = join(folder, ".local/share/caddy/pki/authorities/local/root.crt");
  t.after(async () => {
    await server.kill();
    rmSync(folder, { recursive: true });
  });
  return server;
}

async function freeAddress() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const address = `127.0.0.1:${probe.address().port}`;
  await once(probe.close(), "close");
  return address;
}

/** With a certificate from an authority of its own, which it keeps in `folder` and installs nowhere. */
async function startCaddy(t, upstream, folder) {
  const address = await freeAddress();
  const local = ["admin off", "local_certs", "skip_install_trust", "auto_https disable_redirects"];
  const config = readFileSync(inProject("deploy/Caddyfile"), "utf8")
    .replace("\n{\n", `\n{\n${local.join("\n")}\ndefault_bind 127.0.0.1\n`)
    .replace("127.0.0.1:8080", upstream);
  writeFileSync(join(folder, "Caddyfile"), config);

  const env = { LIFE_DOMAIN: address, HOME: folder, PATH: process.env.PATH };
  const caddy = spawn("caddy", ["run"], { cwd: folder, env });
  t.after(() => kill(caddy));
  let log = "";
  caddy.stderr.on("data", (text) => (log += text));
  await until(
    () => `Caddy has a certificate: ${log}`,
    () => log.includes("certificate obtained successfully"),
  );
  return `https://${address}`;
}

async function startHaproxy(t, upstream, folder) {
  const address = await freeAddress();

  const config = readFileSync(inProject("deploy/haproxy.cfg"), "utf8")
    .replace("bind :8080", `bind ${address}`)
    .replaceAll("life-8080", `life-${address.split(":")[1]}`)
    .replaceAll(/replica-\d:8080/g, upstream);
  writeFileSync(join(folder, "haproxy.cfg"), config);
  const haproxy = spawn("/usr/sbin/haproxy", ["-q", "-f", join(folder, "haproxy.cfg")]);
  t.after(() => kill(haproxy));
  await until("HAProxy listens", () => fetch(`http://${address}/healthz`).catch(() => false));
  return `http://${address}`;
}

/**
 * Serves `server` under `prefix`, and lists the requests that are outside it. Each request first goes to `intercept`,
 * which may make it wait, or give a status to answer with. With `passesFor`, an answer goes silent after so many ms.
 */
export async function startProxy(t, server, prefix = "") {
  const proxy = { strays: [], intercept: () => null };
  const listener = createServer(async (incoming, outgoing) => {
    const { url, method, headers } = incoming;
    if (!url.startsWith(`${prefix}/`))
      return proxy.strays.push(url) && outgoing.writeHead(404).end();
    const status = await proxy.intercept(`${method} ${url}`);
    if (status) return outgoing.writeHead(status).end();
    const passed = request(server.url + url.slice(prefix.length), { method, headers }, (answer) => {
      answer
        .on("error", () => outgoing.destroy())
        .pipe(outgoing.writeHead(answer.statusCode, answer.headers));
      if (proxy.passesFor) setTimeout(() => answer.unpipe(), proxy.passesFor);
    });
    outgoing.on("close", () => passed.destroy());
    incoming.pipe(passed.on("error", () => outgoing.destroy()));
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  t.after(() => listener.close().closeAllConnections());

  proxy.url = `http://127.0.0.1:${listener.address().port}`;
  proxy.delay = (ms) => (proxy.intercept = () => sleep(ms));
  /** Holds back the requests that match until the function that it returns is called. */
  proxy.hold = (pattern) => {
    let release;
    const released = new Promise((resolve) => (release = resolve));
    proxy.intercept = (line) => pattern.test(line) && released;
    return () => release(null);
  };
  return proxy;
}
