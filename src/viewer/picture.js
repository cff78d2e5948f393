// A frame's cells as an image with a pixel a cell, in which the dead are clear.

import { colour, contextOf } from "./dom.js";
import { gradient, pixelsOf } from "./palette.js";

/** @typedef {import("./frame.js").Frame} Frame */

/**
 * How a cell of two states is coloured by its past. It has a shade, from CLEAR to FULL.
 * @typedef {object} Look
 * @property {(palette: string[]) => string[]} colours that of each shade
 * @property {(shade: number, alive: boolean, hasAged: boolean) => number} next a cell's next shade
 */

const CLEAR = 0;
const FULL = 255;
const SHADES = 256;
/** A trail starts below this shade, and each frame keeps this share of it. */
const TRAIL_START = 96;
const TRAIL_KEPT = 0.9;
const SHADES_PER_AGE = 12;

/**
 * The plain look needs none, since it colours a cell by its state.
 * @type {Record<string, Look | undefined>}
 */
const LOOKS = {
  trails: {
    colours: ([dead, alive]) => gradient(dead, alive, SHADES),
    next(shade, alive, hasAged) {
      if (alive) return FULL;
      if (hasAged) return Math.min(shade, TRAIL_START) * TRAIL_KEPT;
      // A cell that was erased leaves no trail.
      return shade === FULL ? CLEAR : shade;
    },
  },
  age: {
    colours: ([, alive]) => gradient(colour("--young"), alive, SHADES),
    next(shade, alive, hasAged) {
      if (!alive) return CLEAR;
      if (shade === CLEAR) return 1;
      return hasAged ? Math.min(shade + SHADES_PER_AGE, FULL) : shade;
    },
  },
};

export class Picture {
  /** @type {Frame | null} */
  #frame = null;
  #shades = new Uint8Array();
  #style = "";

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
  }

  /**
   * @param {Frame} frame
   * @param {string[]} palette
   * @param {string} lookName only two states have a look other than the plain one
   */
  paint(frame, palette, lookName) {
    const look = palette.length > 2 ? undefined : LOOKS[lookName];
    const style = JSON.stringify([lookName, palette, frame.bounds, frame.reduce]);
    const before = style === this.#style ? this.#frame : null;
    if (frame === before) return;
    this.#frame = frame;
    this.#style = style;

    // Shades carry over only forwards in time, and within one look and window.
    const { cells, columns, rows } = frame;
    const elapsed = before ? frame.generation - before.generation : -1;
    const shades = look ? this.#nextShades(cells, look, elapsed) : cells;

    const pixelOfShade = pixelsOf(look?.colours(palette) ?? palette);
    const image = new ImageData(columns, rows);
    const pixels = new Uint32Array(image.data.buffer);
    for (let cell = 0; cell < shades.length; cell++) pixels[cell] = pixelOfShade[shades[cell]];

    this.canvas.width = columns;
    this.canvas.height = rows;
    contextOf(this.canvas).putImageData(image, 0, 0);
  }

  /**
   * @param {Uint8Array} cells
   * @param {Look} look
   * @param {number} elapsed generations since the last shades; less than 0 starts anew
   * @returns {Uint8Array}
   */
  #nextShades(cells, look, elapsed) {
    if (elapsed < 0) this.#shades = new Uint8Array(cells.length);
    const shades = this.#shades;
    const nextShade = shadeTable(look, elapsed > 0);
    for (let cell = 0; cell < cells.length; cell++) {
      shades[cell] = nextShade[cells[cell] * SHADES + shades[cell]];
    }
    return shades;
  }

  forget() {
    this.#frame = null;
  }
}

/**
 * The next shade for each shade of a dead cell, and then of a live one.
 * @param {Look} look
 * @param {boolean} hasAged
 * @returns {Uint8Array}
 */
function shadeTable(look, hasAged) {
  return Uint8Array.from({ length: 2 * SHADES }, (_, index) =>
    look.next(index % SHADES, index >= SHADES, hasAged),
  );
}
