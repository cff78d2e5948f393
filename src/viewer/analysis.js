// "What is this?": the fate of the cells that are shown, in their world and on the plane.

import { ask, latestOnly } from "./api.js";
import { element, make, setText } from "./dom.js";
import { explain } from "./messages.js";
import { paintThumbnail, shapeOf } from "./patterns.js";

/** @typedef {{apgcode: string, name: string | null, count: number}} Objects */
/**
 * @typedef {object} Analysis
 * @property {string} kind
 * @property {number | null} settled_at
 * @property {number | null} period
 * @property {number | null} dx
 * @property {number | null} dy
 * @property {number | null} growth
 * @property {Objects[] | null} census
 * @property {{generation: number, population: number | null}} final
 */

const MOST_KINDS = 60;

const dialog = element("analysis-dialog", HTMLDialogElement);
const newAnalysis = latestOnly();

/** @param {import("./viewer.js").Viewer} viewer */
export function offerAnalysis(viewer) {
  viewer.on("analyse", "click", async (world) => {
    const signal = newAnalysis();
    element("census", HTMLElement).replaceChildren();
    setText("census-rest", "");
    dialog.showModal();
    const file = world.asFile(signal);
    const [, onPlane] = await Promise.all([
      showFate("fate-here", file, null, signal),
      showFate("fate-on-plane", file, "plane", signal),
    ]);
    if (onPlane?.census) await showCensus(onPlane.census, signal);
  });
  dialog.addEventListener("close", () => {
    if (!dialog.open) newAnalysis();
  });
  viewer.addEventListener("open", () => dialog.close());
}

/**
 * @param {string} id
 * @param {Promise<Blob>} file
 * @param {string | null} topology
 * @param {AbortSignal} signal
 * @returns {Promise<Analysis | null>}
 */
async function showFate(id, file, topology, signal) {
  setText(id, "Working it out…");
  try {
    const analysis = await ask(
      { method: "POST", path: "/analyze", query: { topology }, body: await file },
      signal,
    );
    signal.throwIfAborted();
    setText(id, describe(analysis));
    return analysis;
  } catch (error) {
    if (!signal.aborted) setText(id, explain(error));
    return null;
  }
}

/**
 * @param {number | null} number
 * @param {string} noun
 * @returns {string}
 */
function count(number, noun) {
  return `${number?.toLocaleString()} ${noun}${number === 1 ? "" : "s"}`;
}

/**
 * @param {Analysis} analysis
 * @returns {string}
 */
function describe({ kind, settled_at, period, dx, dy, growth, final }) {
  const cells = count(final.population, "cell");
  const every = count(period, "generation");
  const after = `after ${count(settled_at, "more generation")}`;
  switch (kind) {
    case "still_life":
      return `A still life of ${cells}: it never changes.`;
    case "oscillator":
      return `It repeats every ${every}.`;
    case "spaceship":
      return `A spaceship: it moves ${movement(dx ?? 0, dy ?? 0)} every ${every}.`;
    case "dies":
      return settled_at ? `It dies out ${after}.` : "It is empty.";
    case "grows":
      return `It seems to grow for ever, by ${count(growth, "cell")} every ${every}.`;
    case "settles": {
      const when = settled_at ? `It settles ${after}` : "It has settled";
      const settling = `${when}, with ${cells}.`;
      if (period === null) return settling;
      return period === 1
        ? `${settling} Then it is still.`
        : `${settling} Then it repeats every ${every}.`;
    }
    default:
      return `Its fate is still unknown ${count(final.generation, "generation")} on.`;
  }
}

/**
 * @param {number} dx
 * @param {number} dy
 * @returns {string}
 */
function movement(dx, dy) {
  const parts = [];
  if (dx !== 0) parts.push(`${count(Math.abs(dx), "cell")} ${dx > 0 ? "right" : "left"}`);
  if (dy !== 0) parts.push(`${count(Math.abs(dy), "cell")} ${dy > 0 ? "down" : "up"}`);
  return parts.join(" and ");
}

/**
 * @param {Objects[]} census
 * @param {AbortSignal} signal
 */
async function showCensus(census, signal) {
  const rest = census.length - MOST_KINDS;
  setText("census-rest", rest > 0 ? `And ${count(rest, "rarer kind")}.` : "");
  const entries = census.slice(0, MOST_KINDS).map(({ apgcode, name, count }) => {
    const picture = make("canvas", { className: "thumbnail" });
    const words = [
      make("b", {}, `${count.toLocaleString()} ×`),
      " ",
      make("span", {}, name ?? apgcode),
    ];
    return {
      apgcode,
      picture,
      item: make("li", { title: apgcode }, picture, make("p", {}, ...words)),
    };
  });
  element("census", HTMLElement).replaceChildren(...entries.map(({ item }) => item));
  // One at a time, which leaves connections for the rest of the page. The code of a very large
  // object has no cells.
  for (const { apgcode, picture } of entries) {
    if (!apgcode.startsWith("ov_")) paintThumbnail(picture, await shapeOf(apgcode, signal));
  }
}
