// The controls under the board, and the keys that do the same.

import { guestToken } from "./credentials.js";
import { choose, element, setText, setValue, takesText } from "./dom.js";
import { attempt, dismiss, on } from "./messages.js";

/** @typedef {import("./world.js").World} World */
/** @typedef {Record<string, ((world: World) => unknown) | undefined>} Keys */

const RATES = [0.5, 1, 2, 5, 10, 20, 30, 60, 120, 300, 1000, 10_000];
const ZOOM_STEP = 1.5;

const speed = element("speed", HTMLInputElement);
speed.max = String(RATES.length - 1);
const timeline = element("timeline", HTMLInputElement);

/** @param {World} world */
const playOrPause = (world) =>
  world.set({ paused: !world.shown.paused && world.lookingAt === null });
/** @param {World} world */
const back = (world) => world.lookAt(world.position - 1);
/** @param {number} than */
const slower = (than) => RATES.findLast((rate) => rate < than);
/** @param {number} than */
const faster = (than) => RATES.find((rate) => rate > than);
/**
 * @param {World} world
 * @param {number | undefined} rate
 */
const setRate = (world, rate) => rate && world.set({ rate });

/**
 * @param {import("./viewer.js").Viewer} viewer
 * @param {import("./stamp.js").Stamp} stamp
 */
export function offerControls(viewer, stamp) {
  const { camera } = viewer.board;
  viewer.on("play", "click", playOrPause);
  viewer.on("back", "click", back);
  viewer.on("step", "click", (world) => world.step());
  viewer.on("undo", "click", (world) => world.undo());
  viewer.on("timeline", "input", (world) => world.lookAt(timeline.valueAsNumber));
  viewer.on("speed", "change", (world) => setRate(world, RATES[speed.valueAsNumber]));
  on("zoom-in", "click", () => camera.zoom(ZOOM_STEP));
  on("zoom-out", "click", () => camera.zoom(1 / ZOOM_STEP));
  on("fit", "click", () => camera.fit());
  viewer.onUpdate(show);

  /** @param {string} tool */
  const take = (tool) => () => {
    choose("tools", tool);
    viewer.board.redraw();
  };
  /** @type {Keys} */
  const watching = {
    "+": () => camera.zoom(ZOOM_STEP),
    "=": () => camera.zoom(ZOOM_STEP),
    "-": () => camera.zoom(1 / ZOOM_STEP),
    f: () => camera.fit(),
  };
  /** @type {Keys} */
  const changing = {
    " ": playOrPause,
    b: back,
    n: (world) => world.step(),
    "ctrl+z": (world) => world.undo(),
    "[": (world) => setRate(world, slower(world.shown.rate)),
    "]": (world) => setRate(world, faster(world.shown.rate)),
    m: take("move"),
    d: take("draw"),
    e: take("erase"),
    s: take("stamp"),
    r: () => stamp.turn(),
    x: () => stamp.flip(),
  };
  followKeys(viewer, guestToken ? watching : { ...watching, ...changing });
  followClicks(viewer.board.canvas);
}

/** @param {World} world */
function show({ shown, present, position, lookingAt }) {
  setText("play", shown.paused || lookingAt !== null ? "Play" : "Pause");
  setText("rate", `${shown.rate.toLocaleString()}/s`);
  const notch = RATES.findLastIndex((rate) => rate <= shown.rate);
  setValue("speed", String(Math.max(notch, 0)));
  speed.ariaValueText = `${shown.rate} generations a second`;
  Object.assign(timeline, { min: shown.oldest_generation, max: present, value: position });
}

/**
 * @param {import("./viewer.js").Viewer} viewer
 * @param {Keys} keys
 */
function followKeys(viewer, keys) {
  addEventListener("keydown", (event) => {
    const { world } = viewer;
    const { target } = event;
    if (takesText(target) || !(target instanceof Element)) return;
    if (event.key === "Escape") dismiss();

    // AltGr, which some keyboards need for brackets, may be reported as Ctrl and Alt.
    const hasCommand = (event.ctrlKey && !event.altKey) || event.metaKey;
    const action = keys[(hasCommand ? "ctrl+" : "") + event.key.toLowerCase()];
    if (!action || !world || (hasCommand && event.shiftKey)) return;

    // Space presses a button, and a menu takes any key.
    const owners =
      event.key === " " ? "select, button, summary, [type=file], [type=checkbox]" : "select";
    if (target.closest(owners)) return;

    event.preventDefault();
    // A held key must not queue more than a slow link can take.
    if (!(event.repeat && world.isSaving)) attempt(() => action(world));
  });
}

/**
 * Gives the keys back to the board after a click.
 * @param {HTMLElement} board
 */
function followClicks(board) {
  // What was clicked would keep the focus, and Space would press it again. The keyboard's clicks
  // have no `detail`.
  addEventListener("click", ({ target, detail }) => {
    const pressed = target instanceof Element && target.closest("button, summary, [type=checkbox]");
    if (detail && pressed && !takesText(document.activeElement))
      board.focus({ preventScroll: true });
  });
  // A menu would take letters as a choice.
  for (const menu of document.querySelectorAll("#controls select")) {
    let isByPointer = false;
    menu.addEventListener("pointerdown", () => (isByPointer = true));
    menu.addEventListener("blur", () => (isByPointer = false));
    menu.addEventListener("change", () => {
      if (isByPointer) board.focus({ preventScroll: true });
    });
  }
}
