// A world's changes on their way to the server. They go one at a time, so that they apply in the
// order in which they were made.

import { persist } from "./api.js";

/** After this long without an answer the page says that it is waiting. */
const SLOW_MS = 3000;

export class Outbox {
  /**
   * What holds up the change whose turn it is.
   * @type {"slow" | "failing" | null}
   */
  delay = null;
  /**
   * Resolves once the changes so far have had their answers.
   * @type {Promise<unknown>}
   */
  emptied = Promise.resolve();
  #changed;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
  }

  /**
   * @template T
   * @param {() => Promise<T>} send
   * @returns {Promise<T>}
   */
  sendOnce(send) {
    const done = this.emptied.then(async () => {
      const timer = setTimeout(() => this.#setDelay(this.delay ?? "slow"), SLOW_MS);
      try {
        return await send();
      } finally {
        clearTimeout(timer);
        this.#setDelay(null);
      }
    });
    this.emptied = done.catch(() => {});
    return done;
  }

  /**
   * Tries until it works or is refused for good. It must do no harm to arrive twice.
   * @template T
   * @param {() => Promise<T>} send
   * @returns {Promise<T>}
   */
  sendUntilStored(send) {
    return this.sendOnce(() => persist(send, { failed: () => this.#setDelay("failing") }));
  }

  /** @param {Outbox["delay"]} delay */
  #setDelay(delay) {
    this.delay = delay;
    this.#changed();
  }
}
