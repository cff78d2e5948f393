// One opened session: what to show of it, and the changes made to it. Each change belongs to its
// world, so it arrives there whatever is opened meanwhile.

import { ask, download, mayPass, Problem, send } from "./api.js";
import { guestToken } from "./credentials.js";
import { Feed } from "./feed.js";
import { keepForAWeek } from "./first-visit.js";
import { showError } from "./messages.js";
import { Outbox } from "./outbox.js";
import { Past } from "./past.js";
import { label, Unsaved } from "./wording.js";

/** @typedef {import("./api.js").Cell} Cell */
/** @typedef {import("./api.js").Session} Session */
/** @typedef {import("./feed.js").Shown} Shown */
/**
 * The page goes by `shown`, `drawn` and `present` until the stream confirms the change.
 * @typedef {object} Change
 * @property {string} method
 * @property {string} route
 * @property {object} body
 * @property {string} [name] what Undo calls it, if that can undo it
 * @property {Partial<Shown>} [shown]
 * @property {Cell[]} [drawn]
 * @property {number} [present] the generation that it leads to
 */

/** After this long without an answer, a request is given up. */
const LOST_MS = 90_000;

export class World {
  /** @type {import("./api.js").Call | null} */
  lastChange = null;
  isDeletedHere = false;
  /**
   * `revision` is infinite until the answer comes.
   * @type {(Change & {revision: number})[]}
   */
  #unconfirmed = [];
  /**
   * The changes that were made here, and that Undo can take back.
   * @type {{name: string, generation: number}[]}
   */
  #undoable = [];
  /** A revision at which there is nothing to undo. */
  #endOfUndo = 1;
  #changed;

