// The pattern that the Stamp tool puts down.

import { choosePattern } from "./catalogue.js";
import { element, setText } from "./dom.js";
import { clamp } from "./geometry.js";
import { on } from "./messages.js";
import { paintThumbnail, shapeOf } from "./patterns.js";
import { chosenState } from "./states.js";
import { count } from "./wording.js";

/** @typedef {import("./patterns.js").Shape} Shape */

/** More would make the pointer lag. */
const MOST_CELLS = 20_000;

export class Stamp {
  /** @type {Shape} */
  #shape = { width: 0, height: 0, points: [] };
  #name = "";
  #changed;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
    on("stamp-pattern", "click", async () => {
      const pattern = await choosePattern();
      if (!pattern) return;
      if (pattern.population > MOST_CELLS)
        throw new Error(`A stamp may have up to ${count(MOST_CELLS, "cell")}.`);
      await this.load(pattern.name);
    });
    on("turn", "click", () => this.turn());
    on("flip", "click", () => this.flip());
  }

  /** @param {string} name */
  async load(name) {
    this.#name = name;
    setText("stamp-name", name);
    this.#set({ width: 0, height: 0, points: [] });
    const shape = await shapeOf(name);
    if (name === this.#name) this.#set(shape);
  }

  /** A quarter turn clockwise. */
  turn() {
    const { width, height, points } = this.#shape;
    const turned = points.map(([x, y, ...state]) => [height - 1 - y, x, ...state]);
    this.#set({ width: height, height: width, points: turned });
  }

  /** Swaps left and right. */
  flip() {
    const { width, height, points } = this.#shape;
    this.#set({ width, height, points: points.map(([x, ...rest]) => [width - 1 - x, ...rest]) });
  }

  /**
   * Its cells when centred on one, or as near as fits. Those with no state of their own get the
   * one that is chosen.
   * @param {import("./api.js").Point} cell
   * @param {import("./api.js").Rect} world
   * @returns {import("./api.js").Cell[] | null} null if it is larger than the world
   */
  at([x, y], world) {
    const { width, height, points } = this.#shape;
    if (width > world.width || height > world.height) return null;
    const left = clamp(x - Math.floor(width / 2), world.x, world.x + world.width - width);
    const top = clamp(y - Math.floor(height / 2), world.y, world.y + world.height - height);
    const chosen = chosenState();
    return points.map(([dx, dy, state = chosen]) => [left + dx, top + dy, state]);
  }

  /** @param {Shape} shape */
  #set(shape) {
    this.#shape = shape;
    paintThumbnail(element("stamp-picture", HTMLCanvasElement), shape);
    this.#changed();
  }
}
