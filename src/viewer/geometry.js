// Arithmetic on cells and rectangles.

/** @typedef {import("./api.js").Point} Point */
/** @typedef {import("./api.js").Rect} Rect */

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
 * @param {Point} one
 * @param {Point} other
 * @returns {boolean}
 */
export function isSameCell(one, other) {
  return one[0] === other[0] && one[1] === other[1];
}
