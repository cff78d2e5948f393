// The start of most tests: a server with a world called `w`, and a page that shows it.

import { giveKey, shows, visit } from "./browser.js";
import { startProxy, startServer } from "./servers.js";

export const EMPTY = { width: 7, height: 7, paused: true };
export const BLINKER = { rows: ["OOO"], ...EMPTY };

/** The fields of a session that has just the cells of these rows. */
export const cells = (...rows) => ({
  points: rows.flatMap((row, y) => [...row].flatMap((cell, x) => (cell === "O" ? [[x, y]] : []))),
});

/** `flags` are the server's, and all other options the browser's. */
export async function open(t, fields, { flags = [], byProxy = false, ...options } = {}) {
  const server = await startServer(t, ...flags);
  await server.create("w", fields);
  const proxy = byProxy ? await startProxy(t, server) : null;
  const page = await visit(t, `${(proxy ?? server).url}/#w`, options);
  if (flags.includes("--api-key")) await giveKey(page, flags.at(-1));
  await shows(page, "status", fields.paused ? "Paused" : "Live");
  return { server, proxy, page };
}

/** A first visit, once the page has all that it asks for. */
export async function arrive(t, ...flags) {
  const server = await startServer(t, ...flags);
  const page = await visit(t, server.url);
  await shows(page, "status", "Live");
  await shows(page, "about", "gun");
  return { server, page };
}
