// What the page says about the open world: its title, and whether it is live.

import { hasStatus, mayPass, Unreachable } from "./api.js";
import { askForKey } from "./credentials.js";
import { element, setText } from "./dom.js";
import { dismiss, explain, on, showError } from "./messages.js";

/** @type {Record<string, string | undefined>} */
const TOPOLOGIES = { bounded: "with walls", klein: "Klein bottle", cross: "cross-surface" };

/**
 * @param {import("./api.js").Summary} session
 * @returns {string}
 */
export function label({ id, name }) {
  return name ?? (id.length > 24 ? `world ${id.slice(-8)}` : id);
}

/** @param {import("./viewer.js").Viewer} viewer */
export function showStatus(viewer) {
  /** @type {unknown} */
  let told = null;
  viewer.addEventListener("update", () => {
    const { world, opened } = viewer;
    const trouble = opened ? opened.feed.trouble : viewer.trouble;
    setText("status", statusOf(viewer, trouble));
    element("status", HTMLElement).classList.toggle(
      "well",
      world !== null && !trouble && !world.waiting,
    );
    element("unlock", HTMLElement).hidden = !(hasStatus(trouble, 401) && mayPass(trouble));
    element("stage", HTMLElement).classList.toggle(
      "past",
      world !== null && world.lookingAt !== null,
    );
    for (const part of document.querySelectorAll(".needs-world"))
      part.toggleAttribute("disabled", !world);
    showTitle(opened?.feed.now && opened.shown);

    // The status says enough of a short outage, and each retry's error need not be told again.
    const news = trouble instanceof Unreachable ? null : trouble;
    if (news && told && explain(news) === explain(told)) return;
    if (told) dismiss(told);
    if (news) showError(news);
    told = news;
  });
  viewer.addEventListener("open", () => {
    if (told) dismiss(told);
    told = null;
  });
  on("unlock", "click", askForKey);
}

/**
 * @param {import("./viewer.js").Viewer} viewer
 * @param {unknown} trouble
 * @returns {string}
 */
function statusOf(viewer, trouble) {
  if (viewer.isCreating) return "Starting a world";
  if (!trouble) return statusOfWorld(viewer.world);
  if (!mayPass(trouble)) return "No world";
  return hasStatus(trouble, 401) ? "Locked" : "Reconnecting";
}

/**
 * @param {import("./world.js").World | null} world
 * @returns {string}
 */
function statusOfWorld(world) {
  const now = world?.feed.now;
  if (!world || now?.packed === undefined) return "Opening";
  if (world.waiting) return "Waiting for the server";
  if (world.lookingAt !== null) return "Looking back";
  if (now.paused) return "Paused";
  return now.behind ? "Catching up" : "Live";
}

/** @param {import("./api.js").Session | null} [session] */
function showTitle(session) {
  const title = session ? `${label(session)} · life-server` : "life-server";
  if (document.title !== title) document.title = title;
  setText("name", session ? label(session) : "");
  if (!session) return setText("facts", "");
  const { width, height, topology, grid, rule } = session;
  const edges = TOPOLOGIES[topology] ?? topology;
  const suffix = grid ? `:${grid}` : "";
  setText("facts", `${width} × ${height} ${edges} · ${rule}${suffix}`);
}
