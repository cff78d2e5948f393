// What the server's analysis means, in words.

import { count } from "./wording.js";

/** @typedef {{apgcode: string, name: string | null, count: number}} Objects */
/**
 * @typedef {object} Analysis
 * @property {string} kind
 * @property {string} [reason]
 * @property {number | null} settled_at
 * @property {number | null} period
 * @property {number | null} dx
 * @property {number | null} dy
 * @property {number | null} growth
 * @property {Objects[] | null} census
 * @property {{generation: number, population: number | null}} final
 */

/**
 * @param {Analysis} analysis
 * @param {number} start the world's generation at which it began
 * @returns {string}
 */
export function describeFate({ kind, reason, settled_at, period, dx, dy, growth, final }, start) {
  const cells = count(final.population, "cell");
  const every = count(period, "generation");
  const atEnd = `at generation ${(start + (settled_at ?? final.generation)).toLocaleString()}`;
  switch (kind) {
    case "still_life":
      return `A still life of ${cells}: it never changes.`;
    case "oscillator":
      return `An oscillator: it repeats every ${every}.`;
    case "spaceship":
      return `A spaceship: it moves ${movement(dx ?? 0, dy ?? 0)} every ${every}.`;
    case "dies":
      return settled_at ? `It dies out ${atEnd}.` : "It is empty.";
    case "grows":
      return `It seems to grow for ever, by ${count(growth, "cell")} every ${every}.`;
    case "settles": {
      const settling = `${settled_at ? `It settles ${atEnd}` : "It has settled"}, with ${cells}.`;
      if (period === null) return settling;
      return `${settling} ${period === 1 ? "Then it is still." : `Then it repeats every ${every}.`}`;
    }
    default:
      return reason === "explodes"
        ? `It is still growing fast ${atEnd}.`
        : `Its fate is still unknown ${atEnd}.`;
  }
}

/**
 * @param {number} dx
 * @param {number} dy
 * @returns {string}
 */
function movement(dx, dy) {
  const parts = [];
  if (dx !== 0) parts.push(`${count(Math.abs(dx), "cell")} ${dx > 0 ? "right" : "left"}`);
  if (dy !== 0) parts.push(`${count(Math.abs(dy), "cell")} ${dy > 0 ? "down" : "up"}`);
  return parts.join(" and ");
}

/**
 * @param {string} apgcode such as xp3_co9nas0san9oczgoldlo0oldlogz1047210127401, or ov_p30
 * @returns {string}
 */
export function describeCode(apgcode) {
  const [, letter, number] = /^(?:x|ov_)([spq])(\d+)/.exec(apgcode) ?? [];
  if (letter === "s") return `still life of ${count(Number(number), "cell")}`;
  if (letter === "p") return `oscillator of period ${number}`;
  return letter === "q" ? `spaceship of period ${number}` : "object";
}
