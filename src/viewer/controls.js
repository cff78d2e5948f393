// The controls under the board.

import { element, setShown, setText, setValue } from "./dom.js";
import { followIfFitted } from "./framing.js";
import { on, showNotice } from "./messages.js";
import { explain } from "./wording.js";
import { isEndOfUndo } from "./world.js";

/** @typedef {import("./world.js").World} World */

const RATES = [0.5, 1, 2, 5, 10, 20, 30, 60, 120, 300, 1000, 10_000];
export const ZOOM_STEP = 1.5;

const speed = element("speed", HTMLInputElement);
speed.max = String(RATES.length - 1);
const timeline = element("timeline", HTMLInputElement);

/** @param {import("./viewer.js").Viewer} viewer */
export function offerControls(viewer) {
  const { camera } = viewer.board;
  viewer.on("play", "click", playOrPause);
  viewer.on("back", "click", back);
  viewer.on("step", "click", step);
  viewer.on("undo", "click", undo);
  viewer.on("timeline", "input", (world) => world.lookAt(timeline.valueAsNumber));
  viewer.on("speed", "input", show);
  viewer.on("speed", "change", (world) => world.set({ rate: RATES[speed.valueAsNumber] }));
  on("zoom-in", "click", () => camera.zoom(ZOOM_STEP));
  on("zoom-out", "click", () => camera.zoom(1 / ZOOM_STEP));
  viewer.onUpdate(show);
  offerJumps(viewer);
}

/** @param {World} world */
function isPlaying({ shown, past }) {
  return !shown.paused && past.wanted === null;
}

/** @param {World} world */
export function playOrPause(world) {
  return isPlaying(world) ? world.pause() : world.play();
}

/** @param {World} world */
function hasEarlier({ position, shown }) {
  return position > shown.oldest_generation;
}

/** @param {World} world */
export function back(world) {
  if (hasEarlier(world)) return world.lookAt(world.position - 1);
  showNotice("No earlier generation is kept.");
}

/**
 * One generation more would go unseen in a running world, so it pauses.
 * @param {World} world
 */
export function step(world) {
  return Promise.all([world.pause(), world.advance(1)]);
}

/** @param {World} world */
export async function undo(world) {
  let undone;
  try {
    undone = await world.undo();
  } catch (error) {
    if (!isEndOfUndo(error)) throw error;
    return showNotice(explain(error));
  }

  const when = `at generation ${undone.generation.toLocaleString()}`;
  const { reseed } = world.shown;
  if (undone.name) {
    if (reseed) showNotice(`Undid your ${undone.name} ${when}.`);
  } else if (reseed) {
    // Left running, it would soon reseed again.
    await world.pause();
    showNotice(`Undid the reseed, or another page's change, ${when}. The world is paused.`);
  } else {
    showNotice(`Undid a change ${when}, which was made elsewhere or on an earlier visit.`);
  }
}

/** @param {World} world */
export function slower(world) {
  const rate = RATES.findLast((rate) => rate < world.shown.rate);
  return rate && world.set({ rate });
}

/** @param {World} world */
export function faster(world) {
  const rate = RATES.find((rate) => rate > world.shown.rate);
  return rate && world.set({ rate });
}

/** @param {import("./viewer.js").Viewer} viewer */
function offerJumps(viewer) {
  const dialog = element("jump-dialog", HTMLDialogElement);
  /**
   * @param {World} world
   * @param {number} generations
   */
  const jump = async (world, generations) => {
    dialog.close();
    await world.advance(generations);
    followIfFitted(viewer);
  };

  on("jump", "click", () => dialog.showModal());
  viewer.on("jumps", "click", (world, { target }) => {
    if (target instanceof HTMLButtonElement) return jump(world, Number(target.value));
  });
  viewer.on("jump-by", "submit", (world) =>
    jump(world, element("generations", HTMLInputElement).valueAsNumber),
  );
  viewer.addEventListener("open", () => dialog.close());
}

/** @param {World} world */
function show(world) {
  const { shown, present, position } = world;
  setText("play", isPlaying(world) ? "Pause" : "Play");
  element("back", HTMLButtonElement).disabled = !hasEarlier(world);
  element("undo", HTMLButtonElement).disabled = !world.mayHaveUndo;
  Object.assign(timeline, { min: shown.oldest_generation, max: present, value: position });
  setShown("look", shown.states === undefined);

  const notch = RATES.findLastIndex((rate) => rate <= shown.rate);
  setValue("speed", String(Math.max(notch, 0)));
  const isDragged = speed.value !== speed.defaultValue;
  const rate = isDragged ? RATES[speed.valueAsNumber] : shown.rate;
  setText("rate", `${rate.toLocaleString()}/s`);
  speed.ariaValueText = `${rate} generations a second`;
}
