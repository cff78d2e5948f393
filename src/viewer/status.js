// What the page says about the open world: its title, whether it is live, and what to beware of.

import { hasStatus, mayPass, Unreachable } from "./api.js";
import { askForKey, guestToken, mayDraw } from "./credentials.js";
import { chosen, element, setShown, setText } from "./dom.js";
import { dismiss, on, showError, showNotice } from "./messages.js";
import { count, explain, label, sizeOf } from "./wording.js";

/** @typedef {import("./viewer.js").Viewer} Viewer */
/** @typedef {import("./world.js").World} World */

/** @type {Record<string, string | undefined>} */
const TOPOLOGIES = { bounded: "with walls", klein: "Klein bottle", cross: "cross-surface" };
const WELL = ["Live", "Paused", "Looking back", "Going back", "Catching up"];

/** @param {Viewer} viewer */
export function showStatus(viewer) {
  setShown("role", guestToken !== null);
  setText("role", mayDraw ? "You may watch and draw" : "Watch only");
  on("unlock", "click", askForKey);

  const show = () => {
    const { world, opened } = viewer;
    const trouble = troubleOf(viewer);
    const status = statusOf(viewer, trouble);
    setText("status", status);
    element("status", HTMLElement).classList.toggle("well", WELL.includes(status));
    setShown("unlock", hasStatus(trouble, 401) && mayPass(trouble));
    setText("note", world ? noteOn(world) : "");
    for (const part of document.querySelectorAll(".needs-world"))
      part.toggleAttribute("disabled", !world);
    showTitle(opened?.feed.now && opened.shown);
  };
  viewer.addEventListener("update", show);
  element("tools", HTMLElement).addEventListener("change", show);
  tellOfTrouble(viewer);
}

/**
 * @param {Viewer} viewer
 * @returns {unknown}
 */
function troubleOf({ opened, trouble }) {
  return opened ? opened.feed.trouble : trouble;
}

/** @param {Viewer} viewer */
function tellOfTrouble(viewer) {
  /** @type {unknown} */
  let told = null;
  viewer.addEventListener("open", () => (told = null));
  viewer.addEventListener("update", () => {
    // The status says enough of a short outage, and each retry's error need not be told again.
    const trouble = troubleOf(viewer);
    const news = trouble instanceof Unreachable ? null : trouble;
    if (news && told && explain(news) === explain(told)) return;
    if (told) dismiss(told);
    told = news;

    const { opened } = viewer;
    if (hasStatus(news, 404) && opened?.isDeletedHere)
      showNotice(`You have deleted “${label(opened.shown)}”.`);
    else if (news) showError(news);
  });
}

/**
 * @param {Viewer} viewer
 * @param {unknown} trouble
 * @returns {string}
 */
function statusOf({ world, isCreating }, trouble) {
  if (isCreating) return "Starting a world";
  if (world?.outbox.delay === "failing") return "Not saved yet: trying again";
  if (!trouble) return statusOfWorld(world);
  if (!mayPass(trouble)) return "No world";
  return hasStatus(trouble, 401) ? "Locked" : "Reconnecting";
}

/**
 * @param {World | null} world
 * @returns {string}
 */
function statusOfWorld(world) {
  const now = world?.feed.now;
  if (!world || !now?.frame) return "Opening";
  const { feed, outbox, past } = world;
  if (outbox.delay || feed.isLate) return "Waiting for the server";
  if (past.wanted !== null)
    return past.wanted === past.shown?.generation ? "Looking back" : "Going back";
  if (now.paused) return "Paused";
  if (now.stalled) return "Stopped";
  return now.behind ? "Catching up" : "Live";
}

/**
 * @param {World} world
 * @returns {string}
 */
function noteOn({ shown, past, present }) {
  if (past.shown) {
    const later = count(present - past.shown.generation, "later generation");
    return guestToken ? "" : `To play, draw or set a rule here drops the ${later}.`;
  }
  if (shown.stalled) return "It has stopped, because it has grown too large for this server.";
  if (shown.paused || chosen("tools") !== "draw") return "";
  const advice = guestToken ? "" : " Pause it to draw in peace.";
  return `The world is running, so most cells that you draw die at once.${advice}`;
}

/** @param {import("./api.js").Session | null} [session] */
function showTitle(session) {
  const title = session ? `${label(session)} · life-server` : "life-server";
  if (document.title !== title) document.title = title;
  setText("name", session ? label(session) : "");
  if (!session) return setText("facts", "");
  const { topology, grid, rule } = session;
  const edges = TOPOLOGIES[topology] ?? topology;
  const suffix = grid ? `:${grid}` : "";
  setText("facts", `${sizeOf(session)} ${edges} · ${rule}${suffix}`);
}
