// "What is this?": the fate of the cells that are shown, in their world and on the plane.

import { ask, latestOnly } from "./api.js";
import { element, make, setShown, setText } from "./dom.js";
import { describeCode, describeFate } from "./fates.js";
import { thumbnailOf } from "./patterns.js";
import { ruleField } from "./rules.js";
import { slidOffEdges, touchesEdge } from "./seams.js";
import { count, explain } from "./wording.js";

/** @typedef {import("./fates.js").Analysis} Analysis */
/** @typedef {import("./fates.js").Objects} Objects */
/** @typedef {import("./world.js").World} World */
/** @typedef {Awaited<ReturnType<World["asSource"]>>} Source */

const MOST_KINDS = 60;
/** More cells than these are not fetched to see whether any straddle an edge. */
const MOST_POINTS = 50_000;

const dialog = element("analysis-dialog", HTMLDialogElement);
const newAnalysis = latestOnly();

/** @param {import("./viewer.js").Viewer} viewer */
export function offerAnalysis(viewer) {
  viewer.on("analyse", "click", analyse);
  dialog.addEventListener("close", () => {
    if (!dialog.open) newAnalysis();
  });
  viewer.addEventListener("open", () => dialog.close());
}

/** @param {World} world */
async function analyse(world) {
  const signal = newAnalysis();
  const isPlane = world.shown.topology === "plane";
  setShown("on-plane", !isPlane);
  setShown("cut", false);
  showCensus([]);
  setText("analysed", "");
  for (const id of ["fate-here", "fate-on-plane"]) setText(id, "Working it out…");
  dialog.showModal();

  const source = await world.asSource();
  const start = source.from_generation;
  setText("analysed", `, from generation ${start.toLocaleString()}`);

  /**
   * @param {string} id
   * @param {object | Promise<object>} body
   */
  const showFate = async (id, body) => {
    try {
      /** @type {Analysis} */
      const analysis = await ask({ method: "POST", path: "/analyze", body: await body }, signal);
      signal.throwIfAborted();
      setText(id, describeFate(analysis, start));
      if (analysis.census) showCensus(analysis.census);
    } catch (error) {
      if (!signal.aborted) setText(id, explain(error));
    }
  };
  showFate("fate-here", source);
  if (!isPlane) showFate("fate-on-plane", onPlane(world, source, signal));
}

/**
 * The fields that put a finite world's cells on the plane. It tells if an edge cuts through them.
 * @param {World} world
 * @param {Source} source
 * @param {AbortSignal} signal
 * @returns {Promise<object>}
 */
async function onPlane({ path, shown }, source, signal) {
  const asTheyAre = { ...source, topology: "plane" };
  if (shown.topology === "bounded") return asTheyAre;
  if (Number(shown.population) > MOST_POINTS) {
    setShown("cut", true);
    return asTheyAre;
  }

  const query = { format: "points", generation: source.from_generation };
  const { points, rule } = await ask({ method: "GET", path, query }, signal);
  if (!touchesEdge(points, shown)) return asTheyAre;

  const isPlainTorus = shown.topology === "torus" && !shown.grid;
  const slid = isPlainTorus ? slidOffEdges(points, shown) : points;
  const isCut = touchesEdge(slid, shown);
  setShown("cut", isCut);
  return isCut ? asTheyAre : { points: slid, ...ruleField(rule) };
}

/** @param {Objects[]} census */
function showCensus(census) {
  const rest = census.length - MOST_KINDS;
  setText("census-rest", rest > 0 ? `And ${count(rest, "rarer kind")}.` : "");
  element("census", HTMLElement).replaceChildren(...census.slice(0, MOST_KINDS).map(itemOf));
}

/**
 * @param {Objects} objects
 * @returns {HTMLElement}
 */
function itemOf({ apgcode, name, count }) {
  // The code of a very large object has no cells.
  const picture = apgcode.startsWith("ov_") ? [] : [thumbnailOf({ name: apgcode })];
  const words = make(
    "p",
    {},
    make("b", {}, `${count.toLocaleString()} ×`),
    " ",
    name ?? describeCode(apgcode),
  );
  if (!name) words.append(" ", make("code", { className: "hint" }, apgcode));
  return make("li", { title: apgcode, className: name ? "" : "unnamed" }, ...picture, words);
}
