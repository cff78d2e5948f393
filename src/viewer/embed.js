// The page at /embed: one world, its generation, and play and pause. Pausing only stops looking,
// so nothing here changes anything on the server.

import { readAddress } from "./address.js";
import { contextOf, element, make, setText, sleep } from "./dom.js";
import { frameOf } from "./frame.js";
import { queryOf } from "./geometry.js";
import { hexOf, paletteOf } from "./palette.js";
import { Picture } from "./picture.js";
import { bitsIn } from "./viewport.js";

/** @typedef {import("./api.js").Session} Session */
/** @typedef {import("./api.js").Viewport} Viewport */

const MOST_FPS = 30;
const BITS_A_SECOND = 2 ** 23;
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
const picture = new Picture(element("board", HTMLCanvasElement));
const givenColours = readColours();
const givenPalette = givenColours.map((colour) => colour && asHex(colour));
let isPlaying = true;
let watching = new AbortController();

/**
 * @param {string} route
 * @param {Record<string, string | number>} query
 * @returns {URL}
 */
function urlOf(route, query) {
  const fields = Object.entries(token ? { ...query, token } : query);
  const search = new URLSearchParams(fields.map(([name, value]) => [name, String(value)]));
  return new URL(`../sessions/${id}${route}?${search}`, import.meta.url);
}

/**
 * The browser checks each, so that nothing but a colour gets into a style.
 * @returns {(string | undefined)[]} from state 0 up
 */
function readColours() {
  const outsideBrackets = /,(?![^(]*\))/;
  const given = colors?.split(outsideBrackets) ?? [];
  return given.map((text) =>
    [text, `#${text}`].find((spelling) => CSS.supports("color", spelling)),
  );
}

/**
 * @param {string} colour any of CSS
 * @returns {string} as #rrggbb
 */
function asHex(colour) {
  const context = contextOf(make("canvas", { width: 1, height: 1 }));
  context.fillStyle = colour;
  context.fillRect(0, 0, 1, 1);
  return hexOf([...context.getImageData(0, 0, 1, 1).data.slice(0, 3)]);
}

/**
 * All of a finite world. On the plane, a square with room round the cells.
 * @param {Session} session
 * @returns {Viewport}
 */
function viewportOf({ topology, bounds }) {
  if (topology !== "plane") return { window: bounds, reduce: 1 };

  const needed = Math.max(LEAST_SIDE, 1.5 * bounds.width, 1.5 * bounds.height);
  const side = 2 ** Math.min(52, Math.ceil(Math.log2(needed)));
  const x = Math.floor(bounds.x + (bounds.width - side) / 2);
  const y = Math.floor(bounds.y + (bounds.height - side) / 2);
  return { window: { x, y, width: side, height: side }, reduce: Math.max(1, side / MOST_SIDE) };
}

/**
 * @param {Session} session
 * @param {import("./frame.js").Frame} frame
 */
function show(session, frame) {
  const palette = paletteOf(session).map((usual, state) => givenPalette[state] ?? usual);
  picture.paint(frame, palette, "plain");
  document.body.style.background = givenColours[0] ?? palette[0];
  document.body.style.color = palette[1];
  setText("generation", session.generation.toLocaleString());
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
  const viewport = viewportOf(session);
  const fps = Math.min(MOST_FPS, BITS_A_SECOND / bitsIn(viewport, session.states));
  const events = new EventSource(
    urlOf("/events", { format: "changes", fps, ...queryOf(viewport) }),
  );
  /** @type {import("./frame.js").Frame | undefined} */
  let frame;
  events.addEventListener("board", ({ data }) => {
    const news = JSON.parse(data);
    frame = frameOf(news, viewport.reduce, frame);
    if (frame) show(news, frame);
  });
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
    await sleep(RETRY_MS);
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
document.body.style.background = givenColours[0] ?? "";
update();