  /**
   * @param {string} id
   * @param {() => void} changed
   */
  constructor(id, changed) {
    this.id = id;
    this.path = `/sessions/${id}`;
    this.feed = new Feed(this.path, () => this.#update());
    this.outbox = new Outbox(() => this.#update());
    this.past = new Past(this.feed, this.outbox);
    this.#changed = changed;
  }

  /** @returns {boolean} */
  get exists() {
    const { now, trouble } = this.feed;
    return now !== null && (trouble === null || mayPass(trouble));
  }

  /** @returns {Shown} */
  get shown() {
    const expected = this.#unconfirmed.map(({ shown }) => shown);
    return Object.assign({}, this.feed.now, ...expected, this.past.shown);
  }

  /** @returns {Cell[]} */
  get drawn() {
    return this.#unconfirmed.flatMap(({ drawn }) => drawn ?? []);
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
    return this.past.wanted ?? this.present;
  }

  /** @returns {boolean} */
  get isSaving() {
    return this.#unconfirmed.some(({ revision }) => revision === Infinity);
  }

  /** @returns {boolean} */
  get mayHaveUndo() {
    return this.#unconfirmed.length > 0 || this.shown.revision !== this.#endOfUndo;
  }

  /** @param {import("./api.js").Viewport | null} viewport */
  stream(viewport) {
    this.feed.viewport = viewport;
    this.feed.start();
    this.#loadPast().catch(showError);
  }

  stop() {
    this.feed.stop();
    this.past.stopLoading();
  }

  /** @param {Partial<Session>} settings */
  set(settings) {
    return this.#change({ method: "PATCH", route: "", body: settings, shown: settings });
  }

  play() {
    const body = { paused: false };
    return this.#changeAsShown({ method: "PATCH", route: "", body, shown: body });
  }

  pause() {
    return this.shown.paused || guestToken ? null : this.set({ paused: true });
  }

  /** @param {string} name */
  rename(name) {
    return this.#change({ method: "PATCH", route: "", body: { name } });
  }

  /** @param {import("./rules.js").RuleField} body */
  setRule(body) {
    return this.#changeAsShown({ method: "PATCH", route: "", body, name: "change of rule" });
  }

  /** @param {Cell[]} drawn */
  async draw(drawn) {
    const change = {
      method: "POST",
      route: "/cells",
      body: listsOf(drawn),
      name: "drawing",
      drawn,
    };
    const { shown } = this;
    try {
      await this.#changeAsShown(change);
    } catch (error) {
      throw new Unsaved(label(shown), error);
    }
  }

  /**
   * It makes no use of the cells that are shown, so it goes to the present and drops nothing.
   * @param {object} source none clears the world
   * @param {string} name
   */
  replace(source, name) {
    this.past.leave();
    return this.#change({ method: "PUT", route: "/cells", body: source, name });
  }

  /** @returns {Promise<{generation: number, name?: string}>} with a name if it was made here */
  async undo() {
    this.past.leave();
    try {
      const change = { method: "POST", route: "/rewind", body: { undo: true } };
      const { generation } = await this.#change(change);
      const isOwn = this.#undoable.at(-1)?.generation === generation;
      return { generation, name: isOwn ? this.#undoable.pop()?.name : undefined };
    } catch (error) {
      if (isEndOfUndo(error)) this.#endOfUndo = this.shown.revision;
      this.#update();
      throw error;
    }
  }

  /**
   * Goes on from the generation that is chosen.
   * @param {number} generations
   */
  advance(generations) {
    const present = this.position + generations;
    if (present <= this.present) return this.lookAt(present);

    const body = { generations: present - this.present };
    this.past.leave();
    return this.#change({ method: "POST", route: "/step", body, present });
  }

  /**
   * Shows an earlier generation, and drops nothing until the user goes on from there.
   * @param {number} generation
   */
  lookAt(generation) {
    this.past.wanted = Math.max(generation, this.shown.oldest_generation);
    this.#update();
    return Promise.all([this.pause(), this.#loadPast()]);
  }

  /**
   * The fields that make the board that is shown a request's source, once it is stored.
   * @returns {Promise<{from: string, from_generation: number}>}
   */
  async asSource() {
    await this.outbox.emptied;
    return { from: this.id, from_generation: this.past.shown?.generation ?? this.present };
  }

  /**
   * The world as it is shown, with its rule and edges.
   * @returns {Promise<Blob>}
   */
  async asFile() {
    const query = { generation: this.past.shown?.generation };
    await this.outbox.emptied;
    return download({ method: "GET", path: `${this.path}/board.rle`, query });
  }

  /** Resolves once the changes so far are stored, and the world will outlive the hour. */
  keep() {
    return this.outbox.sendOnce(() => keepForAWeek(this.id));
  }

  async delete() {
    // The stream may tell of it before the answer does.
    this.isDeletedHere = true;
    try {
      await this.outbox.sendOnce(() => send({ method: "DELETE", path: this.path }));
    } catch (error) {
      this.isDeletedHere = false;
      throw error;
    }
  }

  #loadPast() {
    return this.past.load().finally(() => this.#update());
  }

  /**
   * Changes the board that is shown. If that is of the past, what came after it is dropped, but
   * only if the change is accepted.
   * @param {Change} change
   */
  async #changeAsShown(change) {
    const earlier = guestToken ? null : this.past.shown;
    this.past.leave();
    if (!earlier) return this.#change(change);

    const { generation } = earlier;
    try {
      const body = { ...change.body, rewind_to: generation };
      const shown = { ...earlier, ...change.shown };
      const answer = await this.#change({ ...change, body, shown, present: generation });
      this.#undoable = this.#undoable.filter((made) => made.generation <= generation);
      return answer;
    } catch (error) {
      Object.assign(this.past, { wanted: generation, shown: earlier });
      this.#update();
      throw error;
    }
  }

  /**
   * @param {Change} change
   * @returns {Promise<Session>}
   */
  async #change(change) {
    const { method, route, body, name, drawn } = change;
    const call = { method, path: this.path + route, query: { format: "none" }, body };
    const request = async () => {
      await keepForAWeek(this.id);
      return ask(call, AbortSignal.timeout(LOST_MS));
    };

    const pending = { ...change, revision: Infinity };
    this.#unconfirmed.push(pending);
    this.#update();
    try {
      // A drawing would be work to do again, and the rest is a click.
      const answer = await (drawn
        ? this.outbox.sendUntilStored(request)
        : this.outbox.sendOnce(request));
      pending.revision = answer.revision;
      this.lastChange = call;
      if (name) this.#undoable.push({ name, generation: answer.generation });
      return answer;
    } catch (error) {
      // Any revision of the stream now drops what was expected.
      pending.revision = 0;
      throw error;
    } finally {
      this.#update();
    }
  }

  #update() {
    // After an outage the server may be back at an earlier revision, as from a backup.
    const confirmed = this.feed.trouble ? Number.MAX_VALUE : (this.feed.now?.revision ?? 0);
    this.#unconfirmed = this.#unconfirmed.filter(({ revision }) => revision > confirmed);
    // The user may have come back to the present, or someone else may have rewound it.
    if (this.past.wanted !== null && this.past.wanted >= this.present) this.past.leave();
    this.#changed();
  }
}

/**
 * @param {unknown} error of an undo
 * @returns {boolean}
 */
export function isEndOfUndo(error) {
  return error instanceof Problem && error.code === "invalid_request";
}

/**
 * @param {Cell[]} cells
 * @returns {{alive: number[][]} | {dead: number[][]}}
 */
function listsOf(cells) {
  if (cells.every(([, , state]) => state === 0)) return { dead: cells.map(([x, y]) => [x, y]) };
  return { alive: cells.map(([x, y, state]) => (state === 1 ? [x, y] : [x, y, state])) };
}
