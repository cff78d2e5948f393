// The colours of a world's states. All are written as #rrggbb.

import { colour } from "./dom.js";

/**
 * A rule table's own colours, or else the page's.
 * @param {{states?: number, colors?: string[]}} session
 * @returns {string[]} from state 0 up
 */
export function paletteOf({ states = 2, colors }) {
  if (colors) return colors;
  const further = gradient(colour("--state-2"), colour("--last-state"), states - 2);
  return [colour("--dead"), colour("--alive"), ...further];
}

/**
 * @param {string} first
 * @param {string} last
 * @param {number} length
 * @returns {string[]}
 */
export function gradient(first, last, length) {
  const [from, to] = [channelsOf(first), channelsOf(last)];
  return Array.from({ length }, (_, index) => {
    const share = index / Math.max(length - 1, 1);
    return hexOf(from.map((start, channel) => Math.round(start + (to[channel] - start) * share)));
  });
}

/**
 * @param {string[]} palette
 * @returns {Uint32Array} each as a pixel of an ImageData, but the first is clear
 */
export function pixelsOf(palette) {
  const opaque = 255;
  const bytes = palette.flatMap((hex, index) =>
    index ? [...channelsOf(hex), opaque] : [0, 0, 0, 0],
  );
  return new Uint32Array(Uint8Array.from(bytes).buffer);
}

/**
 * @param {number[]} channels red, green and blue
 * @returns {string}
 */
export function hexOf(channels) {
  return `#${channels.map((channel) => channel.toString(16).padStart(2, "0")).join("")}`;
}

/**
 * @param {string} hex
 * @returns {number[]}
 */
function channelsOf(hex) {
  return [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
}
