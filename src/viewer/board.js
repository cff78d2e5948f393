// Drawing the cells that the server sent. Nothing here steps a world.

import { Camera, contains } from "./camera.js";
import { colour, element, freshContext } from "./dom.js";
import { Picture } from "./picture.js";

/** @typedef {import("./api.js").Frame} Frame */
/** @typedef {import("./api.js").Point} Point */
/** @typedef {import("./world.js").Stroke} Stroke */

/** Cells of at least this many pixels get lines between them. */
const GRID_FROM = 8;

export class Board {
  /** What the user is drawing. @type {Stroke | null} */
  stroke = null;
  /** The cell that the keyboard has chosen. @type {Point | null} */
  cursor = null;
  /** Where a stamp would put cells. @type {() => Point[]} */
  ghost = () => [];
  /** @type {Frame | null} */
  #frame = null;
  /** What has been drawn, and is not yet in the frame. @type {Stroke[]} */
  #strokes = [];
  #picture = new Picture();
  #look = element("look", HTMLSelectElement);
  #scheduled = false;

  /** @param {HTMLCanvasElement} canvas @param {() => void} moved */
  constructor(canvas, moved) {
    this.canvas = canvas;
    this.camera = new Camera(canvas, () => {
      this.redraw();
      moved();
    });
    for (const style of [matchMedia("(prefers-color-scheme: dark)"), this.#look]) {
      style.addEventListener("change", () => this.redraw());
    }
  }

  clear() {
    this.stroke = this.cursor = this.#frame = null;
    this.#picture.forget();
    this.redraw();
  }

  /** Frames that come faster than the screen are never decoded. @param {Frame} frame @param {Stroke[]} strokes */
  show(frame, strokes) {
    [this.#frame, this.#strokes] = [frame, strokes];
    this.redraw();
  }

  /** @param {Point} cell @returns {boolean} */
  isAlive([x, y]) {
    const drawn = this.#strokes.findLast(({ cells }) => cells.some((cell) => cell[0] === x && cell[1] === y));
    if (drawn) return drawn.alive;
    const { bounds, packed } = this.#frame ?? {};
    if (!bounds || !packed || !contains(bounds, { x, y, width: 1, height: 1 })) return false;
    const [column, row] = [x - bounds.x, y - bounds.y];
    const byte = atob(packed).charCodeAt(row * Math.ceil(bounds.width / 8) + (column >> 3));
    return Boolean(byte & (128 >> (column & 7)));
  }

  redraw() {
    if (this.#scheduled) return;
    this.#scheduled = true;
    requestAnimationFrame(() => {
      this.#scheduled = false;
      this.#draw();
    });
  }

  #draw() {
    const [context, { scale, world }, frame] = [freshContext(this.canvas), this.camera, this.#frame];
    if (!frame?.packed) return;
    const [left, top] = this.camera.toPixel([0, 0]).map((at) => Math.round(at * devicePixelRatio) / devicePixelRatio);
    context.transform(scale, 0, 0, scale, left, top);
    /** @param {string} name @param {Point[]} cells */
    const fill = (name, cells) => {
      context.fillStyle = colour(name);
      for (const [x, y] of cells) context.fillRect(x, y, 1, 1);
    };

    // Cells that have not come yet must not look dead.
    const { x, y, width, height } = frame.bounds;
    context.fillStyle = colour("--line");
    context.fillRect(0, 0, world.width, world.height);
    context.fillStyle = colour("--dead");
    context.fillRect(x, y, width, height);
    this.#picture.paint(frame, this.#look.value);
    Object.assign(context, { imageSmoothingEnabled: scale * devicePixelRatio < 2, imageSmoothingQuality: "medium" });
    context.drawImage(this.#picture.canvas, x, y);

    for (const { cells, alive } of this.#strokes.concat(this.stroke ?? [])) fill(alive ? "--alive" : "--dead", cells);
    fill("--young", this.ghost());
    if (scale >= GRID_FROM) this.#drawGrid(context);
    if (this.cursor) {
      Object.assign(context, { strokeStyle: colour("--error"), lineWidth: 2 / scale });
      context.strokeRect(...this.cursor, 1, 1);
    }
  }

  /** @param {CanvasRenderingContext2D} context */
  #drawGrid(context) {
    const [{ x, y, width, height }, hair] = [this.camera.visible(0), 1 / this.camera.scale / devicePixelRatio];
    context.fillStyle = colour("--grid");
    for (let column = x; column < x + width; column++) context.fillRect(column, y, hair, height);
    for (let row = y; row < y + height; row++) context.fillRect(x, row, width, hair);
  }
}
