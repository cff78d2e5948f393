// The page at /embed: one world, its generation, and play and pause. Pausing only stops looking,
// so nothing here changes anything on the server.

import { readAddress } from "./address.js";
import { colour, contextOf, element, setText } from "./dom.js";

/** @typedef {import("./api.js").Session} Session */
/** @typedef {import("./api.js").Rect} Rect */
/** @typedef {{area: Rect, reduce: number}} Viewport */

const MOST_FPS = 30;
const CELLS_A_SECOND = 2 ** 23;
const RETRY_MS = 2000;
const FOLLOW_MS = 3000;

/** The plane is looked at through a square with a side between these, after reducing. */
const LEAST_SIDE = 32;
const MOST_SIDE = 512;

/** @type {Record<number, string | undefined>} */
const REFUSALS = {
  401: "This link has no valid token.",
  403: "This link is for another world.",
  404: "This world has been deleted, or has expired.",
};

const { id, token, colors } = readAddress();
const canvas = element("board", HTMLCanvasElement);
let isPlaying = true;
let watching = new AbortController();

/**
 * @param {string} route
 * @param {Record<string, string>} query
 * @returns {URL}
 */
function urlOf(route, query) {
  const search = new URLSearchParams(token ? { ...query, token } : query);
  return new URL(`../sessions/${id}${route}?${search}`, import.meta.url);
}

/** The browser checks each, so that nothing but a colour gets into a style. */
function setColours() {
  const outsideBrackets = /,(?![^(]*\))/;
  const given = colors?.split(outsideBrackets) ?? [];
  for (const [state, variable] of ["--dead", "--alive"].entries()) {
    const spellings = [given[state], `#${given[state]}`];
    const valid = spellings.find((text) => CSS.supports("color", text));
    if (valid) document.documentElement.style.setProperty(variable, valid);
  }
}

/**
 * All of a finite world. On the plane, a square with room round the cells.
 * @param {Session} session
 * @returns {Viewport}
 */
function viewportOf({ topology, bounds }) {
  if (topology !== "plane") return { area: bounds, reduce: 1 };

  const needed = Math.max(LEAST_SIDE, 1.5 * bounds.width, 1.5 * bounds.height);
  const side = 2 ** Math.min(52, Math.ceil(Math.log2(needed)));
  const x = Math.floor(bounds.x + (bounds.width - side) / 2);
  const y = Math.floor(bounds.y + (bounds.height - side) / 2);
  return { area: { x, y, width: side, height: side }, reduce: Math.max(1, side / MOST_SIDE) };
}

/**
 * @param {Session} session
 * @param {number} reduce
 */
function show({ bounds, generation, packed = "" }, reduce) {
  const [width, height] = [bounds.width / reduce, bounds.height / reduce];
  // The image is as wide as the packed rows, so that each bit has a pixel.
  const image = new ImageData(Math.ceil(width / 8) * 8, height);
  const pixels = new Uint32Array(image.data.buffer);
  const bytes = atob(packed);
  const opaque = 0xffffffff;
  for (let cell = 0; cell < pixels.length; cell++) {
    if (bytes.charCodeAt(cell >> 3) & (0x80 >> (cell & 7))) pixels[cell] = opaque;
  }

  Object.assign(canvas, { width, height });
  const context = contextOf(canvas);
  context.putImageData(image, 0, 0);
  context.globalCompositeOperation = "source-in";
  context.fillStyle = colour("--alive");
  context.fillRect(0, 0, width, height);
  setText("generation", generation.toLocaleString());
  setText("status", "");
}

/**
 * Resolves to false when the stream breaks or is aborted. On the plane it resolves to true after a
 * while, so that the viewport can follow the cells.
 * @param {Session} session
 * @param {AbortSignal} signal
 * @returns {Promise<boolean>}
 */
async function stream(session, signal) {
  const { area, reduce } = viewportOf(session);
  const cells = (area.width / reduce) * (area.height / reduce);
  const query = {
    format: "packed",
    fps: String(Math.min(MOST_FPS, CELLS_A_SECOND / cells)),
    window: [area.x, area.y, area.width, area.height].join(),
    reduce: String(reduce),
  };
  const events = new EventSource(urlOf("/events", query));
  events.addEventListener("board", ({ data }) => show(JSON.parse(data), reduce));
  const isHealthy = await new Promise((resolve) => {
    events.addEventListener("error", () => resolve(false));
    signal.addEventListener("abort", () => resolve(false));
    if (session.topology === "plane") setTimeout(() => resolve(true), FOLLOW_MS);
  });
  events.close();
  return isHealthy;
}

/**
 * A stream does not say why it was refused, so a plain read comes before each.
 * @param {AbortSignal} signal
 */
async function watch(signal) {
  while (!signal.aborted) {
    const response = await fetch(urlOf("", { format: "none" }), { signal }).catch(() => null);
    const refusal = response && REFUSALS[response.status];
    if (refusal) return setText("status", refusal);

    const session = response?.ok ? await response.json().catch(() => null) : null;
    if (session && !signal.aborted && (await stream(session, signal))) continue;
    if (signal.aborted) return;
    setText("status", "Reconnecting");
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

function update() {
  watching.abort();
  watching = new AbortController();
  setText("play", isPlaying ? "Pause" : "Play");
  if (!id) setText("status", "Put a world's id after the # of this address.");
  else if (isPlaying && !document.hidden) watch(watching.signal);
}

element("play", HTMLElement).addEventListener("click", () => {
  isPlaying = !isPlaying;
  update();
});
document.addEventListener("visibilitychange", update);
addEventListener("hashchange", () => location.reload());
setColours();
update();
