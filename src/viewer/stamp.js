// The pattern that the Stamp tool puts down.

import { latestOnly, persist } from "./api.js";
import { element } from "./dom.js";
import { clamp } from "./geometry.js";
import { on } from "./messages.js";
import { paintThumbnail, shapeOf } from "./patterns.js";

/** @typedef {import("./api.js").Point} Point */
/** @typedef {import("./patterns.js").Shape} Shape */

export class Stamp {
  /** @type {Shape} */
  #shape = { width: 0, height: 0, points: [] };
  #changed;

  /** @param {() => void} changed */
  constructor(changed) {
    const select = element("stamp-pattern", HTMLSelectElement);
    const newLoad = latestOnly();
    this.#changed = changed;
    select.addEventListener("change", async () => {
      const name = select.value;
      const signal = newLoad();
      this.#set({ width: 0, height: 0, points: [] });
      const shape = await persist(() => shapeOf(name, signal), { signal }).catch(() => null);
      if (shape && !signal.aborted) this.#set(shape);
    });
    on("turn", "click", () => this.turn());
    on("flip", "click", () => this.flip());
  }

  /** A quarter turn clockwise. */
  turn() {
    const { width, height, points } = this.#shape;
    this.#set({
      width: height,
      height: width,
      points: points.map(([x, y]) => [height - 1 - y, x]),
    });
  }

  /** Swaps left and right. */
  flip() {
    const { width, height, points } = this.#shape;
    this.#set({ width, height, points: points.map(([x, y]) => [width - 1 - x, y]) });
  }

  /**
   * Its cells when centred on one, or as near as fits.
   * @param {Point} cell
   * @param {import("./api.js").Size} world
   * @returns {Point[] | null} null if it is larger than the world
   */
  at([x, y], world) {
    const { width, height, points } = this.#shape;
    if (width > world.width || height > world.height) return null;
    const left = clamp(x - Math.floor(width / 2), 0, world.width - width);
    const top = clamp(y - Math.floor(height / 2), 0, world.height - height);
    return points.map(([dx, dy]) => [left + dx, top + dy]);
  }

  /** @param {Shape} shape */
  #set(shape) {
    this.#shape = shape;
    paintThumbnail(element("stamp-picture", HTMLCanvasElement), shape);
    this.#changed();
  }
}
