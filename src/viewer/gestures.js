// Panning, zooming and drawing on the canvas, by pointer and by keyboard.

import { contains } from "./camera.js";
import { chosen } from "./dom.js";

/** @typedef {import("./api.js").Point} Point */
/** @typedef {import("./board.js").Board} Board */
/** @typedef {(stroke: import("./board.js").Stroke) => void} Edit */

/** @type {Record<string, Point | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PAN_PIXELS = 60;

/** @param {Board} board @param {Point} cell @returns {boolean} */
function inWorld(board, [x, y]) {
  return contains({ x: 0, y: 0, ...board.camera.world }, { x, y, width: 1, height: 1 });
}

/** @param {Board} board @param {Edit} edit */
export function followPointers(board, edit) {
  const { canvas, camera } = board;
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  /** @type {import("./board.js").Stroke | null} */
  let stroke = null;

  /** Adds every cell between two pixels, so that a quick drag leaves no gaps. @param {Point} from @param {Point} to */
  function trace(from, to) {
    const [[x0, y0], [x1, y1]] = [camera.toWorld(from), camera.toWorld(to)];
    const steps = Math.ceil(Math.max(Math.abs(x1 - x0), Math.abs(y1 - y0))) || 1;
    for (let step = 0; step <= steps; step++) {
      /** @type {Point} */
      const cell = [Math.floor(x0 + ((x1 - x0) * step) / steps), Math.floor(y0 + ((y1 - y0) * step) / steps)];
      if (inWorld(board, cell) && String(stroke?.cells.at(-1)) !== String(cell)) stroke?.cells.push(cell);
    }
    board.redraw();
  }

  canvas.addEventListener("pointerdown", (event) => {
    /** @type {Point} */
    const at = [event.offsetX, event.offsetY];
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, at);
    // A second finger turns a stroke into a pinch.
    const draws = chosen("tools") !== "move" && event.button === 0 && pointers.size === 1;
    board.stroke = stroke = draws ? { cells: [], alive: chosen("tools") === "draw" } : null;
    board.cursor = null;
    trace(at, at);
  });

  canvas.addEventListener("pointermove", (event) => {
    const from = pointers.get(event.pointerId);
    if (!from) return;
    /** @type {Point} */
    const to = [event.offsetX, event.offsetY];
    const other = [...pointers.values()].find((pointer) => pointer !== from);
    pointers.set(event.pointerId, to);
    if (stroke) return trace(from, to);
    if (!other) return camera.pan(to[0] - from[0], to[1] - from[1]);
    const [before, after] = [from, to].map(([x, y]) => Math.hypot(x - other[0], y - other[1]) || 1);
    camera.zoom(after / before, other);
  });

  canvas.addEventListener("lostpointercapture", (event) => {
    pointers.delete(event.pointerId);
    if (stroke?.cells.length) edit(stroke);
    stroke = null;
  });

  /** @param {WheelEvent} event */
  const zoom = (event) => {
    event.preventDefault();
    camera.zoom(2 ** (-event.deltaY / (event.deltaMode ? 9 : 300)), [event.offsetX, event.offsetY]);
  };
  canvas.addEventListener("wheel", zoom, { passive: false });
}

/** @param {Board} board @param {Edit} edit */
export function followArrowKeys(board, edit) {
  const { canvas, camera } = board;
  canvas.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (event.key === "Enter" && board.cursor) edit({ cells: [board.cursor], alive: !board.isAlive(board.cursor) });
    if (!arrow || event.altKey || event.metaKey) return;
    event.preventDefault();
    if (event.shiftKey) return camera.pan(-arrow[0] * PAN_PIXELS, -arrow[1] * PAN_PIXELS);

    const [x, y] = board.cursor ?? [Math.floor(camera.x), Math.floor(camera.y)];
    /** @type {Point} */
    const cell = [x + arrow[0], y + arrow[1]];
    if (!inWorld(board, cell)) return;
    board.cursor = cell;
    if (!contains(camera.visible(0), { x: cell[0], y: cell[1], width: 1, height: 1 })) {
      camera.pan((camera.x - cell[0]) * camera.scale, (camera.y - cell[1]) * camera.scale);
    }
    board.redraw();
  });
}
