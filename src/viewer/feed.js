// What the server says of one session. Only its stream sets `now`, so no answer can come out of
// order.

import { latestOnly, persist } from "./api.js";
import { sessions } from "./stream.js";

const MOST_FPS = 30;
const CELLS_A_SECOND = 2 ** 25;

export class Feed {
  /** @type {import("./api.js").Session | null} */
  now = null;
  /**
   * Why there is no stream.
   * @type {unknown}
   */
  trouble = null;
  /**
   * The cells that are asked for: none until the world's size is known.
   * @type {import("./api.js").Rect | null}
   */
  window = null;
  #newStream = latestOnly();

  /**
   * @param {string} path
   * @param {() => void} changed
   */
  constructor(path, changed) {
    this.path = path;
    this.changed = changed;
  }

  /** @returns {import("./api.js").Query} */
  get presentation() {
    if (!this.window) return { format: "none" };
    const { x, y, width, height } = this.window;
    return { format: "packed", window: [x, y, width, height].join() };
  }

  /** Streams in place of any earlier stream, and reconnects for as long as the session exists. */
  async start() {
    const signal = this.#newStream();
    const cells = this.window ? this.window.width * this.window.height : 1;
    const fps = Math.min(MOST_FPS, Math.ceil(CELLS_A_SECOND / cells));
    const call = {
      method: "GET",
      path: `${this.path}/events`,
      query: { ...this.presentation, fps },
    };

    /** @param {unknown} trouble */
    const report = (trouble) => {
      this.trouble = trouble;
      this.changed();
    };
    const listen = async () => {
      for await (const session of sessions(call, signal)) {
        this.now = session;
        report(null);
      }
    };

    try {
      await persist(listen, { signal, failed: report });
    } catch (error) {
      if (!signal.aborted) report(error);
    }
  }

  stop() {
    this.#newStream();
  }
}
