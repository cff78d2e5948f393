// A session's event stream, reconnected for as long as the session exists. EventSource can't send an API key.

import { Problem, send } from "./api.js";

const RETRY_MS = 1000;
/** Three heartbeats. A connection that is silent for longer is dead, even if it was never closed. */
const SILENCE_MS = 15_000;

/**
 * @typedef {object} Listener
 * @property {(session: import("./api.js").Session) => void} board
 * @property {() => void} interrupted
 * @property {(error: Error) => void} ended
 */

/** @param {string} path @param {Listener} listener @param {AbortSignal} signal */
export async function watch(path, listener, signal) {
  while (!signal.aborted) {
    try {
      for await (const { name, data } of events(path, signal)) {
        if (signal.aborted) return;
        if (name === "board") listener.board(data);
        if (name === "deleted") return listener.ended(new Error("This session has been deleted."));
        if (name === "problem") return listener.ended(new Problem(data));
      }
    } catch (error) {
      if (error instanceof Problem && error.status <= 500 && !signal.aborted) return listener.ended(error);
    }
    if (signal.aborted) return;
    listener.interrupted();
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/**
 * @param {string} path
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<{name: string, data: any}>}
 */
async function* events(path, signal) {
  const response = await send({ method: "GET", path }, signal);
  const reader = /** @type {ReadableStream} */ (response.body).pipeThrough(new TextDecoderStream()).getReader();
  let pending = "";
  for (;;) {
    const watchdog = setTimeout(() => reader.cancel(), SILENCE_MS);
    const { done, value } = await reader.read().finally(() => clearTimeout(watchdog));
    if (done) return;
    const blocks = (pending + value).split("\n\n");
    pending = blocks.pop() ?? "";
    for (const block of blocks) {
      const lines = block.split("\n");
      /** @param {string} prefix */
      const field = (prefix) => lines.find((line) => line.startsWith(prefix))?.slice(prefix.length);
      yield { name: field("event: ") ?? "", data: JSON.parse(field("data: ") ?? "null") };
    }
  }
}
