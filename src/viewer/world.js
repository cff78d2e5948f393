// One opened session: what to show of it, and the changes made to it. Each change belongs to its
// world, so it arrives there whatever is opened meanwhile.

import { ask, latestOnly, lost, mayPass, send } from "./api.js";
import { guestToken } from "./credentials.js";
import { Feed } from "./feed.js";
import { keepForAWeek } from "./first-visit.js";
import { showError } from "./messages.js";

/** @typedef {import("./api.js").Call} Call */
/** @typedef {import("./api.js").Session} Session */
/** @typedef {{cells: import("./api.js").Point[], alive: boolean}} Stroke */
/**
 * What a change is expected to do. The page goes by that until the stream confirms it.
 * @typedef {{shown?: Partial<Session>, stroke?: Stroke, present?: number}} Expected
 */

/**
 * After this long without an answer the page says that it is waiting, and after the next it gives
 * up.
 */
const SLOW_MS = 3000;
const LOST_MS = 90_000;

export class World {
  /**
   * The earlier generation that the user has chosen.
   * @type {number | null}
   */
  lookingAt = null;
  /** @type {Call | null} */
  lastChange = null;
  /** Whether the server is slow to answer a change. */
  waiting = false;
  /** @type {Partial<Session>} */
  #past = {};
  #newLook = latestOnly();
  /**
   * `revision` is infinite until the answer comes.
   * @type {(Expected & {revision: number})[]}
   */
  #unconfirmed = [];
  /**
   * Changes go one at a time, so that they apply in the order made.
   * @type {Promise<unknown>}
   */
  #queue = Promise.resolve();
  #changed;

