// Fit and Follow. A stream has only the cells in sight, so on the plane the server is asked where
// the others are.

import { ask } from "./api.js";
import { element, setShown, sleep } from "./dom.js";
import { contains, withRoom } from "./geometry.js";

/** @typedef {import("./viewer.js").Viewer} Viewer */
/** @typedef {import("./world.js").World} World */

const LOOK_MS = 400;
/** In a running world, the camera moves when the cells come this near to its edge. */
const LEAD = 4;
/** Unless the user has asked for it, following ends before a cell is less than so many pixels. */
const LEAST_UNASKED_SCALE = 1.5;

const follow = element("follow", HTMLInputElement);
let isAskedFor = false;

/** @param {Viewer} viewer */
export function offerFraming(viewer) {
  viewer.on("fit", "click", (world) => fit(viewer, world));
  viewer.on("follow", "change", (world) => {
    isAskedFor = true;
    return follow.checked && fit(viewer, world);
  });
  viewer.addEventListener("move", () => {
    if (!viewer.board.camera.subject) follow.checked = false;
  });
  viewer.addEventListener("open", () => {
    follow.checked = true;
    isAskedFor = false;
  });
  viewer.onUpdate(({ shown }) => setShown("following", shown.topology === "plane"));
  keepFollowing(viewer);
}

/**
 * @param {Viewer} viewer
 * @param {World} world
 */
export async function fit(viewer, world) {
  const { camera } = viewer.board;
  const subject = world.shown.topology === "plane" ? withRoom(await boundsOf(world)) : camera.world;
  if (world === viewer.world) camera.fit(subject);
}

/**
 * After a jump the cells may be anywhere. A camera that the user has placed stays where it is.
 * @param {Viewer} viewer
 */
export function followIfFitted(viewer) {
  if (!viewer.board.camera.subject) return;
  follow.checked = true;
  isAskedFor = true;
}

/**
 * @param {World} world
 * @returns {Promise<import("./api.js").Rect>}
 */
async function boundsOf({ path, past }) {
  const query = { format: "none", generation: past.shown?.generation };
  return (await ask({ method: "GET", path, query, isOptional: true })).bounds;
}

/** @param {Viewer} viewer */
async function keepFollowing(viewer) {
  let seen = "";
  for (;;) {
    await sleep(LOOK_MS);
    const { world } = viewer;
    if (world?.shown.topology !== "plane" || !follow.checked) continue;
    const version = [world.id, world.shown.revision, world.shown.generation, isAskedFor].join();
    if (version === seen) continue;

    // The status line tells of an outage.
    const bounds = await boundsOf(world).catch(() => null);
    if (!bounds || world !== viewer.world || !follow.checked || viewer.board.stroke) continue;
    seen = version;
    if (bounds.width > 0) keepInSight(viewer.board.camera, bounds, world.shown.paused ? 0 : LEAD);
  }
}

/**
 * The camera moves only when it must, so that the picture stays calm.
 * @param {import("./camera.js").Camera} camera
 * @param {import("./api.js").Rect} bounds
 * @param {number} lead
 */
function keepInSight(camera, bounds, lead) {
  const subject = withRoom(bounds);
  const scale = camera.scaleToFit(subject);
  const isTooFar = scale > 3 * camera.scale;
  if (contains(camera.visible(-lead), bounds) && !isTooFar) return;

  if (isAskedFor || scale >= LEAST_UNASKED_SCALE) camera.fit(subject);
  else follow.checked = false;
}
