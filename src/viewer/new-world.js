// Starting a world from a named pattern, from a soup, from nothing, or as an example.

import { ask, create, persist } from "./api.js";
import { choosePattern } from "./catalogue.js";
import { choose, element, make, setText } from "./dom.js";
import { offerFiles } from "./files.js";
import { on } from "./messages.js";
import { thumbnailOf } from "./patterns.js";
import { ruleField } from "./rules.js";
import { emptyWorld, EXAMPLES, RATE, soup } from "./sources.js";
import { createSized, topologyFor, WorldForm } from "./world-form.js";

/** @typedef {import("./patterns.js").Pattern} Pattern */
/** @typedef {import("./viewer.js").Viewer} Viewer */
/** @typedef {import("./world-form.js").Settings} Settings */

const FIRST_PATTERN = "gosper-glider-gun";

/** @param {Viewer} viewer */
export function offerNewWorlds(viewer) {
  offerPatterns(viewer);
  offerSoups(viewer);
  offerFiles(viewer);

  const empty = new WorldForm("empty");
  empty.onStart(async () => {
    const { settings } = empty;
    await viewer.start(() => createSized(emptyWorld(settings.topology), settings));
    choose("tools", "draw");
  });

  on("examples", "click", ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    const body = { ...EXAMPLES[target.value](), name: target.textContent };
    return viewer.start(() => create({ body }));
  });
}

/** @param {Viewer} viewer */
function offerSoups(viewer) {
  const form = new WorldForm("soup");
  const density = element("density", HTMLInputElement);
  const showDensity = () => setText("density-shown", `${Math.round(100 * density.valueAsNumber)}%`);
  density.addEventListener("input", showDensity);
  showDensity();
  form.onStart(() => {
    const [usual, settings] = [soup(density.valueAsNumber), form.settings];
    return viewer.start(() => createSized(usual, settings));
  });
}

/** @param {Viewer} viewer */
function offerPatterns(viewer) {
  const form = new WorldForm("pattern");
  /** @type {Pattern} */
  let pattern = {
    name: FIRST_PATTERN,
    kind: "",
    description: "",
    width: 1,
    height: 1,
    population: 0,
  };

  const describe = () =>
    setText("about", `${pattern.description} ${cautionOn(pattern, form.settings)}`);
  /** @param {Pattern} chosen */
  const take = (chosen) => {
    pattern = chosen;
    element("pattern-shown", HTMLElement).replaceChildren(
      thumbnailOf(chosen),
      make("bdi", {}, chosen.name),
    );
    form.element.dispatchEvent(new Event("input"));
  };
  form.element.addEventListener("input", describe);
  take(pattern);
  persist(() => ask({ method: "GET", path: `/patterns/${FIRST_PATTERN}` })).then((first) => {
    if (pattern.name === FIRST_PATTERN) take(first);
  });

  on("pattern", "click", async () => {
    const chosen = await choosePattern();
    if (!chosen) return;
    take(chosen);
    form.element.requestSubmit();
  });
  form.onStart(() => {
    const [{ name }, { rule, ...settings }] = [pattern, form.settings];
    const source = { pattern: name, ...(rule && ruleField(rule)) };
    return viewer.start(async () => {
      const topology = await topologyFor(settings, { body: source });
      return create({ body: { ...source, ...settings, topology, name, rate: RATE } });
    });
  });
}

/**
 * Where a built-in pattern may not do what its description says.
 * @param {Pattern} pattern
 * @param {Settings} settings
 * @returns {string}
 */
function cautionOn({ kind }, { rule, width, topology = width ? "torus" : "plane" }) {
  if (rule && kind !== "file") return "That is in Conway's rule, B3/S23.";
  const spreads = ["gun", "puffer", "methuselah"].includes(kind);
  return spreads && topology !== "plane"
    ? "That is on the endless plane. Edges may change its fate."
    : "";
}
