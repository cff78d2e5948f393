// What a new world is made of, where the user has not said.

export const RATE = 20;
export const DENSITY = 0.35;

/** @returns {number} */
export function newSeed() {
  return Math.floor(Math.random() * 1e6);
}

/**
 * @param {number} density
 * @returns {{random: object, name: string} & import("./api.js").Size}
 */
export function soup(density = DENSITY) {
  const seed = newSeed();
  const [width, height] = innerWidth > innerHeight ? [192, 128] : [96, 96];
  return { random: { density, seed }, name: `soup ${seed}`, width, height };
}

/**
 * @param {string} [topology]
 * @returns {{name: string, paused: boolean, width?: number, height?: number}}
 */
export function emptyWorld(topology) {
  const [width, height] = innerWidth > innerHeight ? [64, 40] : [24, 24];
  return { name: "drawing", paused: true, ...(topology !== "plane" && { width, height }) };
}

/** Two clocks, of periods 12 and 18, feed a gate that lets through the pulses that come alone. */
const CIRCUIT = [
  ".2O333.......................",
  "3.....333333333..............",
  ".33333.........3.............",
  "..............3333...........",
  "..............3..333333333333",
  "..............3333...........",
  ".2O333333......3.............",
  "3........333333..............",
  ".33333333....................",
];

/**
 * The fields of each world that the page offers to try.
 * @type {Record<string, () => object>}
 */
export const EXAMPLES = {
  brain: () => ({ ...soup(), rule: "Brian's Brain", rate: RATE }),
  circuit: () => ({
    rows: CIRCUIT,
    rule: "WireWorld",
    topology: "bounded",
    width: 35,
    height: 15,
    rate: 10,
  }),
  wolfram() {
    const { width, height } = soup();
    return { points: [[width - 1, 0]], rule: "W110", topology: "bounded", width, height, rate: 10 };
  },
};
