// Which part of the world the canvas shows: a cell at its middle, and a scale.

import { clamp } from "./geometry.js";

/** @typedef {import("./api.js").Point} Point */
/** @typedef {import("./api.js").Rect} Rect */

const LARGEST_CELL = 64;
const MARGIN = 12;

export class Camera {
  /** The cell at the middle of the canvas. */
  x = 0;
  y = 0;
  /** CSS pixels a cell. */
  scale = 1;
  /**
   * Where it may go.
   * @type {Rect}
   */
  world = { x: 0, y: 0, width: 1, height: 1 };
  /**
   * What it was fitted to, and is kept fitted to when the canvas is resized. Null once the user has
   * moved it.
   * @type {Rect | null}
   */
  subject = this.world;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {() => void} moved
   */
  constructor(canvas, moved) {
    this.canvas = canvas;
    this.moved = moved;
    new ResizeObserver(() => (this.subject ? this.fit(this.subject) : moved())).observe(canvas);
  }

  /** @param {Rect} subject */
  fit(subject) {
    const { x, y, width, height } = subject;
    this.#place(x + width / 2, y + height / 2, this.scaleToFit(subject), subject);
  }

  /**
   * @param {number} dx
   * @param {number} dy in CSS pixels
   */
  pan(dx, dy) {
    this.#place(this.x - dx / this.scale, this.y - dy / this.scale, this.scale, null);
  }

  /**
   * @param {number} factor
   * @param {Point} [around] the pixel that stays put
   */
  zoom(factor, around = this.toPixel([this.x, this.y])) {
    const [x, y] = this.toWorld(around);
    const scale = clamp(this.scale * factor, this.scaleToFit(this.world) / 2, LARGEST_CELL);
    const kept = this.scale / scale;
    this.#place(x + (this.x - x) * kept, y + (this.y - y) * kept, scale, null);
  }

  /**
   * @param {Point} cell
   * @returns {Point}
   */
  toPixel([x, y]) {
    const { clientWidth, clientHeight } = this.canvas;
    return [
      (x - this.x) * this.scale + clientWidth / 2,
      (y - this.y) * this.scale + clientHeight / 2,
    ];
  }

  /**
   * @param {Point} pixel
   * @returns {Point}
   */
  toWorld([x, y]) {
    const { clientWidth, clientHeight } = this.canvas;
    return [
      this.x + (x - clientWidth / 2) / this.scale,
      this.y + (y - clientHeight / 2) / this.scale,
    ];
  }

  /**
   * @param {Point} pixel
   * @returns {Point}
   */
  cellAt(pixel) {
    const [x, y] = this.toWorld(pixel);
    return [Math.floor(x), Math.floor(y)];
  }

  /**
   * The cells in sight, and `margin` more all round, within the world.
   * @param {number} margin
   * @returns {Rect}
   */
  visible(margin) {
    const topLeft = this.toWorld([0, 0]);
    const bottomRight = this.toWorld([this.canvas.clientWidth, this.canvas.clientHeight]);
    const { x, y, width, height } = this.world;
    const left = clamp(Math.floor(topLeft[0]) - margin, x, x + width - 1);
    const top = clamp(Math.floor(topLeft[1]) - margin, y, y + height - 1);
    const right = Math.min(Math.ceil(bottomRight[0]) + margin, x + width);
    const bottom = Math.min(Math.ceil(bottomRight[1]) + margin, y + height);
    return { x: left, y: top, width: Math.max(right - left, 1), height: Math.max(bottom - top, 1) };
  }

  /**
   * @param {Rect} subject
   * @returns {number}
   */
  scaleToFit(subject) {
    const width = Math.max(this.canvas.clientWidth - 2 * MARGIN, 1);
    const height = Math.max(this.canvas.clientHeight - 2 * MARGIN, 1);
    const exact = Math.min(width / subject.width, height / subject.height, LARGEST_CELL);
    // Whole device pixels keep every cell the same size, and are worth a little empty space.
    const whole = Math.floor(exact * devicePixelRatio) / devicePixelRatio;
    return whole > 0.8 * exact ? whole : exact;
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} scale
   * @param {Rect | null} subject
   */
  #place(x, y, scale, subject) {
    const { world } = this;
    this.x = clamp(x, world.x, world.x + world.width);
    this.y = clamp(y, world.y, world.y + world.height);
    this.scale = scale;
    this.subject = subject;
    this.moved();
  }
}
