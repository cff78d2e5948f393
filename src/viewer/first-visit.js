// Which world a bare address shows: the one last watched in this browser, or else a new soup.
// Nobody asked for that one, so it lasts only an hour unless it is changed or shared.

import { ask, create, hasStatus } from "./api.js";
import { forgetWorld } from "./my-worlds.js";
import { RATE, soup } from "./sources.js";

const LAST_WATCHED = "life-server-session";
const UNTOUCHED = "life-server-untouched";
const HOUR = 3600;
export const WEEK = 7 * 24 * HOUR;

/** @param {string} id */
export function remember(id) {
  localStorage.setItem(LAST_WATCHED, id);
}

/**
 * @param {AbortSignal} signal
 * @returns {Promise<string>} an id
 */
export async function firstWorld(signal) {
  const last = localStorage.getItem(LAST_WATCHED);
  const query = { format: "none" };
  try {
    if (last) return (await ask({ method: "GET", path: `/sessions/${last}`, query }, signal)).id;
  } catch (error) {
    if (!hasStatus(error, 404)) throw error;
    if (last) forgetWorld(last);
  }
  const body = { ...soup(), rate: RATE, ttl_seconds: HOUR };
  const { id } = await create({ body }, signal);
  localStorage.setItem(`${UNTOUCHED}-${id}`, "");
  if (last) localStorage.removeItem(`${UNTOUCHED}-${last}`);
  return id;
}

/**
 * Gives a first visit's soup the usual life of a world.
 * @param {string} id
 */
export async function keepForAWeek(id) {
  if (localStorage.getItem(`${UNTOUCHED}-${id}`) === null) return;
  await ask({
    method: "PATCH",
    path: `/sessions/${id}`,
    query: { format: "none" },
    body: { ttl_seconds: WEEK },
  });
  localStorage.removeItem(`${UNTOUCHED}-${id}`);
}
