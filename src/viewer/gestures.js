// Panning, zooming, drawing and stamping on the canvas, by pointer and by keyboard.

import { mayDraw } from "./credentials.js";
import { chosen, element } from "./dom.js";
import { hasCell, isSameCell, nearestIn } from "./geometry.js";
import { attempt, showNotice } from "./messages.js";
import { chosenState } from "./states.js";

/** @typedef {import("./api.js").Cell} Cell */
/** @typedef {import("./api.js").Point} Point */
/** @typedef {import("./viewer.js").Viewer} Viewer */
/** @typedef {import("./stamp.js").Stamp} Stamp */

/** @type {Record<string, Point | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PAN_PIXELS = 60;
/** How far the wheel turns to double the scale. Browsers count it in pixels or in lines. */
const WHEEL_PIXELS = 300;
const WHEEL_LINES = 9;
/** From further away, a stroke would be more cells than anyone means to draw. */
const LEAST_SCALE_TO_DRAW = 0.1;
const DOUBLE_CLICK_MS = 500;
const DOUBLE_CLICK_PIXELS = 4;

/**
 * @param {Viewer} viewer
 * @param {Point} cell
 * @returns {boolean}
 */
function inWorld({ world, board }, cell) {
  return world !== null && hasCell(board.camera.world, cell);
}

/**
 * @param {Viewer} viewer
 * @param {Cell[] | null} cells null for a stamp that does not fit
 */
function draw(viewer, cells) {
  attempt(() => {
    if (!cells) throw new Error("That pattern is larger than this world.");
    return viewer.act((world) => cells.length > 0 && world.draw(cells));
  });
}

/**
 * Pointer events do not count clicks, and the second of a double click would be a second change.
 * @returns {(event: PointerEvent, effect: string) => boolean}
 */
function doubleClickDetector() {
  let last = { time: -Infinity, x: 0, y: 0, effect: "" };
  return ({ timeStamp: time, offsetX: x, offsetY: y }, effect) => {
    const isSoon = time - last.time < DOUBLE_CLICK_MS;
    const isNear = Math.hypot(x - last.x, y - last.y) < DOUBLE_CLICK_PIXELS;
    const isAlike = effect === last.effect;
    last = { time, x, y, effect };
    return isSoon && isNear && isAlike;
  };
}

/**
 * @param {Viewer} viewer
 * @param {Stamp} stamp
 */
