// Looking back at an earlier generation of a world, which changes nothing on the server.

import { ask, latestOnly } from "./api.js";
import { frameOf } from "./frame.js";
import { queryOf } from "./geometry.js";

/** @typedef {import("./feed.js").Shown} Shown */
/** @typedef {Partial<Shown> & {generation: number}} Earlier */

export class Past {
  /**
   * The generation that the user has chosen.
   * @type {number | null}
   */
  wanted = null;
  /**
   * What differs from the present in the one that has come, which may be an earlier choice.
   * @type {Earlier | null}
   */
  shown = null;
  #newLook = latestOnly();

  /**
   * @param {import("./feed.js").Feed} feed
   * @param {import("./outbox.js").Outbox} outbox
   */
  constructor(feed, outbox) {
    this.feed = feed;
    this.outbox = outbox;
  }

  /** Fetches the generation that is wanted, with the cells that the feed has of the present. */
  async load() {
    const signal = this.#newLook();
    const { path, viewport } = this.feed;
    const generation = this.wanted;
    if (generation === null || !viewport) return;
    try {
      await this.outbox.emptied;
      const query = { format: "packed", ...queryOf(viewport), generation };
      /** @type {Shown} */
      const session = await ask({ method: "GET", path, query }, signal);
      signal.throwIfAborted();

      const { rule, states, colors, population, population_exact } = session;
      const figures = { generation, population, population_exact, period: null };
      this.shown = { rule, states, colors, ...figures, frame: frameOf(session, viewport.reduce) };
    } catch (error) {
      if (signal.aborted) return;
      this.leave();
      throw error;
    }
  }

  stopLoading() {
    this.#newLook();
  }

  leave() {
    this.wanted = null;
    this.shown = null;
    this.stopLoading();
  }
}
