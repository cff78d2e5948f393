// A frame's cells as an image with a pixel a cell, in which the dead are clear.

import { colour, contextOf, make } from "./dom.js";

/** @typedef {import("./api.js").Frame} Frame */

/**
 * A cell has a shade from 0, which is clear, to 255. A look gives its next shade, and the colour of the faintest.
 * @type {Record<string, {faintest: string, next: (shade: number, alive: boolean, hasAged: boolean) => number}>}
 */
const LOOKS = {
  plain: { faintest: "--dead", next: (_, alive) => (alive ? 255 : 0) },
  trails: {
    faintest: "--dead",
    next: (shade, alive, hasAged) => (alive ? 255 : hasAged ? Math.min(shade, 96) * 0.9 : shade % 255),
  },
  age: {
    faintest: "--young",
    next: (shade, alive, hasAged) => (alive ? Math.min(shade ? shade + (hasAged ? 12 : 0) : 1, 255) : 0),
  },
};

export class Picture {
  canvas = make("canvas", {});
  /** @type {Frame | null} */
  #frame = null;
  #shades = new Uint8Array();
  #style = "";

  /** @param {Frame} frame @param {string} lookName */
  paint(frame, lookName) {
    const [before, look, { width, height }] = [this.#frame, LOOKS[lookName], frame.bounds];
    const colours = [colour(look.faintest), colour("--alive")];
    const style = JSON.stringify([lookName, colours, frame.bounds]);
    const elapsed = before && style === this.#style ? frame.generation - before.generation : -1;
    if (elapsed === 0 && frame.packed === before?.packed) return;
    [this.#frame, this.#style] = [frame, style];

    const image = new ImageData(Math.ceil(width / 8) * 8, height);
    const pixels = new Uint32Array(image.data.buffer);
    if (elapsed < 0) this.#shades = new Uint8Array(pixels.length);
    const [shades, bytes, palette] = [this.#shades, atob(frame.packed ?? ""), gradient(colours)];
    const next = Uint8Array.from({ length: 512 }, (_, index) => look.next(index & 255, index > 255, elapsed > 0));
    for (let at = 0; at < bytes.length; at++) {
      for (let byte = bytes.charCodeAt(at), cell = at * 8 + 7; cell >= at * 8; byte >>= 1, cell--) {
        pixels[cell] = palette[(shades[cell] = next[((byte & 1) << 8) | shades[cell]])];
      }
    }
    contextOf(Object.assign(this.canvas, { width, height })).putImageData(image, 0, 0);
  }

  forget() {
    this.#frame = null;
  }
}

/** The pixel of each shade. @param {string[]} ends colours as #rrggbb @returns {Uint32Array} */
function gradient(ends) {
  const [from, to] = ends.map((end) => [1, 3, 5].map((at) => parseInt(end.slice(at, at + 2), 16)));
  const bytes = new Uint8ClampedArray(256 * 4);
  for (let shade = 1; shade < 256; shade++) {
    bytes.set([...from.map((start, channel) => start + ((to[channel] - start) * shade) / 255), 255], shade * 4);
  }
  return new Uint32Array(bytes.buffer);
}
