// Arithmetic on cells and rectangles.

/** @typedef {import("./api.js").Cell} Cell */
/** @typedef {import("./api.js").Point} Point */
/** @typedef {import("./api.js").Rect} Rect */

/**
 * As much of the plane as JavaScript's numbers can tell apart, with room for a window's margin.
 * @type {Rect}
 */
export const PLANE = { x: -(2 ** 51), y: -(2 ** 51), width: 2 ** 52, height: 2 ** 52 };

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 * @returns {number}
 */
export function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}

/**
 * @param {Rect} outer
 * @param {Rect} inner
 * @returns {boolean}
 */
export function contains(outer, inner) {
  const fitsAcross = inner.x >= outer.x && inner.x + inner.width <= outer.x + outer.width;
  const fitsDown = inner.y >= outer.y && inner.y + inner.height <= outer.y + outer.height;
  return fitsAcross && fitsDown;
}

/**
 * @param {Rect} rect
 * @param {Point} cell
 * @returns {boolean}
 */
export function hasCell(rect, [x, y]) {
  return contains(rect, { x, y, width: 1, height: 1 });
}

/**
 * @param {Rect} rect
 * @param {Point} cell
 * @returns {Point} the cell of `rect` that is nearest to it
 */
export function nearestIn({ x, y, width, height }, cell) {
  return [clamp(cell[0], x, x + width - 1), clamp(cell[1], y, y + height - 1)];
}

/**
 * @param {Point | Cell} one
 * @param {Point | Cell} other
 * @returns {boolean}
 */
export function isSameCell(one, other) {
  return one[0] === other[0] && one[1] === other[1];
}

/**
 * @param {Rect} cells a bounding box on the plane
 * @returns {Rect} what to show of the plane, so that they have room to move and to grow
 */
export function withRoom({ x, y, width, height }) {
  const [growth, leastSide] = [1.5, 40];
  const wider = Math.max(width * growth, leastSide);
  const higher = Math.max(height * growth, leastSide);
  return { x: x - (wider - width) / 2, y: y - (higher - height) / 2, width: wider, height: higher };
}

/**
 * @param {import("./api.js").Viewport} viewport
 * @returns {{window: string, reduce: number}} its fields in a query
 */
export function queryOf({ window: { x, y, width, height }, reduce }) {
  return { window: [x, y, width, height].join(), reduce };
}
