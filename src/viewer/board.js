// Drawing the cells that the server sent. Nothing here steps a world.

import { Camera } from "./camera.js";
import { colour, element, freshContext } from "./dom.js";
import { hasCell, isSameCell } from "./geometry.js";
import { Picture } from "./picture.js";

/** @typedef {import("./api.js").Frame} Frame */
/** @typedef {import("./api.js").Point} Point */
/** @typedef {import("./world.js").Stroke} Stroke */

/** Cells of at least this many pixels get lines between them. */
const GRID_FROM = 8;

/**
 * @param {number} cssPixels
 * @returns {number} the nearest place that is on a device pixel
 */
function toDevicePixel(cssPixels) {
  return Math.round(cssPixels * devicePixelRatio) / devicePixelRatio;
}

export class Board {
  /**
   * What the user is drawing.
   * @type {Stroke | null}
   */
  stroke = null;
  /**
   * The cell that the keyboard has chosen.
   * @type {Point | null}
   */
  cursor = null;
  /**
   * Where a stamp would put cells.
   * @type {() => Point[]}
   */
  ghost = () => [];
  /** @type {Frame | null} */
  #frame = null;
  /**
   * What has been drawn, and is not yet in the frame.
   * @type {Stroke[]}
   */
  #strokes = [];
  #picture = new Picture();
  #look = element("look", HTMLSelectElement);
  #scheduled = false;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {() => void} moved
   */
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
    this.stroke = null;
    this.cursor = null;
    this.#frame = null;
    this.#picture.forget();
    this.redraw();
  }

  /**
   * Frames that come faster than the screen are never decoded.
   * @param {Frame} frame
   * @param {Stroke[]} strokes
   */
  show(frame, strokes) {
    this.#frame = frame;
    this.#strokes = strokes;
    this.redraw();
  }

  /**
   * @param {Point} cell
   * @returns {boolean}
   */
  isAlive([x, y]) {
    const drawn = this.#strokes.findLast(({ cells }) =>
      cells.some((cell) => isSameCell(cell, [x, y])),
    );
    if (drawn) return drawn.alive;

    const { bounds, packed } = this.#frame ?? {};
    if (!bounds || !packed || !hasCell(bounds, [x, y])) return false;
    const [column, row] = [x - bounds.x, y - bounds.y];
    const bytesPerRow = Math.ceil(bounds.width / 8);
    const byte = atob(packed).charCodeAt(row * bytesPerRow + Math.floor(column / 8));
    // A byte's first cell is its highest bit.
    return Boolean(byte & (0x80 >> (column % 8)));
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
    const context = freshContext(this.canvas);
    const frame = this.#frame;
    if (!frame?.packed) return;

    // From here on the unit is a cell. The origin is on a device pixel, which keeps edges sharp.
    const { scale, world } = this.camera;
    const [left, top] = this.camera.toPixel([0, 0]).map(toDevicePixel);
    context.transform(scale, 0, 0, scale, left, top);

    /**
     * @param {string} name
     * @param {Point[]} cells
     */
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
    context.imageSmoothingEnabled = scale * devicePixelRatio < 2;
    context.imageSmoothingQuality = "medium";
    context.drawImage(this.#picture.canvas, x, y);

    const strokes = this.stroke ? [...this.#strokes, this.stroke] : this.#strokes;
    for (const { cells, alive } of strokes) {
      fill(alive ? "--alive" : "--dead", cells);
    }
    fill("--young", this.ghost());
    if (scale >= GRID_FROM) this.#drawGrid(context);
    if (this.cursor) {
      context.strokeStyle = colour("--error");
      context.lineWidth = 2 / scale;
      context.strokeRect(...this.cursor, 1, 1);
    }
  }

  /** @param {CanvasRenderingContext2D} context */
  #drawGrid(context) {
    const { x, y, width, height } = this.camera.visible(0);
    const hair = 1 / this.camera.scale / devicePixelRatio;
    context.fillStyle = colour("--grid");
    for (let column = x; column < x + width; column++) context.fillRect(column, y, hair, height);
    for (let row = y; row < y + height; row++) context.fillRect(x, row, width, hair);
  }
}
