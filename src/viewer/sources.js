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

/** @returns {{name: string, paused: boolean} & import("./api.js").Size} */
export function emptyWorld() {
  const [width, height] = innerWidth > innerHeight ? [64, 40] : [24, 24];
  return { name: "drawing", paused: true, width, height };
}

/**
 * The world in which each kind of pattern is most like its description, and where it may not be.
 * @type {Record<string, {world: object, caution: string} | undefined>}
 */
export const HOMES = {
  gun: {
    world: { topology: "bounded", width: 128, height: 96 },
    caution: "Walls stop its gliders. Where edges are joined, they come back and wreck it.",
  },
  puffer: {
    world: { topology: "bounded", width: 512, height: 512 },
    caution: "It runs until it reaches a wall.",
  },
  methuselah: {
    world: { topology: "bounded", width: 384, height: 256 },
    caution: "That is on the endless plane. Here, whatever reaches an edge may change its end.",
  },
  spaceship: { world: {}, caution: "It flies on only where edges are joined." },
};
