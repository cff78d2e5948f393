// The keys that do what the controls do, and keeping the focus where they work.

import { back, faster, playOrPause, slower, step, undo, ZOOM_STEP } from "./controls.js";
import { guestToken, mayDraw } from "./credentials.js";
import { element, takesText } from "./dom.js";
import { fit } from "./framing.js";
import { attempt, dismiss } from "./messages.js";

/** @typedef {import("./viewer.js").Viewer} Viewer */
/** @typedef {Record<string, ((world: import("./world.js").World) => unknown) | undefined>} Keys */

/**
 * @param {Viewer} viewer
 * @param {import("./stamp.js").Stamp} stamp
 */
export function offerKeys(viewer, stamp) {
  const { camera } = viewer.board;
  /** @type {Keys} */
  const watching = {
    "+": () => camera.zoom(ZOOM_STEP),
    "=": () => camera.zoom(ZOOM_STEP),
    "-": () => camera.zoom(1 / ZOOM_STEP),
    f: (world) => fit(viewer, world),
  };
  /** @type {Keys} */
  const drawing = {
    m: picks("tools", "move"),
    d: picks("tools", "draw"),
    e: picks("tools", "erase"),
    ...Object.fromEntries([..."123456789"].map((digit) => [digit, picks("states", digit)])),
  };
  /** @type {Keys} */
  const owning = {
    " ": playOrPause,
    b: back,
    n: step,
    j: () => element("jump", HTMLElement).click(),
    "ctrl+z": undo,
    "[": slower,
    "]": faster,
    s: picks("tools", "stamp"),
    r: () => stamp.turn(),
    x: () => stamp.flip(),
  };
  followKeys(viewer, { ...watching, ...(mayDraw && drawing), ...(!guestToken && owning) });
  followClicks(viewer.board.canvas);
}

/**
 * @param {string} group the id of some radio buttons
 * @param {string} value
 * @returns {() => void}
 */
function picks(group, value) {
  return () => {
    const button = element(group, HTMLElement).querySelector(`[value="${value}"]`);
    if (button instanceof HTMLElement) button.click();
  };
}

/**
 * @param {Viewer} viewer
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
    if (!(event.repeat && world.isSaving)) attempt(() => viewer.act(action));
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
  const menu = element("look", HTMLSelectElement);
  let isByPointer = false;
  menu.addEventListener("pointerdown", () => (isByPointer = true));
  menu.addEventListener("blur", () => (isByPointer = false));
  menu.addEventListener("change", () => {
    if (isByPointer) board.focus({ preventScroll: true });
  });
}
