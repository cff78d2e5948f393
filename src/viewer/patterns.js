// The server's named patterns, and small pictures of any.

import { ask, persist } from "./api.js";
import { contextOf, make } from "./dom.js";

/** @typedef {{name: string, kind: string, description: string}} Pattern */
/** @typedef {import("./api.js").Size & {points: import("./api.js").Point[]}} Shape */

/** @returns {Promise<Pattern[]>} */
export async function listPatterns() {
  return (await persist(() => ask({ method: "GET", path: "/patterns" }))).patterns;
}

/**
 * @param {HTMLSelectElement} select
 * @param {Pattern[]} patterns
 * @param {string} first
 */
export function offerPatterns(select, patterns, first) {
  for (const label of new Set(patterns.map(({ kind }) => kind))) {
    const options = patterns
      .filter(({ kind }) => kind === label)
      .map(({ name }) => new Option(name));
    select.append(make("optgroup", { label }, ...options));
  }
  select.value = first;
  select.dispatchEvent(new Event("change"));
}

/**
 * @param {string} pattern a name or an apgcode
 * @param {AbortSignal} signal
 * @returns {Promise<Shape>}
 */
export async function shapeOf(pattern, signal) {
  const body = { pattern, generations: 0, format: "points" };
  /** @type {{boards: {bounds: import("./api.js").Rect, points: import("./api.js").Point[]}[]}} */
  const { boards } = await ask({ method: "POST", path: "/step", body }, signal);
  const [{ bounds, points }] = boards;
  return {
    width: bounds.width,
    height: bounds.height,
    points: points.map(([x, y]) => [x - bounds.x, y - bounds.y]),
  };
}

/**
 * Paints a pixel a cell, which the style sheet enlarges.
 * @param {HTMLCanvasElement} canvas
 * @param {Shape} shape
 */
export function paintThumbnail(canvas, { width, height, points }) {
  const side = Math.max(width, height, 6) + 2;
  canvas.width = side;
  canvas.height = side;

  const left = Math.floor((side - width) / 2);
  const top = Math.floor((side - height) / 2);
  const context = contextOf(canvas);
  context.fillStyle = "#1a9c70";
  for (const [x, y] of points) context.fillRect(left + x, top + y, 1, 1);
}
