// The cells of named patterns and of apgcodes, and small pictures of them.

import { ask, persist } from "./api.js";
import { contextOf, make, sleep } from "./dom.js";

/** @typedef {import("./api.js").Size} Size */
/** @typedef {Size & {name: string, kind: string, description: string, population: number}} Pattern */
/** @typedef {Size & {points: number[][]}} Shape each point is an x, a y and perhaps a state */

/** A larger pattern is reduced for its picture. */
const THUMBNAIL_CELLS = 64;
/** Between the requests for pictures, so that a public server allows them all. */
const PAUSE_MS = 30;
const THUMBNAIL_COLOUR = "#1a9c70";

/** @type {WeakMap<Element, () => void>} */
const painters = new WeakMap();
let turn = Promise.resolve();

const inSight = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    if (!isIntersecting) continue;
    inSight.unobserve(target);
    turn = turn.then(async () => {
      if (!target.isConnected) return;
      painters.get(target)?.();
      await sleep(PAUSE_MS);
    });
  }
});

/**
 * @param {string} pattern a name or an apgcode
 * @param {number} [reduce]
 * @returns {Promise<Shape>}
 */
export async function shapeOf(pattern, reduce) {
  const body = { pattern, generations: 0, format: "points", reduce };
  const { boards } = await persist(() => ask({ method: "POST", path: "/step", body }));
  /** @type {number[][]} */
  const points = boards[0].points;
  if (points.length === 0) return { width: 0, height: 0, points };

  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return {
    width: Math.max(...xs) - left + 1,
    height: Math.max(...ys) - top + 1,
    points: points.map(([x, y, ...state]) => [x - left, y - top, ...state]),
  };
}

/**
 * A picture that is fetched when it comes into sight.
 * @param {{name: string} & Partial<Size>} pattern its name may be an apgcode
 * @returns {HTMLCanvasElement}
 */
export function thumbnailOf({ name, width = 1, height = 1 }) {
  const canvas = make("canvas", { className: "thumbnail" });
  const reduce =
    2 ** Math.ceil(Math.log2(Math.max(width, height, THUMBNAIL_CELLS) / THUMBNAIL_CELLS));
  painters.set(canvas, async () => {
    // One that is refused stays blank.
    const shape = await shapeOf(name, reduce).catch(() => null);
    if (shape) paintThumbnail(canvas, shape);
  });
  inSight.observe(canvas);
  return canvas;
}

/**
 * Paints a pixel a cell, which the style sheet enlarges.
 * @param {HTMLCanvasElement} canvas
 * @param {Shape} shape
 */
export function paintThumbnail(canvas, { width, height, points }) {
  const side = Math.max(width, height, 6) + 2;
  const shrinking = Math.ceil(side / (THUMBNAIL_CELLS + 4));
  canvas.width = canvas.height = Math.ceil(side / shrinking);

  const left = Math.floor((side - width) / 2);
  const top = Math.floor((side - height) / 2);
  const context = contextOf(canvas);
  context.fillStyle = THUMBNAIL_COLOUR;
  for (const [x, y] of points) {
    context.fillRect(Math.floor((left + x) / shrinking), Math.floor((top + y) / shrinking), 1, 1);
  }
}
