// The worlds that this browser has made as a visitor of a public server. Nothing but its owner's
// token opens one, so each is kept here with that.

/** @typedef {import("./api.js").Summary} Summary */
/** @typedef {{token: string, summary: Summary}} Owned */

const PREFIX = "life-server-world-";

/**
 * @param {string} id
 * @returns {Owned | null}
 */
function read(id) {
  return JSON.parse(localStorage.getItem(PREFIX + id) ?? "null");
}

/**
 * Keeps a new world if it came with a token, and what has changed about an old one.
 * @param {Summary & {token?: string}} session
 */
export function noteWorld({ id, name, width, height, created_at, token = read(id)?.token }) {
  if (!token) return;
  const summary = { id, name, width, height, created_at };
  localStorage.setItem(PREFIX + id, JSON.stringify({ token, summary }));
}

/** @param {string} id */
export function forgetWorld(id) {
  localStorage.removeItem(PREFIX + id);
}

/**
 * @param {string} id
 * @returns {string | null}
 */
export function ownersToken(id) {
  return read(id)?.token ?? null;
}

/** @returns {Summary[]} the newest first */
export function myWorlds() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  const worlds = keys.flatMap((key) => read(key.slice(PREFIX.length))?.summary ?? []);
  return worlds.sort((a, b) => b.id.localeCompare(a.id));
}
