// Taking a copy of a world away: as a GIF, as a pattern file, or as a curl command.

import { download } from "./api.js";
import { copy } from "./clipboard.js";
import { asCurl } from "./curl.js";
import { element, make, setShown, setText } from "./dom.js";
import { clamp, queryOf } from "./geometry.js";
import { label } from "./wording.js";

/** @typedef {import("./world.js").World} World */

const LONGEST_SHOWN = 600;
const GIF_FRAMES = 120;
const GIF_FPS = { least: 2, most: 25 };
/** A browser may not begin to read a download at once. */
const DOWNLOAD_MS = 10_000;

/** @param {import("./viewer.js").Viewer} viewer */
export function offerCopies(viewer) {
  viewer.on("copy-curl", "click", async (world) => {
    const file = await world.asFile();
    await copy(element("copy-curl", HTMLElement), commands(world, await file.text()));
  });
  viewer.on("download", "click", async (world) => save(await world.asFile(), world, "rle"));
  viewer.on("download-gif", "click", async (world) => {
    const button = element("download-gif", HTMLElement);
    button.classList.add("busy");
    try {
      save(await animation(world, viewer.board.camera.visible(0)), world, "gif");
    } finally {
      button.classList.remove("busy");
    }
  });
}

/** @param {World} world */
export function showCommands(world) {
  setText("curl", commands(world, "(the cells go here)"));
  const change = world.lastChange ? asCurl(world.lastChange) : "";
  setShown("last-change", change !== "");
  const isLong = change.length > LONGEST_SHOWN;
  setText("last-change-curl", isLong ? `${change.slice(0, LONGEST_SHOWN)}…` : change);
}

/**
 * They make a like world and read this one, and change nothing in it.
 * @param {World} world
 * @param {string} rle
 * @returns {string}
 */
function commands({ path, shown }, rle) {
  const isPlane = shown.topology === "plane";
  const query = {
    name: shown.name,
    rate: shown.rate,
    paused: shown.paused || null,
    reseed: shown.reseed ? true : null,
    topology: isPlane ? "plane" : null,
    format: "none",
  };
  const format = isPlane || shown.states ? "rle" : "rows";
  const read = { method: "GET", path, query: { format } };
  return `${asCurl({ method: "POST", path: "/sessions", query }, rle)}\n\n${asCurl(read)}\n`;
}

/**
 * The generations that follow the one shown.
 * @param {World} world
 * @param {import("./api.js").Rect} window
 * @returns {Promise<Blob>}
 */
async function animation(world, window) {
  const fps = clamp(world.shown.rate, GIF_FPS.least, GIF_FPS.most);
  const frames = { start: 0, generations: GIF_FRAMES - 1, fps };
  const query = { ...(await world.asSource()), ...frames, ...queryOf({ window, reduce: 1 }) };
  return download({ method: "GET", path: "/step.gif", query });
}

/**
 * @param {Blob} content
 * @param {World} world
 * @param {string} ending
 */
function save(content, world, ending) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  make("a", { href, download: `${label(world.shown)}.${ending}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}
