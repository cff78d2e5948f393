// Which world is open. It keeps the board and the stream in step with that and with the camera.

import { fragmentOf } from "./address.js";
import { Board } from "./board.js";
import { element } from "./dom.js";
import { PLANE, withRoom } from "./geometry.js";
import { dismissIfPassing, on, showWarnings } from "./messages.js";
import { stillServes, viewportFor } from "./viewport.js";
import { Unsaved } from "./wording.js";
import { World } from "./world.js";

/** How long the camera must rest before the stream follows it. */
const SETTLE_MS = 120;

/**
 * Fires "open" when another world is opened, "update" whenever there may be something new to show,
 * and "move" when the camera has moved.
 */
export class Viewer extends EventTarget {
  board = new Board(element("board", HTMLCanvasElement), () => {
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => this.#followCamera(), SETTLE_MS);
    this.dispatchEvent(new Event("move"));
  });
  /**
   * The world in the address, which may not have come yet, or be gone.
   * @type {World | null}
   */
  opened = null;
  /**
   * Why there is none.
   * @type {unknown}
   */
  trouble = null;
  /**
   * The worlds that are being made, in the order in which they were asked for.
   * @type {Promise<unknown>[]}
   */
  #creations = [];
  /**
   * Those that were left with changes on their way.
   * @type {World[]}
   */
  #left = [];
  #settling = 0;

  constructor() {
    super();
    // A browser has only six connections to a server, which hidden tabs must not hold.
    document.addEventListener("visibilitychange", () =>
      this.#stream(this.opened?.feed.viewport ?? null),
    );
    addEventListener("beforeunload", (event) => {
      if ([this.opened, ...this.#left].some((world) => world?.isSaving)) event.preventDefault();
    });
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.#update());
  }

  /** @returns {World | null} */
  get world() {
    return this.opened?.exists ? this.opened : null;
  }

  /** @returns {boolean} */
  get isCreating() {
    return this.#creations.length > 0;
  }

  /** @param {string | null} id */
  open(id) {
    this.opened?.stop();
    if (this.opened) this.#left.push(this.opened);
    this.#left = this.#left.filter((world) => world.isSaving);

    const changed = () => {
      if (world === this.opened) this.#update();
    };
    /** @type {World | null} */
    const world = id === null ? null : new World(id, changed);
    this.opened = world;
    this.trouble = null;
    this.board.clear();
    dismissIfPassing();
    this.dispatchEvent(new Event("open"));
    this.#stream(null);
    this.#update();
  }

  /** @param {unknown} trouble why no world could be opened */
  report(trouble) {
    this.trouble = trouble;
    this.#update();
  }

  /**
   * Makes a session and goes to it, after any that are already being made.
   * @param {() => Promise<import("./api.js").Created>} make
   */
  async start(make) {
    const creation = Promise.allSettled(this.#creations).then(async () => {
      const { id, warnings } = await make();
      history.pushState(null, "", fragmentOf(id));
      this.open(id);
      this.reveal();
      showWarnings(warnings);
    });
    this.#creations.push(creation);
    this.#update();
    try {
      await creation;
    } finally {
      this.#creations.shift();
      this.#update();
    }
  }

  /** On a phone the panels are below the board. */
  reveal() {
    this.board.canvas.focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  /**
   * Acts on the world that is open. Once another is, only lost work is still worth an error.
   * @param {(world: World) => unknown} action
   */
  async act(action) {
    const { world } = this;
    try {
      if (world) await action(world);
    } catch (error) {
      if (world === this.opened || error instanceof Unsaved) throw error;
    }
  }

  /**
   * @param {string} id
   * @param {string} type
   * @param {(world: World, event: Event) => unknown} action
   */
  on(id, type, action) {
    on(id, type, (event) => this.act((world) => action(world, event)));
  }

  /** @param {(world: World) => void} show */
  onUpdate(show) {
    this.addEventListener("update", () => {
      if (this.world) show(this.world);
    });
  }

  #update() {
    const { world } = this;
    if (world) {
      const { shown } = world;
      if (!world.feed.viewport) this.#enter(shown);
      this.board.show(shown, world.drawn);
    }
    this.dispatchEvent(new Event("update"));
  }

  /** @param {import("./api.js").Session} session with no window, so its bounds hold all cells */
  #enter({ topology, bounds }) {
    const { camera } = this.board;
    const isPlane = topology === "plane";
    camera.world = isPlane ? PLANE : bounds;
    camera.fit(isPlane ? withRoom(bounds) : bounds);
    this.#stream(viewportFor(camera));
  }

  /** @param {import("./api.js").Viewport | null} viewport */
  #stream(viewport) {
    this.opened?.stream(viewport);
    if (document.hidden) this.opened?.stop();
  }

  #followCamera() {
    const { camera } = this.board;
    const streamed = this.world?.feed.viewport;
    if (streamed && !stillServes(streamed, camera)) this.#stream(viewportFor(camera));
  }
}
