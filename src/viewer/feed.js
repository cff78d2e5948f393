// What the server says of one session. Only its stream sets `now`, so no answer can come out of
// order.

import { latestOnly, persist } from "./api.js";
import { frameOf } from "./frame.js";
import { queryOf } from "./geometry.js";
import { HEARTBEAT_MS, sessions } from "./stream.js";
import { bitsIn } from "./viewport.js";

/** @typedef {import("./api.js").Session & {frame?: import("./frame.js").Frame}} Shown */

const MOST_FPS = 30;
const BITS_A_SECOND = 2 ** 25;
/** How late news may be before the page says that it is waiting. */
const GRACE_MS = 2000;

export class Feed {
  /** @type {Shown | null} */
  now = null;
  /**
   * Why there is no stream.
   * @type {unknown}
   */
  trouble = null;
  /** Whether the stream is open, and overdue. */
  isLate = false;
  /**
   * The cells that are asked for: none until the world's size is known.
   * @type {import("./api.js").Viewport | null}
   */
  viewport = null;
  #newStream = latestOnly();
  #watchdog = 0;

  /**
   * @param {string} path
   * @param {() => void} changed
   */
  constructor(path, changed) {
    this.path = path;
    this.changed = changed;
  }

  /** Streams in place of any earlier stream, and reconnects for as long as the session exists. */
  async start() {
    const signal = this.#newStream();
    const { viewport } = this;
    // The server sends the whole board whenever that is shorter than its changes.
    const cells = viewport ? { format: "changes", ...queryOf(viewport) } : { format: "none" };
    const fps = this.#framesASecond();
    const call = { method: "GET", path: `${this.path}/events`, query: { ...cells, fps } };

    /** @param {unknown} trouble */
    const report = (trouble) => {
      this.trouble = trouble;
      this.changed();
    };
    const listen = async () => {
      let frame;
      for await (const session of sessions(call, signal)) {
        if (session) {
          frame = frameOf(session, viewport?.reduce ?? 1, frame);
          this.now = { ...session, frame };
        }
        // A heartbeat is no substitute for a board that is due.
        const gap = this.#msBetweenBoards(fps);
        if (session || gap > HEARTBEAT_MS) this.#expectNewsIn(Math.min(gap, HEARTBEAT_MS));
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
    clearTimeout(this.#watchdog);
  }

  /** @returns {number} */
  #framesASecond() {
    if (!this.viewport) return MOST_FPS;
    const bits = bitsIn(this.viewport, this.now?.states);
    return Math.min(MOST_FPS, Math.ceil(BITS_A_SECOND / bits));
  }

  /**
   * @param {number} fps
   * @returns {number}
   */
  #msBetweenBoards(fps) {
    const { now } = this;
    return !now || now.paused || now.stalled ? Infinity : 1000 / Math.min(now.rate, fps);
  }

  /** @param {number} ms */
  #expectNewsIn(ms) {
    this.isLate = false;
    clearTimeout(this.#watchdog);
    this.#watchdog = setTimeout(() => {
      this.isLate = true;
      this.changed();
    }, ms + GRACE_MS);
  }
}
