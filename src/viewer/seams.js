// Taking cells from a world whose edges are joined to the plane, without cutting an object in two.

/** @typedef {import("./api.js").Size} Size */

/** Cells with fewer empty columns or rows between them may be of one object. */
const LEAST_GAP = 4;

/**
 * Slides the cells round a torus, if any straddle an edge, until the widest gap is there.
 * @param {number[][]} points each an x, a y and perhaps a state
 * @param {Size} size
 * @returns {number[][]}
 */
export function slidOffEdges(points, { width, height }) {
  const across = slideOf(
    points.map(([x]) => x),
    width,
  );
  const down = slideOf(
    points.map(([, y]) => y),
    height,
  );
  return points.map(([x, y, ...state]) => [(x + across) % width, (y + down) % height, ...state]);
}

/**
 * @param {number[]} coordinates
 * @param {number} length
 * @returns {number}
 */
function slideOf(coordinates, length) {
  const used = [...new Set(coordinates)].sort((a, b) => a - b);
  const gaps = used.map((start, index) => {
    const before = index > 0 ? used[index - 1] : used[used.length - 1] - length;
    return { end: start, size: start - before - 1 };
  });
  if (gaps.length === 0) return 0;

  const [atEdge] = gaps;
  const widest = gaps.reduce((best, gap) => (gap.size > best.size ? gap : best));
  const { end, size } = atEdge.size >= LEAST_GAP ? atEdge : widest;
  return (length - end + Math.floor(size / 2)) % length;
}

/**
 * @param {number[][]} points
 * @param {Size} size
 * @returns {boolean}
 */
export function touchesEdge(points, { width, height }) {
  return points.some(([x, y]) => x === 0 || y === 0 || x === width - 1 || y === height - 1);
}
