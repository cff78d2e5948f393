// The server's sessions, newest first, kept up to date. A visitor of a public server may not list
// those, and sees the ones that this browser has made.

import { fragmentOf } from "./address.js";
import { ask, hasStatus, latestOnly } from "./api.js";
import { askForKey, credentials, isLocked } from "./credentials.js";
import { element, make, setText } from "./dom.js";
import { forgetWorld, myWorlds, noteWorld } from "./my-worlds.js";
import { label, sizeOf } from "./wording.js";

/** @typedef {import("./api.js").Summary} Summary */

const PAGE = 20;
const LONGEST_PAGE = 1000;
const REFRESH_MS = 3000;
const LOST_MS = 30_000;

const list = element("sessions", HTMLElement);
const more = element("more", HTMLElement);
const seeAll = element("see-all", HTMLElement);

/** @param {import("./viewer.js").Viewer} viewer */
export function listSessions(viewer) {
  const newListing = latestOnly();
  let wanted = PAGE;
  let drawn = "";
  let timer = 0;

  async function refresh() {
    const signal = newListing();
    clearTimeout(timer);
    const inTime = AbortSignal.any([signal, AbortSignal.timeout(LOST_MS)]);
    // The status line tells of an outage, and a locked page must not keep asking for the key.
    const isWanted = !document.hidden && !isLocked();
    const isVisitor = credentials().secret === null && myWorlds().length > 0;
    let listing = null;
    if (isVisitor) listing = { sessions: myWorlds(), hasMore: false };
    else if (isWanted) listing = await newest(wanted, inTime).catch(() => null);
    if (signal.aborted) return;
    timer = setTimeout(refresh, REFRESH_MS);
    if (!listing) return;

    // Its id has been given to a new world.
    const { opened } = viewer;
    const isListed = listing.sessions.some(({ id }) => id === opened?.id);
    if (opened && isListed && hasStatus(opened.feed.trouble, 404)) return viewer.open(opened.id);

    const items = listing.sessions.map((session) =>
      itemOf(session, session.id === viewer.opened?.id),
    );
    const markup = items.map((item) => item.outerHTML).join("");
    setText("whose-worlds", isVisitor ? "My worlds" : "Worlds on this server");
    seeAll.hidden = !isVisitor;
    more.hidden = !listing.hasMore;
    if (markup !== drawn) replaceItems(items);
    drawn = markup;
  }

  more.addEventListener("click", () => {
    wanted += PAGE;
    refresh();
  });
  seeAll.addEventListener("click", () => askForKey().then(refresh));
  list.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("a")) viewer.reveal();
  });
  document.addEventListener("visibilitychange", refresh);
  let known = "";
  viewer.addEventListener("update", () => {
    const state = JSON.stringify([
      viewer.opened?.id,
      viewer.world?.shown.name,
      viewer.world === null,
      hasStatus(viewer.opened?.feed.trouble, 404),
    ]);
    if (state === known) return;
    known = state;
    const { opened } = viewer;
    if (opened?.feed.now) noteWorld(opened.feed.now);
    if (opened && hasStatus(opened.feed.trouble, 404)) forgetWorld(opened.id);
    refresh();
  });
}

/**
 * @param {number} wanted
 * @param {AbortSignal} signal
 * @returns {Promise<{sessions: Summary[], hasMore: boolean}>}
 */
async function newest(wanted, signal) {
  /** @type {Summary[]} */
  const sessions = [];
  /** @type {string | null} */
  let cursor = "";
  while (cursor !== null && sessions.length < wanted) {
    /** @type {import("./api.js").Query} */
    const query = {
      order: "newest",
      limit: Math.min(wanted - sessions.length, LONGEST_PAGE),
      cursor,
    };
    const page = await ask({ method: "GET", path: "/sessions", query, isOptional: true }, signal);
    sessions.push(...page.sessions);
    cursor = page.next;
  }
  return { sessions, hasMore: cursor !== null };
}

/**
 * @param {Summary} session
 * @param {boolean} isOpen
 * @returns {HTMLElement}
 */
function itemOf(session, isOpen) {
  const created = new Date(session.created_at);
  const isToday = created.toDateString() === new Date().toDateString();
  const when = created.toLocaleString(
    [],
    isToday ? { timeStyle: "short" } : { month: "short", day: "numeric" },
  );
  const facts = make("span", { className: "hint" }, `${sizeOf(session)} · ${when}`);
  const link = make("a", { href: fragmentOf(session.id) }, make("bdi", {}, label(session)), facts);
  if (isOpen) link.setAttribute("aria-current", "true");
  return make("li", {}, link);
}

/** @param {HTMLElement[]} items */
function replaceItems(items) {
  const focused = list.querySelector(":focus")?.getAttribute("href");
  list.replaceChildren(...items);
  const links = [...list.querySelectorAll("a")];
  const same = links.find((link) => link.getAttribute("href") === focused);
  same?.focus({ preventScroll: true });
}
