// A frame's cells as an image with a pixel a cell, in which the dead are clear.

import { colour, contextOf, make } from "./dom.js";

/** @typedef {import("./api.js").Frame} Frame */

/**
 * How a cell is coloured. It has a shade, from CLEAR to FULL.
 * @typedef {object} Look
 * @property {string} faintest the colour of the faintest shade
 * @property {(shade: number, alive: boolean, hasAged: boolean) => number} next a cell's next shade
 */

const CLEAR = 0;
const FULL = 255;
const SHADES = 256;
/** A trail starts below this shade, and each frame keeps this share of it. */
const TRAIL_START = 96;
const TRAIL_KEPT = 0.9;
const SHADES_PER_AGE = 12;

/** @type {Record<string, Look>} */
const LOOKS = {
  plain: { faintest: "--dead", next: (_, alive) => (alive ? FULL : CLEAR) },
  trails: {
    faintest: "--dead",
    next(shade, alive, hasAged) {
      if (alive) return FULL;
      if (hasAged) return Math.min(shade, TRAIL_START) * TRAIL_KEPT;
      // A cell that was erased leaves no trail.
      return shade === FULL ? CLEAR : shade;
    },
  },
  age: {
    faintest: "--young",
    next(shade, alive, hasAged) {
      if (!alive) return CLEAR;
      if (shade === CLEAR) return 1;
      return hasAged ? Math.min(shade + SHADES_PER_AGE, FULL) : shade;
    },
  },
};

export class Picture {
  canvas = make("canvas", {});
  /** @type {Frame | null} */
  #frame = null;
  #shades = new Uint8Array();
  #style = "";

  /**
   * @param {Frame} frame
   * @param {string} lookName
   */
  paint(frame, lookName) {
    const look = LOOKS[lookName];
    const colours = [colour(look.faintest), colour("--alive")];
    const style = JSON.stringify([lookName, colours, frame.bounds]);

    // Shades carry over only forwards in time, and within one look and window.
    const before = this.#frame;
    const elapsed = before && style === this.#style ? frame.generation - before.generation : -1;
    if (elapsed === 0 && frame.packed === before?.packed) return;
    this.#frame = frame;
    this.#style = style;

    // The image is as wide as the packed rows, so that each bit has a pixel.
    const { width, height } = frame.bounds;
    const image = new ImageData(Math.ceil(width / 8) * 8, height);
    const pixels = new Uint32Array(image.data.buffer);
    if (elapsed < 0) this.#shades = new Uint8Array(pixels.length);

    const shades = this.#shades;
    const nextShade = shadeTable(look, elapsed > 0);
    const palette = gradient(colours);
    const bytes = atob(frame.packed ?? "");
    for (let at = 0; at < bytes.length; at++) {
      const byte = bytes.charCodeAt(at);
      for (let bit = 0; bit < 8; bit++) {
        const cell = at * 8 + bit;
        const state = (byte >> (7 - bit)) & 1;
        const shade = nextShade[state * SHADES + shades[cell]];
        shades[cell] = shade;
        pixels[cell] = palette[shade];
      }
    }

    this.canvas.width = width;
    this.canvas.height = height;
    contextOf(this.canvas).putImageData(image, 0, 0);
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

/**
 * The pixel of each shade.
 * @param {string[]} ends colours as #rrggbb
 * @returns {Uint32Array}
 */
function gradient(ends) {
  const [from, to] = ends.map((end) => [1, 3, 5].map((at) => parseInt(end.slice(at, at + 2), 16)));
  const bytes = new Uint8ClampedArray(SHADES * 4);
  const opaque = 255;
  for (let shade = 1; shade < SHADES; shade++) {
    const rgb = from.map((start, channel) => start + ((to[channel] - start) * shade) / FULL);
    bytes.set([...rgb, opaque], shade * 4);
  }
  return new Uint32Array(bytes.buffer);
}
