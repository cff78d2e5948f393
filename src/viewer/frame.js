// The cells of an answer, with a byte for each.

/** @typedef {import("./api.js").Point} Point */
/** @typedef {import("./api.js").Rect} Rect */
/**
 * @typedef {object} Frame
 * @property {number} generation
 * @property {Rect} bounds the part of the world that it shows
 * @property {number} reduce how many of the world's cells each of its own stands for, each way
 * @property {number} columns
 * @property {number} rows
 * @property {Uint8Array} cells their states, row by row
 */

/**
 * @param {import("./api.js").Session} session
 * @param {number} reduce as it was asked for
 * @param {Frame} [before] that of the event before, to which `changes` apply
 * @returns {Frame | undefined} none if the answer has no cells
 */
export function frameOf({ generation, bounds, states, packed, changes }, reduce, before) {
  const [columns, rows] = [bounds.width / reduce, bounds.height / reduce];
  const shape = { generation, bounds, reduce, columns, rows };
  if (packed !== undefined) {
    const bytes = fromBase64(packed);
    return { ...shape, cells: states ? bytes : fromBits(bytes, columns, rows) };
  }
  if (!changes || !before) return undefined;

  const cells = before.cells.slice();
  const [left, top] = [bounds.x / reduce, bounds.y / reduce];
  for (const [x, y, state] of changes) cells[(y - top) * columns + (x - left)] = state;
  return { ...shape, cells };
}

/**
 * @param {string} text
 * @returns {Uint8Array}
 */
function fromBase64(text) {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = characters.charCodeAt(at);
  return bytes;
}

/**
 * Each row starts a byte, and a byte's first cell is its highest bit.
 * @param {Uint8Array} bytes
 * @param {number} columns
 * @param {number} rows
 * @returns {Uint8Array}
 */
function fromBits(bytes, columns, rows) {
  const bytesPerRow = Math.ceil(columns / 8);
  const cells = new Uint8Array(columns * rows);
  for (let y = 0; y < rows; y++) {
    for (let x = 0; x < columns; x++) {
      cells[y * columns + x] = (bytes[y * bytesPerRow + (x >> 3)] >> (7 - (x & 7))) & 1;
    }
  }
  return cells;
}

/**
 * @param {Frame} frame
 * @param {Point} cell of the world, within the frame's bounds
 * @returns {number}
 */
export function stateAt({ bounds, reduce, columns, cells }, [x, y]) {
  return cells[Math.floor((y - bounds.y) / reduce) * columns + Math.floor((x - bounds.x) / reduce)];
}

/**
 * @param {Frame} frame
 * @param {number} most
 * @returns {import("./api.js").Cell[] | null} in the world's coordinates; null if there are more
 */
export function liveCells({ bounds, reduce, columns, cells }, most) {
  /** @type {import("./api.js").Cell[]} */
  const found = [];
  for (let at = 0; at < cells.length; at++) {
    if (cells[at] === 0) continue;
    if (found.length === most) return null;
    const [column, row] = [at % columns, Math.floor(at / columns)];
    found.push([bounds.x + column * reduce, bounds.y + row * reduce, cells[at]]);
  }
  return found;
}
