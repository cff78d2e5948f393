// Wires the page together, and opens the world that the address names.

import { fragmentOf, readAddress } from "./address.js";
import { offerAnalysis } from "./analysis.js";
import { latestOnly, persist } from "./api.js";
import { offerControls } from "./controls.js";
import { guestToken, mayDraw } from "./credentials.js";
import { choose, element, setShown } from "./dom.js";
import { showFigures } from "./figures.js";
import { firstWorld, remember } from "./first-visit.js";
import { offerFraming } from "./framing.js";
import { followArrowKeys, followPointers } from "./gestures.js";
import { offerKeys } from "./keys.js";
import { offerNewWorlds } from "./new-world.js";
import { offerRules } from "./rules.js";
import { listSessions } from "./session-list.js";
import { offerSharing } from "./share.js";
import { Stamp } from "./stamp.js";
import { offerStates } from "./states.js";
import { showStatus } from "./status.js";
import { offerChanges } from "./this-world.js";
import { Viewer } from "./viewer.js";

const viewer = new Viewer();
const stamp = new Stamp(() => viewer.board.redraw());
const newSearch = latestOnly();

async function followAddress() {
  const { id, token } = readAddress();
  if (token !== guestToken) return location.reload();
  if (id) return viewer.open(id);

  viewer.open(null);
  const signal = newSearch();
  /** @param {unknown} trouble */
  const failed = (trouble) => {
    if (!signal.aborted) viewer.report(trouble);
  };
  const first = await persist(() => firstWorld(signal), { signal, failed }).catch(failed);
  if (!first || signal.aborted) return;

  history.replaceState(null, "", fragmentOf(first));
  viewer.open(first);
}

function offerOwnersTools() {
  offerNewWorlds(viewer);
  offerRules();
  stamp.load("glider");
  offerChanges(viewer);
  offerAnalysis(viewer);
  listSessions(viewer);
  viewer.addEventListener("open", () => {
    if (viewer.opened) remember(viewer.opened.id);
  });
}

/** A guest's token does not open the patterns, so there is nothing to stamp. */
function offerGuestsTools() {
  element("stamp-tool", HTMLElement).remove();
  setShown("tools", mayDraw);
  choose("tools", mayDraw ? "draw" : "move");
}

/**
 * The second click of a double click would make a second world, or a second change to undo.
 * @param {MouseEvent} event
 */
function ignoreSecondClick(event) {
  const isOnceOnly = event.target instanceof Element && event.target.closest(".once");
  if (event.detail < 2 || !isOnceOnly) return;
  event.preventDefault();
  event.stopPropagation();
}

addEventListener("click", ignoreSecondClick, { capture: true });
addEventListener("hashchange", followAddress);
viewer.addEventListener("open", newSearch);

document.body.classList.toggle("guest", guestToken !== null);
showStatus(viewer);
showFigures(viewer);
offerControls(viewer);
offerFraming(viewer);
offerStates(viewer);
offerKeys(viewer, stamp);
offerSharing(viewer);
followPointers(viewer, stamp);
followArrowKeys(viewer, stamp);
if (guestToken) offerGuestsTools();
else offerOwnersTools();
followAddress();
