// Which world is open. It keeps the board and the stream in step with that and with the camera.

import { fragmentOf } from "./address.js";
import { create } from "./api.js";
import { Board } from "./board.js";
import { element } from "./dom.js";
import { contains } from "./geometry.js";
import { on, showWarnings } from "./messages.js";
import { World } from "./world.js";

/** A world up to this size is always streamed whole; a larger one by the window in sight. */
const SMALL_WORLD = 256 * 256;
const WINDOW_MARGIN = 64;
/** How long the camera must rest before the stream follows it. */
const SETTLE_MS = 120;

/**
 * Fires "open" when another world is opened, and "update" whenever there may be something new to
 * show.
 */
export class Viewer extends EventTarget {
  board = new Board(element("board", HTMLCanvasElement), () => {
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => this.#followCamera(), SETTLE_MS);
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
  isCreating = false;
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
      this.#follow(this.opened?.feed.window ?? null),
    );
    addEventListener("beforeunload", (event) => {
      if ([this.opened, ...this.#left].some((world) => world?.isSaving)) event.preventDefault();
    });
  }

  /** @returns {World | null} */
  get world() {
    return this.opened?.exists ? this.opened : null;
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
    this.dispatchEvent(new Event("open"));
    this.#follow(null);
    this.#update();
  }

  /** @param {unknown} trouble why no world could be opened */
  report(trouble) {
    this.trouble = trouble;
    this.#update();
  }

  /**
   * Makes a session and goes to it, unless one is being made.
   * @param {() => Promise<import("./api.js").Call>} creation
   */
  async create(creation) {
    if (this.isCreating) return;
    this.isCreating = true;
    this.#update();
    try {
      const { id, warnings } = await create(await creation());
      history.pushState(null, "", fragmentOf(id));
      this.open(id);
      this.reveal();
      showWarnings(warnings);
    } finally {
      this.isCreating = false;
      this.#update();
    }
  }

  /** On a phone the panels are below the board. */
  reveal() {
    this.board.canvas.focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  /**
   * Acts on the world that is open at the time of the event.
   * @param {string} id
   * @param {string} type
   * @param {(world: World) => unknown} action
   */
  on(id, type, action) {
    on(id, type, () => this.world && action(this.world));
  }

  /** @param {(world: World) => void} show */
  onUpdate(show) {
    this.addEventListener("update", () => {
      if (this.world) show(this.world);
    });
  }

  #update() {
    const { world, board } = this;
    if (world) {
      const { width, height, ...frame } = world.shown;
      const fitted = board.camera.world;
      if (!world.feed.window || width !== fitted.width || height !== fitted.height) {
        board.camera.fit({ width, height });
        this.#follow({ x: 0, y: 0, width, height });
      }
      board.show(frame, world.strokes);
    }
    this.dispatchEvent(new Event("update"));
  }

  /** @param {import("./api.js").Rect | null} window */
  #follow(window) {
    this.opened?.follow(window);
    if (document.hidden) this.opened?.stop();
  }

  #followCamera() {
    const { camera } = this.board;
    const streamed = this.world?.feed.window;
    if (!streamed || camera.world.width * camera.world.height <= SMALL_WORLD) return;
    const wanted = camera.visible(WINDOW_MARGIN);
    const wasteful = streamed.width * streamed.height > 3 * wanted.width * wanted.height;
    if (wasteful || !contains(streamed, camera.visible(0))) this.#follow(wanted);
  }
}
