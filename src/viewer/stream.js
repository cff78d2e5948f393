// One connection to a session's events. EventSource can't send an API key.

import { lost, Problem, send, Unreachable } from "./api.js";

/** How often the server says something on a stream that has no news. */
export const HEARTBEAT_MS = 5000;
/** A connection that is silent for longer is dead, even if it was never closed. */
const SILENCE_MS = 3 * HEARTBEAT_MS;

/**
 * It yields null for a heartbeat, and ends only by throwing.
 * @param {import("./api.js").Call} call
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<import("./api.js").Session | null>}
 */
export async function* sessions(call, signal) {
  for await (const block of blocks(call, signal)) {
    signal.throwIfAborted();
    const [, name, data] = /^event: (\w+)\n(?:id: .*\n)?data: ([^]*)/.exec(block) ?? [];
    if (name === undefined) yield null;
    if (name === "board") yield JSON.parse(data);
    if (name === "problem") throw new Problem(JSON.parse(data));
    if (name === "deleted")
      throw new Problem({ status: 404, detail: "the session has been deleted" });
  }
  throw new Unreachable();
}

/**
 * The stream's text, cut at its blank lines.
 * @param {import("./api.js").Call} call
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<string>}
 */
async function* blocks(call, signal) {
  const silence = new AbortController();
  /**
   * @template T
   * @param {Promise<T>} news
   * @returns {Promise<T>}
   */
  const inTime = (news) => {
    const watchdog = setTimeout(() => silence.abort(new Unreachable()), SILENCE_MS);
    return news.finally(() => clearTimeout(watchdog));
  };
  const response = await inTime(send(call, AbortSignal.any([signal, silence.signal])));
  const body = /** @type {ReadableStream} */ (response.body);
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (;;) {
    const { done, value } = await inTime(reader.read()).catch((error) =>
      lost(silence.signal.reason ?? error),
    );
    if (done) return;
    const whole = (unfinished + value).split("\n\n");
    unfinished = whole.pop() ?? "";
    yield* whole;
  }
}
