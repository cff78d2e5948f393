// The page at /embed: one world, its generation, and play and pause. Pausing only stops looking,
// so nothing here changes anything on the server.

import { readAddress } from "./address.js";
import { colour, contextOf, element, setText } from "./dom.js";

/** @typedef {import("./api.js").Session} Session */

const MOST_FPS = 30;
const CELLS_A_SECOND = 2 ** 23;
const RETRY_MS = 2000;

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

/** @param {Session} session */
function show({ width, height, generation, packed = "" }) {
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
 * Resolves when the stream breaks or is aborted.
 * @param {Session} session
 * @param {AbortSignal} signal
 */
async function stream({ width, height }, signal) {
  const fps = String(Math.min(MOST_FPS, CELLS_A_SECOND / (width * height)));
  const events = new EventSource(urlOf("/events", { format: "packed", fps }));
  events.addEventListener("board", ({ data }) => show(JSON.parse(data)));
  await new Promise((resolve) => {
    events.addEventListener("error", resolve);
    signal.addEventListener("abort", resolve);
  });
  events.close();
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
    if (session && !signal.aborted) await stream(session, signal);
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
