// Calls to the public API. A call is a plain value, so that it can be sent, retried or shown as
// curl.

import { credentials, guestToken, keyIsGiven, renew } from "./credentials.js";
import { sleep } from "./dom.js";
import { noteWorld } from "./my-worlds.js";

/** @typedef {{width: number, height: number}} Size */
/** @typedef {Size & {x: number, y: number}} Rect */
/** @typedef {[number, number]} Point */
/** @typedef {[x: number, y: number, state: number]} Cell */
/** @typedef {{window: Rect, reduce: number}} Viewport */
/**
 * @typedef {object} Summary
 * @property {string} id
 * @property {string | null} name
 * @property {string} rule
 * @property {number} [states] if there are more than two
 * @property {string} topology
 * @property {string} [grid]
 * @property {number} width
 * @property {number} height
 * @property {number} revision
 * @property {number} rate
 * @property {boolean} paused
 * @property {boolean} [stalled]
 * @property {number | null} period
 * @property {number} oldest_generation
 * @property {object | false} reseed
 * @property {number} ttl_seconds
 * @property {string} created_at
 */
/**
 * @typedef {object} Contents
 * @property {number} generation
 * @property {number} behind
 * @property {number | null} population
 * @property {string} [population_exact]
 * @property {Rect} bounds
 * @property {string[]} [colors]
 * @property {string} [packed]
 * @property {Cell[]} [changes]
 */
/** @typedef {Summary & Contents} Session */
/** @typedef {Record<string, string | number | boolean | null | undefined>} Query */
/**
 * @typedef {object} Call
 * @property {string} method
 * @property {string} path
 * @property {Query} [query]
 * @property {object | Blob | FormData} [body]
 * @property {boolean} [isOptional] if so, the user is not asked for a key to make it work
 */

const RETRY_MS = 1000;

/** The server's own account of a refusal. */
export class Problem extends Error {
  /** @param {{status: number, code?: string, detail: string}} problem */
  constructor({ status, code, detail }) {
    super(detail);
    this.status = status;
    this.code = code;
  }
}

export class Unreachable extends Error {
  message = "The server could not be reached.";
}

/**
 * @param {unknown} error
 * @param {number} status
 * @returns {boolean}
 */
export function hasStatus(error, status) {
  return error instanceof Problem && error.status === status;
}

/**
 * A proxy may serve the API under a prefix.
 * @param {string} path
 * @param {Query} [query]
 * @returns {string}
 */
export function urlOf(path, query = {}) {
  const url = new URL(`..${path}`, import.meta.url);
  for (const [name, value] of Object.entries(query)) {
    if ((value ?? "") !== "") url.searchParams.set(name, String(value));
  }
  return url.href;
}

/**
 * The id of the world that a call reads, changes or copies.
 * @param {Call} call
 * @returns {string | undefined}
 */
export function subjectOf({ path, query, body }) {
  const from = body && "from" in body ? body.from : query?.from;
  return from ? String(from) : /^\/sessions\/([^/]+)/.exec(path)?.[1];
}

/**
 * @param {Call} call
 * @param {AbortSignal} [signal]
 * @returns {Promise<Response>} a successful one
 */
export async function send(call, signal) {
  const { method, path, query, body, isOptional } = call;
  for (;;) {
    const sent = credentials(subjectOf(call));
    const response = await fetch(urlOf(path, query), {
      method,
      signal,
      // Browsers make requests for one URL wait for each other, in case the first fills the cache.
      cache: "no-store",
      headers: sent.secret === null ? {} : { Authorization: `Bearer ${sent.secret}` },
      body: body instanceof Blob || body instanceof FormData ? body : JSON.stringify(body),
    }).catch(lost);
    if (response.ok) return response;

    const problem = await problemOf(response);

    const hasNewKey = problem.status === 401 && !isOptional && (await renew(sent));
    if (!hasNewKey) throw problem;
  }
}

/**
 * @param {Call} call
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>} the answer's JSON
 */
export async function ask(call, signal) {
  return (await send(call, signal)).json().catch(lost);
}

/**
 * @param {Call} call
 * @returns {Promise<Blob>} the answer as it is
 */
export async function download(call) {
  return (await send(call)).blob().catch(lost);
}

/** @typedef {Summary & {warnings?: string[]}} Created */

/**
 * Makes a session. If it comes with its owner's token, that is kept.
 * @param {Pick<Call, "query" | "body">} fields
 * @param {AbortSignal} [signal]
 * @returns {Promise<Created>}
 */
export async function create({ query, body }, signal) {
  const call = { method: "POST", path: "/sessions", query: { ...query, format: "none" }, body };
  const session = await ask(call, signal);
  noteWorld(session);
  return session;
}

/**
 * Rethrows a failure of the network as `Unreachable`.
 * @param {Error} error
 * @returns {never}
 */
export function lost(error) {
  throw error.name === "AbortError" ? error : new Unreachable();
}

/**
 * @param {Response} response
 * @returns {Promise<Problem>}
 */
async function problemOf(response) {
  const { status } = response;
  const { code, detail } = (await response.json().catch(() => null)) ?? {};
  // With no problem document, it is a proxy that speaks.
  if (!detail && status >= 502) throw new Unreachable();
  return new Problem({ status, code, detail: detail ?? `the server answered ${status}` });
}

/**
 * Whether waiting, or a key, may mend it.
 * @param {unknown} error
 * @returns {boolean}
 */
export function mayPass(error) {
  if (hasStatus(error, 401)) return !guestToken;
  if (error instanceof Problem) return error.status === 429 || error.status >= 500;
  return error instanceof Unreachable;
}

/**
 * Tries until it works, is aborted, or is refused for good.
 * @template T
 * @param {() => Promise<T>} action
 * @param {{signal?: AbortSignal, failed?: (error: unknown) => void}} [options]
 * @returns {Promise<T>}
 */
export async function persist(action, { signal, failed } = {}) {
  for (;;) {
    signal?.throwIfAborted();
    try {
      return await action();
    } catch (error) {
      signal?.throwIfAborted();
      if (!mayPass(error)) throw error;
      failed?.(error);
      if (hasStatus(error, 401)) await keyIsGiven();
      else await sleep(RETRY_MS);
    }
  }
}

/**
 * Each call aborts the signal before, so a late answer can't overtake a newer one.
 * @returns {() => AbortSignal}
 */
export function latestOnly() {
  let latest = new AbortController();
  return () => {
    latest.abort();
    latest = new AbortController();
    return latest.signal;
  };
}
