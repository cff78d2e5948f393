// The panel that changes, copies or deletes the open world.

import { create } from "./api.js";
import { element, setShown, setText, setValue } from "./dom.js";
import { ruleField } from "./rules.js";
import { DENSITY, newSeed } from "./sources.js";
import { label, lifetime } from "./wording.js";

/** Of a name's 200 characters, these leave room for " (fork)". */
const LONGEST_STEM = 190;

/** @param {import("./viewer.js").Viewer} viewer */
export function offerChanges(viewer) {
  const reseed = element("reseed", HTMLInputElement);
  viewer.on("rename", "submit", (world) =>
    world.rename(element("new-name", HTMLInputElement).value.trim()),
  );
  viewer.on("change-rule", "submit", (world) =>
    world.setRule(ruleField(element("new-rule", HTMLInputElement).value)),
  );
  viewer.on("reseed", "change", (world) =>
    world.set({ reseed: reseed.checked && { seed: newSeed() } }),
  );
  // In a running world, the first cells that are drawn would die at once.
  viewer.on("clear", "click", (world) => Promise.all([world.pause(), world.replace({}, "Clear")]));
  viewer.on("new-soup", "click", (world) => {
    const { width, height } = world.shown;
    const soup = { random: { density: DENSITY, seed: newSeed() }, width, height };
    return world.replace(soup, "Reseed");
  });
  viewer.on("fork", "click", (world) => viewer.start(() => fork(world)));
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
    for (const id of ["reseeding", "new-soup"]) setShown(id, shown.topology !== "plane");
    setText("lifetime", lifetime(shown));
  });
}

/**
 * @param {import("./world.js").World} world
 * @returns {Promise<import("./api.js").Created>}
 */
async function fork(world) {
  const name = `${[...label(world.shown)].slice(0, LONGEST_STEM).join("")} (fork)`;
  await world.keep();
  return create({ body: { ...(await world.asSource()), name } });
}