export function followPointers(viewer, stamp) {
  const { board } = viewer;
  const { canvas, camera } = board;
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  const isDoubleClick = doubleClickDetector();
  /** The tool of the press that is under way. */
  let tool = "move";
  /** @type {Point | null} */
  let hovered = null;

  board.ghost = () => {
    const cell = board.cursor ?? hovered;
    if (chosen("tools") !== "stamp" || !cell || !inWorld(viewer, cell)) return [];
    return stamp.at(cell, camera.world) ?? [];
  };

  element("tools", HTMLElement).addEventListener("change", () => board.redraw());

  /** @param {Point | null} pixel */
  function hover(pixel) {
    hovered = pixel && camera.cellAt(pixel);
    if (chosen("tools") === "stamp") board.redraw();
  }

  /**
   * Adds every cell between two pixels, so that a quick drag leaves no gaps.
   * @param {Point} from
   * @param {Point} to
   */
  function trace(from, to) {
    const cells = board.stroke;
    if (!cells || camera.scale < LEAST_SCALE_TO_DRAW) return;
    const state = tool === "erase" ? 0 : chosenState();
    const [x0, y0] = camera.toWorld(from);
    const [x1, y1] = camera.toWorld(to);
    const [dx, dy] = [x1 - x0, y1 - y0];
    const steps = Math.ceil(Math.max(Math.abs(dx), Math.abs(dy))) || 1;
    for (let step = 0; step <= steps; step++) {
      /** @type {Point} */
      const cell = [Math.floor(x0 + (dx * step) / steps), Math.floor(y0 + (dy * step) / steps)];
      const last = cells.at(-1);
      const isRepeat = last !== undefined && isSameCell(last, cell);
      if (inWorld(viewer, cell) && !isRepeat) cells.push([...cell, state]);
    }
    board.redraw();
  }

  /**
   * Pans with one pointer, and also zooms with two.
   * @param {Point} from
   * @param {Point} to
   */
  function drag(from, to) {
    // Of two fingers, each moves the point between them half as far.
    camera.pan((to[0] - from[0]) / pointers.size, (to[1] - from[1]) / pointers.size);

    const other = [...pointers.values()].find((pointer) => pointer !== to);
    if (!other) return;
    /** @param {Point} finger */
    const spread = ([x, y]) => Math.hypot(x - other[0], y - other[1]) || 1;
    camera.zoom(spread(to) / spread(from), [(to[0] + other[0]) / 2, (to[1] + other[1]) / 2]);
  }

  canvas.addEventListener("pointerdown", (event) => {
    /** @type {Point} */
    const at = [event.offsetX, event.offsetY];
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, at);
    // A second finger turns a stroke into a pinch.
    tool = event.button === 0 && pointers.size === 1 ? chosen("tools") : "move";
    board.stroke = tool === "draw" || tool === "erase" ? [] : null;
    board.cursor = null;
    hover(tool === "stamp" ? at : null);
    trace(at, at);
  });

  canvas.addEventListener("pointermove", (event) => {
    /** @type {Point} */
    const to = [event.offsetX, event.offsetY];
    const from = pointers.get(event.pointerId);
    if (from) pointers.set(event.pointerId, to);

    if (!from || tool === "stamp") hover(to);
    else if (tool === "move") drag(from, to);
    else trace(from, to);
  });

  canvas.addEventListener("pointerup", (event) => {
    const { stroke } = board;
    if (isDoubleClick(event, `${tool} ${stroke}`)) return;

    if (stroke && camera.scale < LEAST_SCALE_TO_DRAW) showNotice("Zoom in to draw.");
    else if (stroke) draw(viewer, stroke);
    else if (tool === "stamp" && hovered && inWorld(viewer, hovered))
      draw(viewer, stamp.at(hovered, camera.world));
  });

  canvas.addEventListener("lostpointercapture", (event) => {
    pointers.delete(event.pointerId);
    tool = "move";
    board.stroke = null;
    hover(null);
    board.redraw();
  });
  canvas.addEventListener("pointerleave", () => hover(null));

  /** @param {WheelEvent} event */
  const zoom = (event) => {
    event.preventDefault();
    const doubling = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? WHEEL_PIXELS : WHEEL_LINES;
    camera.zoom(2 ** (-event.deltaY / doubling), [event.offsetX, event.offsetY]);
  };
  canvas.addEventListener("wheel", zoom, { passive: false });
}

/**
 * @param {Viewer} viewer
 * @param {Stamp} stamp
 */
export function followArrowKeys(viewer, stamp) {
  const { board } = viewer;
  const { canvas, camera } = board;

  /** @param {Point} cell */
  function use(cell) {
    if (chosen("tools") === "stamp") return draw(viewer, stamp.at(cell, camera.world));
    const state = board.stateAt(cell) === chosenState() ? 0 : chosenState();
    draw(viewer, [[...cell, state]]);
  }

  /** @param {Point} arrow */
  function pan([dx, dy]) {
    const { cursor } = board;
    const [x, y] = [Math.round(camera.x), Math.round(camera.y)];
    camera.pan(-dx * PAN_PIXELS, -dy * PAN_PIXELS);
    if (!cursor) return;
    /** @type {Point} */
    const carried = [cursor[0] + Math.round(camera.x) - x, cursor[1] + Math.round(camera.y) - y];
    board.cursor = nearestIn(board.wholeCells(), carried);
  }

  /** @param {Point} arrow */
  function moveCursor([dx, dy]) {
    const [x, y] = board.cursor ?? [Math.floor(camera.x), Math.floor(camera.y)];
    /** @type {Point} */
    const cell = [x + dx, y + dy];
    if (!inWorld(viewer, cell)) return;
    board.cursor = cell;
    if (!hasCell(board.wholeCells(), cell)) {
      camera.pan((camera.x - cell[0]) * camera.scale, (camera.y - cell[1]) * camera.scale);
    }
    board.redraw();
  }

  canvas.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (event.key === "Enter" && board.cursor) use(board.cursor);
    if (!arrow || event.altKey || event.metaKey) return;
    event.preventDefault();
    if (event.shiftKey || !mayDraw) pan(arrow);
    else moveCursor(arrow);
  });
}
