// Drawing the cells that the server sent. Nothing here steps a world.

import { Camera } from "./camera.js";
import { colour, element, freshContext, make } from "./dom.js";
import { liveCells, stateAt } from "./frame.js";
import { hasCell, isSameCell, nearestIn } from "./geometry.js";
import { paletteOf } from "./palette.js";
import { Picture } from "./picture.js";

/** @typedef {import("./api.js").Cell} Cell */
/** @typedef {import("./api.js").Point} Point */
/** @typedef {import("./api.js").Rect} Rect */
/** @typedef {import("./feed.js").Shown} Shown */

/** Cells of at least this many pixels get lines between them. */
const GRID_FROM = 8;
/** These show on a rule table's own background, whatever that is. */
const NEUTRAL_GRID = "#80808040";
/** A few tiny cells are drawn as dots of up to this side, which share this many square pixels. */
const LARGEST_DOT = 4;
const AREA_OF_DOTS = 3000;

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
   * @type {Cell[] | null}
   */
  stroke = null;
  /**
   * The cell that the keyboard has chosen. It is always in sight.
   * @type {Point | null}
   */
  cursor = null;
  /**
   * Where a stamp would put cells.
   * @type {() => Cell[]}
   */
  ghost = () => [];
  /** @type {Shown | null} */
  #shown = null;
  /**
   * What has been drawn, and is not yet in the frame.
   * @type {Cell[]}
   */
  #drawn = [];
  #picture = new Picture(make("canvas", {}));
  #look = element("look", HTMLSelectElement);
  #scheduled = false;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {() => void} moved
   */
  constructor(canvas, moved) {
    this.canvas = canvas;
    this.camera = new Camera(canvas, () => {
      this.cursor &&= nearestIn(this.wholeCells(), this.cursor);
      this.redraw();
      moved();
    });
    this.#look.addEventListener("change", () => this.redraw());
  }

  clear() {
    this.stroke = null;
    this.cursor = null;
    this.#shown = null;
    this.#picture.forget();
    this.redraw();
  }

  /**
   * @param {Shown} shown
   * @param {Cell[]} drawn
   */
  show(shown, drawn) {
    this.#shown = shown;
    this.#drawn = drawn;
    this.redraw();
  }

  /** @returns {Rect} those that the canvas's edge does not cut */
  wholeCells() {
    const { subject, world } = this.camera;
    return subject === world ? world : this.camera.visible(-1);
  }

  /**
   * @param {Point} cell
   * @returns {number}
   */
  stateAt(cell) {
    const drawn = this.#drawn.findLast((other) => isSameCell(other, cell));
    if (drawn) return drawn[2];
    const frame = this.#shown?.frame;
    return frame && hasCell(frame.bounds, cell) ? stateAt(frame, cell) : 0;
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
    const shown = this.#shown;
    if (!shown?.frame) return;
    const { frame } = shown;
    const { scale } = this.camera;
    const palette = paletteOf(shown);

    /**
     * @param {Rect} rect
     * @param {string} style
     */
    const fill = (rect, style) => {
      context.fillStyle = style;
      context.fillRect(...this.#boxOf(rect));
    };

    // Cells that have not come yet must not look dead.
    fill(this.camera.visible(0), colour("--line"));
    fill(frame.bounds, palette[0]);
    this.#picture.paint(frame, palette, this.#look.value);
    context.imageSmoothingEnabled = scale * frame.reduce * devicePixelRatio < 2;
    context.imageSmoothingQuality = "medium";
    context.drawImage(this.#picture.canvas, ...this.#boxOf(frame.bounds));
    this.#drawDots(context, frame, palette);

    const ghostly = colour("--young");
    for (const [x, y, state] of this.#drawn.concat(this.stroke ?? [])) {
      fill({ x, y, width: 1, height: 1 }, palette[state]);
    }
    for (const [x, y] of this.ghost()) fill({ x, y, width: 1, height: 1 }, ghostly);
    if (scale >= GRID_FROM) this.#drawGrid(context, shown.colors ? NEUTRAL_GRID : colour("--grid"));
    if (this.cursor) {
      const [x, y] = this.cursor;
      context.strokeStyle = colour("--error");
      context.lineWidth = 2;
      context.strokeRect(...this.#boxOf({ x, y, width: 1, height: 1 }));
    }
  }

  /**
   * A canvas's own transform is too coarse for the far reaches of the plane. Edges are on device
   * pixels, which keeps them sharp.
   * @param {Rect} rect
   * @returns {[left: number, top: number, width: number, height: number]}
   */
  #boxOf({ x, y, width, height }) {
    const [left, top] = this.camera.toPixel([x, y]).map(toDevicePixel);
    const [right, bottom] = this.camera.toPixel([x + width, y + height]).map(toDevicePixel);
    const least = 1 / devicePixelRatio;
    return [left, top, Math.max(right - left, least), Math.max(bottom - top, least)];
  }

  /**
   * Without them, a glider in a large world could not be seen.
   * @param {CanvasRenderingContext2D} context
   * @param {import("./frame.js").Frame} frame
   * @param {string[]} palette
   */
  #drawDots(context, frame, palette) {
    const { camera } = this;
    if (camera.scale >= 1) return;
    const cells = liveCells(frame, AREA_OF_DOTS) ?? [];
    const side = toDevicePixel(Math.min(Math.sqrt(AREA_OF_DOTS / cells.length), LARGEST_DOT));
    for (const [x, y, state] of cells) {
      const middle = camera.toPixel([x + frame.reduce / 2, y + frame.reduce / 2]);
      const [left, top] = middle.map((place) => toDevicePixel(place - side / 2));
      context.fillStyle = palette[state];
      context.fillRect(left, top, side, side);
    }
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {string} style
   */
  #drawGrid(context, style) {
    const inSight = this.camera.visible(0);
    const [left, top, width, height] = this.#boxOf(inSight);
    const hair = 1 / devicePixelRatio;
    context.fillStyle = style;
    for (let column = 0; column < inSight.width; column++) {
      context.fillRect(toDevicePixel(left + (column * width) / inSight.width), top, hair, height);
    }
    for (let row = 0; row < inSight.height; row++) {
      context.fillRect(left, toDevicePixel(top + (row * height) / inSight.height), width, hair);
    }
  }
}
