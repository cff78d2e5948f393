// Calls to the public API, and the key that it may ask for.

import { element, setText } from "./dom.js";

/** @typedef {{x: number, y: number, width: number, height: number}} Rect */
/** @typedef {[number, number]} Point */
/**
 * @typedef {object} Summary
 * @property {string} id
 * @property {string | null} name
 * @property {string} rule
 * @property {string} topology
 * @property {number} width
 * @property {number} height
 * @property {number} revision
 * @property {number} rate
 * @property {boolean} paused
 * @property {number | null} period
 */
/** @typedef {Summary & {generation: number, behind: number, population: number, bounds: Rect, packed?: string}} Session */
/** @typedef {{method: string, path: string, body?: object | File}} Call */

const KEY = "life-server-key";

/** The server's own account of a refusal. */
export class Problem extends Error {
  /** @param {{status: number, detail: string}} problem */
  constructor({ status, detail }) {
    super(detail);
    this.status = status;
  }
}

/** A proxy may serve the API under a prefix. @param {string} path @returns {string} */
export function urlOf(path) {
  return new URL(`..${path}`, import.meta.url).href;
}

/** @returns {boolean} */
export function hasKey() {
  return sessionStorage.getItem(KEY) !== null;
}

/**
 * @param {Call} call
 * @param {AbortSignal} [signal]
 * @returns {Promise<Response>} a successful one
 */
export async function send({ method, path, body }, signal) {
  for (;;) {
    const key = sessionStorage.getItem(KEY);
    const response = await fetch(urlOf(path), {
      method,
      signal,
      headers: key === null ? {} : { Authorization: `Bearer ${key}` },
      body: body instanceof File ? body : JSON.stringify(body),
    }).catch(() => {
      throw new Error("The server can't be reached.");
    });
    if (response.ok) return response;
    const { status } = response;
    const problem = new Problem(
      await response.json().catch(() => ({ status, detail: `The server answered ${status}.` })),
    );
    // Another call may have got the key meanwhile.
    const retry = status === 401 && (sessionStorage.getItem(KEY) !== key || (await askForKey(key !== null)));
    if (!retry) throw problem;
  }
}

/** @param {string} path @returns {Promise<any>} */
export async function get(path) {
  return (await send({ method: "GET", path })).json();
}

/** @param {boolean} wasWrong @returns {Promise<boolean>} whether one was given */
function askForKey(wasWrong) {
  const [dialog, input] = [element("key-dialog", HTMLDialogElement), element("key", HTMLInputElement)];
  if (!dialog.open) {
    setText("key-reason", wasWrong ? "That key was refused." : "It is kept until this tab is closed.");
    input.value = dialog.returnValue = "";
    dialog.showModal();
  }
  return new Promise((resolve) => {
    const closed = () => {
      if (dialog.returnValue) sessionStorage.setItem(KEY, input.value);
      resolve(Boolean(dialog.returnValue));
    };
    dialog.addEventListener("close", closed, { once: true });
  });
}
