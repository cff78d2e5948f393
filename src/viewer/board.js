// Drawing the cells that the server sent. Nothing here steps a world.

import { Camera, contains } from "./camera.js";
import { freshContext } from "./dom.js";

/** @typedef {import("./api.js").Point} Point */
/** @typedef {{cells: Point[], alive: boolean}} Stroke */

/** Cells of at least this many pixels get lines between them. */
const GRID_FROM = 8;

export class Board {
  /** Cells that the user has drawn and the server has not yet shown. @type {Stroke | null} */
  stroke = null;
  /** The cell that the keyboard has chosen. @type {Point | null} */
  cursor = null;
  #bounds = { x: 0, y: 0, width: 0, height: 0 };
  #packed = "";
  /** The packed rows, a byte a character, once decoded. @type {string | null} */
  #bytes = null;
  #picture = document.createElement("canvas");
  #scheduled = false;

  /** @param {HTMLCanvasElement} canvas @param {() => void} moved */
  constructor(canvas, moved) {
    this.canvas = canvas;
    this.camera = new Camera(canvas, () => {
      this.redraw();
      moved();
    });
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.show(this.#bounds, this.#packed));
  }

  /** Frames that come faster than the screen are never decoded. @param {import("./api.js").Rect} bounds @param {string} packed */
  show(bounds, packed) {
    [this.#bounds, this.#packed, this.#bytes] = [bounds, packed, null];
    this.redraw();
  }

  /** @param {Point} cell @returns {boolean} */
  isAlive([x, y]) {
    if (!contains(this.#bounds, { x, y, width: 1, height: 1 })) return false;
    const [column, row] = [x - this.#bounds.x, y - this.#bounds.y];
    const byte = this.#decoded().charCodeAt(row * Math.ceil(this.#bounds.width / 8) + (column >> 3));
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

  /** @param {string} name @returns {string} */
  #colour(name) {
    return getComputedStyle(this.canvas).getPropertyValue(name);
  }

  /** Decodes the frame, and paints it at a pixel a cell with the dead ones clear. @returns {string} */
  #decoded() {
    if (this.#bytes !== null) return this.#bytes;
    const [bytes, { width, height }] = [(this.#bytes = atob(this.#packed)), this.#bounds];
    if (width === 0) return bytes;
    const image = new ImageData(Math.ceil(width / 8) * 8, height);
    const pixels = new Uint32Array(image.data.buffer);
    for (let at = 0; at < bytes.length; at++) {
      for (let byte = bytes.charCodeAt(at), pixel = at * 8 + 7; byte; byte >>= 1, pixel--) pixels[pixel] = -(byte & 1);
    }
    Object.assign(this.#picture, { width, height });
    const context = /** @type {CanvasRenderingContext2D} */ (this.#picture.getContext("2d"));
    context.putImageData(image, 0, 0);
    Object.assign(context, { globalCompositeOperation: "source-in", fillStyle: this.#colour("--alive") });
    context.fillRect(0, 0, width, height);
    return bytes;
  }

  #draw() {
    const [context, { scale, world }, bounds] = [freshContext(this.canvas), this.camera, this.#bounds];
    if (!this.#decoded()) return;
    const [left, top] = this.camera.toPixel([0, 0]).map((at) => Math.round(at * devicePixelRatio) / devicePixelRatio);
    context.transform(scale, 0, 0, scale, left, top);
    context.fillStyle = this.#colour("--dead");
    context.fillRect(0, 0, world.width, world.height);
    Object.assign(context, { imageSmoothingEnabled: scale * devicePixelRatio < 2, imageSmoothingQuality: "medium" });
    context.drawImage(this.#picture, bounds.x, bounds.y);

    context.fillStyle = this.#colour(this.stroke?.alive ? "--alive" : "--dead");
    for (const [x, y] of this.stroke?.cells ?? []) context.fillRect(x, y, 1, 1);
    if (scale >= GRID_FROM) this.#drawGrid(context);
    if (this.cursor) {
      Object.assign(context, { strokeStyle: this.#colour("--warning"), lineWidth: 2 / scale });
      context.strokeRect(...this.cursor, 1, 1);
    }
  }

  /** @param {CanvasRenderingContext2D} context */
  #drawGrid(context) {
    const [{ x, y, width, height }, hair] = [this.camera.visible(0), 1 / this.camera.scale / devicePixelRatio];
    context.fillStyle = this.#colour("--stage");
    for (let column = x; column < x + width; column++) context.fillRect(column, y, hair, height);
    for (let row = y; row < y + height; row++) context.fillRect(x, row, width, hair);
  }
}
