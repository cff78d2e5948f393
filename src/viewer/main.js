// Wires the page together. The address's fragment names the session being watched.

import { Problem, send } from "./api.js";
import { attempt, choose, element, on, setText, showProblem } from "./dom.js";
import { followArrowKeys, followPointers } from "./gestures.js";
import { listPatterns, offerNewWorlds, welcome } from "./new-world.js";
import { label, listSessions } from "./session-list.js";
import { RATES, Viewer } from "./viewer.js";

const LAST_SESSION = "life-server-session";
const ZOOM_STEP = 1.5;

const viewer = new Viewer();
const { board } = viewer;
const speed = Object.assign(element("speed", HTMLInputElement), { max: RATES.length - 1 });

/** @param {string} id @param {import("./api.js").Call} [creation] */
async function open(id, creation) {
  await viewer.open(id, creation);
  history[location.hash && location.hash !== `#${id}` ? "pushState" : "replaceState"](null, "", `#${id}`);
  localStorage.setItem(LAST_SESSION, id);
  await listSessions();
}

/** @param {import("./api.js").Call} call */
async function create(call) {
  const response = await send({ ...call, path: `${call.path}${call.path.includes("?") ? "&" : "?"}format=none` });
  await open((await response.json()).id, call);
  board.canvas.focus();
}

/** Opens the session in the address, else the one last watched here, else a new soup. */
async function start() {
  await listPatterns();
  const id = location.hash.slice(1) || localStorage.getItem(LAST_SESSION);
  try {
    await (id ? open(id) : create(welcome()));
  } catch (error) {
    if (!(error instanceof Problem && error.status === 404)) throw error;
    if (location.hash) showProblem(error);
    await create(welcome());
  }
}

/** @param {import("./board.js").Stroke} stroke */
async function edit(stroke) {
  await attempt(() => viewer.change("POST", "/cells", () => ({ [stroke.alive ? "alive" : "dead"]: stroke.cells })));
  if (board.stroke === stroke) board.stroke = null;
  board.redraw();
}

async function download() {
  const { session } = viewer;
  if (!session) return;
  const response = await send({ method: "GET", path: `/sessions/${session.id}/board.rle` });
  const href = URL.createObjectURL(new Blob([await response.blob()], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: `${label(session)}.rle` }).click();
  URL.revokeObjectURL(href);
}

async function copy() {
  const commands = element("curl", HTMLElement);
  // Browsers give the clipboard only to pages from localhost or over HTTPS.
  if (navigator.clipboard) await navigator.clipboard.writeText(commands.textContent ?? "");
  else getSelection()?.selectAllChildren(commands);
  setText("copy", navigator.clipboard ? "Copied" : "Press Ctrl+C");
  setTimeout(() => setText("copy", "Copy as curl"), 1500);
}

/** @param {number} index into RATES */
function setSpeed(index) {
  return viewer.change("PATCH", "", () => ({ rate: RATES[Math.min(Math.max(index, 0), RATES.length - 1)] }));
}

/** One generation more would go unseen in a running world. */
async function step() {
  if (!viewer.session?.paused) await viewer.change("PATCH", "", () => ({ paused: true }));
  await viewer.change("POST", "/step", () => ({ generations: 1 }));
}

/** What each button does, by its id. */
const BUTTONS = {
  play: () => viewer.change("PATCH", "", ({ paused }) => ({ paused: !paused })),
  step,
  "zoom-in": () => board.camera.zoom(ZOOM_STEP),
  "zoom-out": () => board.camera.zoom(1 / ZOOM_STEP),
  fit: () => board.camera.fit(),
  dismiss: () => showProblem(null),
  copy,
  download,
};

/** @type {Record<string, (() => unknown) | undefined>} */
const KEYS = {
  " ": BUTTONS.play,
  n: BUTTONS.step,
  "+": BUTTONS["zoom-in"],
  "=": BUTTONS["zoom-in"],
  "-": BUTTONS["zoom-out"],
  f: BUTTONS.fit,
  escape: BUTTONS.dismiss,
  "[": () => setSpeed(speed.valueAsNumber - 1),
  "]": () => setSpeed(speed.valueAsNumber + 1),
  m: () => choose("tools", "move"),
  d: () => choose("tools", "draw"),
  e: () => choose("tools", "erase"),
};

addEventListener("keydown", (event) => {
  const action = KEYS[event.key.toLowerCase()];
  // Typing in a field, and the space bar on a button, keep their usual meaning.
  const owners =
    event.key === " " ? "dialog, select, textarea, #rule, #file, button, summary" : "dialog, select, textarea, #rule";
  if (!action || event.ctrlKey || event.metaKey || (event.target instanceof Element && event.target.closest(owners)))
    return;
  event.preventDefault();
  attempt(action);
});
addEventListener("hashchange", () => location.hash && attempt(() => open(location.hash.slice(1))));

for (const [id, action] of Object.entries(BUTTONS)) on(id, "click", action);
on("speed", "change", () => setSpeed(speed.valueAsNumber));
followPointers(board, edit);
followArrowKeys(board, edit);
offerNewWorlds(create);
attempt(start);
