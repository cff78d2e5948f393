// The panel that changes, copies or deletes the open world.

import { element, setText, setValue } from "./dom.js";
import { recreation } from "./share.js";
import { DENSITY, newSeed } from "./sources.js";
import { label } from "./status.js";

/** @typedef {import("./world.js").World} World */

/** @type {[string, number][]} */
const UNITS = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
  ["second", 1],
];

/** @param {import("./viewer.js").Viewer} viewer */
export function offerChanges(viewer) {
  const reseed = element("reseed", HTMLInputElement);
  viewer.on("rename", "submit", (world) =>
    world.rename(element("new-name", HTMLInputElement).value.trim()),
  );
  viewer.on("change-rule", "submit", (world) =>
    world.setRule(element("new-rule", HTMLInputElement).value),
  );
  viewer.on("reseed", "change", (world) =>
    world.set({ reseed: reseed.checked && { seed: newSeed() } }),
  );
  // In a running world, the first cells that are drawn would die at once.
  viewer.on("clear", "click", (world) => Promise.all([world.pause(), world.replace({})]));
  viewer.on("new-soup", "click", (world) => {
    const { width, height } = world.shown;
    return world.replace({ random: { density: DENSITY, seed: newSeed() }, width, height });
  });
  viewer.on("fork", "click", (world) => viewer.create(() => fork(world)));
  viewer.on(
    "delete",
    "click",
    (world) => confirm(`Delete “${label(world.shown)}” for everyone?`) && world.delete(),
  );

  viewer.addEventListener("open", () => {
    for (const id of ["rename", "change-rule"]) element(id, HTMLFormElement).reset();
  });
  viewer.onUpdate(({ shown }) => {
    setValue("new-name", shown.name ?? "");
    setValue("new-rule", shown.rule);
    reseed.checked = Boolean(shown.reseed);
    setText("lifetime", lifetime(shown.ttl_seconds));
  });
}

/**
 * @param {World} world
 * @returns {Promise<import("./api.js").Call>}
 */
async function fork(world) {
  const name = `${[...label(world.shown)].slice(0, 190).join("")} (fork)`;
  // The server copies only the present.
  if (world.lookingAt !== null)
    return { ...recreation({ ...world.shown, name }), body: await world.asFile() };
  await world.keep();
  return { method: "POST", path: "/sessions", body: { from: world.id, name } };
}

/**
 * @param {number} seconds
 * @returns {string}
 */
function lifetime(seconds) {
  const [unit, length] = UNITS.find(([, length]) => length <= seconds) ?? [];
  if (!length) return "It is kept for good.";
  const time = Math.floor(seconds / length).toLocaleString("en", {
    style: "unit",
    unit,
    unitDisplay: "long",
  });
  return `It is deleted once nobody has watched it for ${time}.`;
}
