// The swatches with which the user chooses the state to draw.

import { choose, chosen, element, make } from "./dom.js";
import { paletteOf } from "./palette.js";

const swatches = element("states", HTMLElement);

/** @returns {number} */
export function chosenState() {
  return Number(chosen("states")) || 1;
}

/** @param {import("./viewer.js").Viewer} viewer */
export function offerStates(viewer) {
  let offered = "";
  viewer.onUpdate(({ shown }) => {
    const palette = paletteOf(shown);
    if (palette.join() === offered) return;
    offered = palette.join();

    const state = chosenState();
    swatches.replaceChildren(...palette.map(swatchOf).slice(1));
    swatches.hidden = palette.length === 2;
    choose("states", String(state < palette.length ? state : 1));
  });
}

/**
 * @param {string} colour
 * @param {number} state
 * @returns {HTMLElement}
 */
function swatchOf(colour, state) {
  const button = make("input", { type: "radio", name: "state", value: String(state) });
  button.ariaLabel = `State ${state}`;
  const patch = make("span", { className: "swatch" });
  patch.style.background = colour;
  return make("label", {}, button, patch, String(state));
}