  /**
   * @param {string} id
   * @param {() => void} changed
   */
  constructor(id, changed) {
    this.id = id;
    this.path = `/sessions/${id}`;
    this.feed = new Feed(this.path, () => this.#update());
    this.#changed = changed;
  }

  /** @returns {boolean} */
  get exists() {
    const { now, trouble } = this.feed;
    return now !== null && (trouble === null || mayPass(trouble));
  }

  /** @returns {Session} */
  get shown() {
    return Object.assign(
      {},
      this.feed.now,
      ...this.#unconfirmed.map(({ shown }) => shown),
      this.#past,
    );
  }

  /** @returns {Stroke[]} */
  get strokes() {
    return this.#unconfirmed.flatMap(({ stroke }) => stroke ?? []);
  }

  /**
   * The latest generation.
   * @returns {number}
   */
  get present() {
    const latest = this.#unconfirmed.findLast(({ present }) => present !== undefined);
    return latest?.present ?? this.feed.now?.generation ?? 0;
  }

  /** @returns {number} */
  get position() {
    return this.lookingAt ?? this.present;
  }

  /** @returns {boolean} */
  get isSaving() {
    return this.#unconfirmed.some(({ revision }) => revision === Infinity);
  }

  /** @param {import("./api.js").Rect | null} window */
  follow(window) {
    this.feed.window = window;
    this.feed.start();
    this.#look().catch(showError);
  }

  stop() {
    this.feed.stop();
    this.#newLook();
  }

  /** @param {Partial<Session>} settings */
  set(settings) {
    const rewound = settings.paused === false ? this.#rewind() : null;
    return Promise.all([rewound, this.#change("PATCH", "", settings, { shown: settings })]);
  }

  /** @param {string} name */
  rename(name) {
    return this.#change("PATCH", "", { name });
  }

  /** @param {string} rule */
  setRule(rule) {
    return Promise.all([this.#rewind(), this.#change("PATCH", "", { rule })]);
  }

  /** @param {Stroke} stroke */
  draw(stroke) {
    const cells = { [stroke.alive ? "alive" : "dead"]: stroke.cells };
    return Promise.all([this.#rewind(), this.#change("POST", "/cells", cells, { stroke })]);
  }

  /** @param {object} source none clears the world */
  replace(source) {
    return Promise.all([this.#rewind(), this.#change("PUT", "/cells", source)]);
  }

  undo() {
    this.#leavePast();
    return this.#change("POST", "/rewind", { undo: true });
  }

  pause() {
    return this.shown.paused || guestToken ? null : this.set({ paused: true });
  }

  /** One generation more would go unseen in a running world, so it pauses. */
  step() {
    if (this.lookingAt !== null) return this.lookAt(this.lookingAt + 1);
    const present = this.present + 1;
    return Promise.all([
      this.pause(),
      this.#change("POST", "/step", { generations: 1 }, { present }),
    ]);
  }

  /**
   * Shows an earlier generation, and drops nothing until the user goes on from there.
   * @param {number} generation
   */
  lookAt(generation) {
    this.lookingAt = Math.max(generation, this.shown.oldest_generation);
    if (this.lookingAt >= this.present) this.#leavePast();
    this.#update();
    return Promise.all([this.pause(), this.#look()]);
  }

  /**
   * The world as it is shown, with its rule and edges.
   * @param {AbortSignal} [signal]
   * @returns {Promise<Blob>}
   */
  async asFile(signal) {
    const query = { generation: this.lookingAt };
    await this.#queue;
    const response = await send({ method: "GET", path: `${this.path}/board.rle`, query }, signal);
    return response.blob().catch(lost);
  }

  /** Resolves once the changes so far are stored, and the world will outlive the hour. */
  keep() {
    return this.#enqueue(() => keepForAWeek(this.id));
  }

  delete() {
    return this.#enqueue(() => send({ method: "DELETE", path: this.path }));
  }

  async #look() {
    const signal = this.#newLook();
    const generation = this.lookingAt;
    if (generation === null) return;
    try {
      await this.#queue;
      const query = { ...this.feed.presentation, generation };
      const { population, bounds, packed, rule } = await ask(
        { method: "GET", path: this.path, query },
        signal,
      );
      signal.throwIfAborted();
      this.#past = { generation, population, bounds, packed, rule, period: null };
    } catch (error) {
      if (signal.aborted) return;
      this.#leavePast();
      throw error;
    } finally {
      this.#update();
    }
  }

  #leavePast() {
    this.lookingAt = null;
    this.#past = {};
    this.#newLook();
  }

  /** Makes the generation that is looked at the present. */
  #rewind() {
    const generation = this.lookingAt;
    const shown = this.#past;
    if (generation === null) return null;
    this.#leavePast();
    return this.#change("POST", "/rewind", { generation }, { shown, present: generation });
  }

  /**
   * @param {string} method
   * @param {string} route
   * @param {object} body
   * @param {Expected} [expected]
   */
  async #change(method, route, body, expected) {
    const call = { method, path: this.path + route, query: { format: "none" }, body };
    const change = { ...expected, revision: Infinity };
    this.#unconfirmed.push(change);
    this.#update();
    try {
      change.revision = await this.#enqueue(async () => {
        await keepForAWeek(this.id);
        return (await ask(call, AbortSignal.timeout(LOST_MS))).revision;
      });
      this.lastChange = call;
    } catch (error) {
      // Any revision of the stream now drops what was expected.
      change.revision = 0;
      throw error;
    } finally {
      this.#update();
    }
  }

  /**
   * @template T
   * @param {() => Promise<T>} task
   * @returns {Promise<T>}
   */
  #enqueue(task) {
    const done = this.#queue.then(async () => {
      const timer = setTimeout(() => this.#setWaiting(true), SLOW_MS);
      return task().finally(() => {
        clearTimeout(timer);
        this.#setWaiting(false);
      });
    });
    this.#queue = done.catch(() => {});
    return done;
  }

  /** @param {boolean} waiting */
  #setWaiting(waiting) {
    this.waiting = waiting;
    this.#update();
  }

  #update() {
    // After an outage the server may be back at an earlier revision, as from a backup.
    const confirmed = this.feed.trouble ? Number.MAX_VALUE : (this.feed.now?.revision ?? 0);
    this.#unconfirmed = this.#unconfirmed.filter(({ revision }) => revision > confirmed);
    // Someone else may have rewound it.
    if (this.lookingAt !== null && this.lookingAt >= this.present) this.#leavePast();
    this.#changed();
  }
}
