// Wires the page together, and opens the world that the address names.

import { fragmentOf, readAddress } from "./address.js";
import { offerAnalysis } from "./analysis.js";
import { latestOnly, persist } from "./api.js";
import { offerControls } from "./controls.js";
import { guestToken } from "./credentials.js";
import { choose, element } from "./dom.js";
import { showFigures } from "./figures.js";
import { firstWorld, remember } from "./first-visit.js";
import { followArrowKeys, followPointers } from "./gestures.js";
import { offerNewWorlds } from "./new-world.js";
import { listPatterns, offerPatterns } from "./patterns.js";
import { listSessions } from "./session-list.js";
import { offerSharing } from "./share.js";
import { Stamp } from "./stamp.js";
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
  const listed = listPatterns();
  offerNewWorlds(viewer, listed);
  listed.then((patterns) => {
    offerPatterns(element("pattern", HTMLSelectElement), patterns, "gosper-glider-gun");
    offerPatterns(element("stamp-pattern", HTMLSelectElement), patterns, "glider");
  });
  offerChanges(viewer);
  offerAnalysis(viewer);
  listSessions(viewer);
  viewer.addEventListener("open", () => {
    if (viewer.opened) remember(viewer.opened.id);
  });
}

/**
 * The second click of a double click would make a second world.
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
offerControls(viewer, stamp);
offerSharing(viewer);
followPointers(viewer, stamp);
followArrowKeys(viewer, stamp);
if (guestToken) choose("tools", "move");
else offerOwnersTools();
followAddress();
