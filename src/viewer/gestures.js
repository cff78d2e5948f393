// Panning, zooming, drawing and stamping on the canvas, by pointer and by keyboard.

import { contains } from "./camera.js";
import { chosen } from "./dom.js";
import { attempt } from "./messages.js";

/** @typedef {import("./api.js").Point} Point */
/** @typedef {import("./viewer.js").Viewer} Viewer */
/** @typedef {import("./stamp.js").Stamp} Stamp */

/** @type {Record<string, Point | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PAN_PIXELS = 60;

/** @param {Viewer} viewer @param {Point} cell @returns {boolean} */
function inWorld({ world, board }, [x, y]) {
  return world !== null && contains({ x: 0, y: 0, ...board.camera.world }, { x, y, width: 1, height: 1 });
}

/** @param {Viewer} viewer @param {Stamp} stamp @param {Point} cell */
function putStamp({ world, board }, stamp, cell) {
  const cells = stamp.at(cell, board.camera.world);
  if (!cells) throw new Error("That pattern is larger than this world.");
  return cells.length && world?.draw({ cells, alive: true });
}

/** @param {Viewer} viewer @param {Stamp} stamp */
export function followPointers(viewer, stamp) {
  const { board } = viewer;
  const { canvas, camera } = board;
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  /** The tool of the press that is under way. */
  let tool = "move";
  /** @type {Point | null} */
  let hovered = null;

  board.ghost = () => {
    const cell = board.cursor ?? hovered;
    return (chosen("tools") === "stamp" && cell && inWorld(viewer, cell) && stamp.at(cell, camera.world)) || [];
  };

  /** @param {Point | null} pixel */
  function hover(pixel) {
    hovered = pixel && camera.cellAt(pixel);
    if (chosen("tools") === "stamp") board.redraw();
  }

  /** Adds every cell between two pixels, so that a quick drag leaves no gaps. @param {Point} from @param {Point} to */
  function trace(from, to) {
    const [[x0, y0], [x1, y1], cells] = [camera.toWorld(from), camera.toWorld(to), board.stroke?.cells];
    const steps = Math.ceil(Math.max(Math.abs(x1 - x0), Math.abs(y1 - y0))) || 1;
    for (let step = 0; step <= steps; step++) {
      /** @type {Point} */
      const cell = [Math.floor(x0 + ((x1 - x0) * step) / steps), Math.floor(y0 + ((y1 - y0) * step) / steps)];
      if (inWorld(viewer, cell) && String(cells?.at(-1)) !== String(cell)) cells?.push(cell);
    }
    board.redraw();
  }

  canvas.addEventListener("pointerdown", (event) => {
    /** @type {Point} */
    const at = [event.offsetX, event.offsetY];
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, at);
    // A second finger turns a stroke into a pinch.
    tool = event.button === 0 && pointers.size === 1 ? chosen("tools") : "move";
    board.stroke = tool === "draw" || tool === "erase" ? { cells: [], alive: tool === "draw" } : null;
    board.cursor = null;
    hover(tool === "stamp" ? at : null);
    trace(at, at);
  });

  canvas.addEventListener("pointermove", (event) => {
    /** @type {Point} */
    const to = [event.offsetX, event.offsetY];
    const from = pointers.get(event.pointerId);
    if (from) pointers.set(event.pointerId, to);
    if (!from || tool === "stamp") return hover(to);
    if (tool !== "move") return trace(from, to);
    const other = [...pointers.values()].find((pointer) => pointer !== to);
    // Of two fingers, each moves the point between them half as far.
    camera.pan((to[0] - from[0]) / pointers.size, (to[1] - from[1]) / pointers.size);
    if (!other) return;
    const [before, after] = [from, to].map(([x, y]) => Math.hypot(x - other[0], y - other[1]) || 1);
    camera.zoom(after / before, [(to[0] + other[0]) / 2, (to[1] + other[1]) / 2]);
  });

  canvas.addEventListener("pointerup", () => {
    const [{ stroke }, cell] = [board, hovered];
    if (stroke?.cells.length) attempt(() => viewer.world?.draw(stroke));
    if (tool === "stamp" && cell && inWorld(viewer, cell)) attempt(() => putStamp(viewer, stamp, cell));
  });

  canvas.addEventListener("lostpointercapture", (event) => {
    pointers.delete(event.pointerId);
    [tool, board.stroke] = ["move", null];
    hover(null);
    board.redraw();
  });
  canvas.addEventListener("pointerleave", () => hover(null));

  /** @param {WheelEvent} event */
  const zoom = (event) => {
    event.preventDefault();
    camera.zoom(2 ** (-event.deltaY / (event.deltaMode ? 9 : 300)), [event.offsetX, event.offsetY]);
  };
  canvas.addEventListener("wheel", zoom, { passive: false });
}

/** @param {Viewer} viewer @param {Stamp} stamp */
export function followArrowKeys(viewer, stamp) {
  const { board } = viewer;
  const { canvas, camera } = board;

  /** @param {Point} cell */
  function use(cell) {
    if (chosen("tools") === "stamp") return putStamp(viewer, stamp, cell);
    return viewer.world?.draw({ cells: [cell], alive: !board.isAlive(cell) });
  }

  canvas.addEventListener("keydown", (event) => {
    const [arrow, { cursor }] = [ARROWS[event.key], board];
    if (event.key === "Enter" && cursor) attempt(() => use(cursor));
    if (!arrow || event.altKey || event.metaKey) return;
    event.preventDefault();
    if (event.shiftKey) return camera.pan(-arrow[0] * PAN_PIXELS, -arrow[1] * PAN_PIXELS);

    const [x, y] = cursor ?? [Math.floor(camera.x), Math.floor(camera.y)];
    /** @type {Point} */
    const cell = [x + arrow[0], y + arrow[1]];
    if (!inWorld(viewer, cell)) return;
    board.cursor = cell;
    if (!contains(camera.visible(0), { x: cell[0], y: cell[1], width: 1, height: 1 })) {
      camera.pan((camera.x - cell[0]) * camera.scale, (camera.y - cell[1]) * camera.scale);
    }
    board.redraw();
  });
}
