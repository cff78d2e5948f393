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
  /** Whether it shows the whole world, and should go on doing so when the canvas is resized. */
  fitted = true;
  world = { width: 1, height: 1 };

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {() => void} moved
   */
  constructor(canvas, moved) {
    this.canvas = canvas;
    this.moved = moved;
    new ResizeObserver(() => (this.fitted ? this.fit() : moved())).observe(canvas);
  }

  /** @param {import("./api.js").Size} [world] */
  fit(world = this.world) {
    this.world = world;
    this.#place(world.width / 2, world.height / 2, this.#fittingScale(), true);
  }

  /**
   * @param {number} dx
   * @param {number} dy in CSS pixels
   */
  pan(dx, dy) {
    this.#place(this.x - dx / this.scale, this.y - dy / this.scale, this.scale, false);
  }

  /**
   * @param {number} factor
   * @param {Point} [around] the pixel that stays put
   */
  zoom(factor, around = this.toPixel([this.x, this.y])) {
    const [x, y] = this.toWorld(around);
    const scale = clamp(this.scale * factor, this.#fittingScale() / 2, LARGEST_CELL);
    const kept = this.scale / scale;
    this.#place(x + (this.x - x) * kept, y + (this.y - y) * kept, scale, false);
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
    const [left, top] = this.toPixel([0, 0]);
    return [(x - left) / this.scale, (y - top) / this.scale];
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
    const left = Math.max(Math.floor(topLeft[0]) - margin, 0);
    const top = Math.max(Math.floor(topLeft[1]) - margin, 0);
    const right = Math.min(Math.ceil(bottomRight[0]) + margin, this.world.width);
    const bottom = Math.min(Math.ceil(bottomRight[1]) + margin, this.world.height);
    return { x: left, y: top, width: Math.max(right - left, 1), height: Math.max(bottom - top, 1) };
  }

  /** @returns {number} */
  #fittingScale() {
    const width = Math.max(this.canvas.clientWidth - 2 * MARGIN, 1);
    const height = Math.max(this.canvas.clientHeight - 2 * MARGIN, 1);
    const exact = Math.min(width / this.world.width, height / this.world.height, LARGEST_CELL);
    // Whole device pixels keep every cell the same size, and are worth a little empty space.
    const whole = Math.floor(exact * devicePixelRatio) / devicePixelRatio;
    return whole > 0.8 * exact ? whole : exact;
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} scale
   * @param {boolean} fitted
   */
  #place(x, y, scale, fitted) {
    this.x = clamp(x, 0, this.world.width);
    this.y = clamp(y, 0, this.world.height);
    this.scale = scale;
    this.fitted = fitted;
    this.moved();
  }
}
