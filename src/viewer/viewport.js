// Which cells to ask the server for, so that the camera has what it shows.

import { contains } from "./geometry.js";

/** @typedef {import("./api.js").Viewport} Viewport */
/** @typedef {import("./camera.js").Camera} Camera */

/** A world with no longer side is always streamed whole; a larger one by the window in sight. */
const SMALL_SIDE = 256;
/** These three count the cells that are sent, each of which may stand for many. */
const MARGIN = 64;
const MOST_CELLS = 2 ** 21;
const LONGEST_SIDE = 4096;

/**
 * @param {Camera} camera
 * @returns {Viewport}
 */
export function viewportFor(camera) {
  const { world } = camera;
  if (Math.max(world.width, world.height) <= SMALL_SIDE) return { window: world, reduce: 1 };

  for (let reduce = 1; ; reduce *= 2) {
    const window = camera.visible(MARGIN * reduce);
    const [columns, rows] = [window.width / reduce, window.height / reduce];
    const fits = columns * rows <= MOST_CELLS && Math.max(columns, rows) <= LONGEST_SIDE;
    if (fits) return { window, reduce };
  }
}

/**
 * @param {Viewport} viewport
 * @param {number} [states] if there are more than two
 * @returns {number} the size of its cells when they are sent whole
 */
export function bitsIn({ window, reduce }, states) {
  const bitsPerCell = states ? 8 : 1;
  return (window.width / reduce) * (window.height / reduce) * bitsPerCell;
}

/**
 * Whether it has all that is in sight, in the right detail, and not far too much more.
 * @param {Viewport} viewport
 * @param {Camera} camera
 * @returns {boolean}
 */
export function stillServes({ window, reduce }, camera) {
  const best = viewportFor(camera);
  const isWasteful = window.width * window.height > 3 * best.window.width * best.window.height;
  return reduce === best.reduce && !isWasteful && contains(window, camera.visible(0));
}
