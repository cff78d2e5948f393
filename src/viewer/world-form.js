// What the forms for a new world have in common. Each kind of start has its own, so that what is
// set for one never reaches another.

import { ask, create, hasStatus } from "./api.js";
import { element } from "./dom.js";
import { on } from "./messages.js";
import { ruleField } from "./rules.js";
import { RATE } from "./sources.js";

/** @typedef {{width?: number, height?: number, topology?: string, rule?: string}} Settings */

/** The width, and perhaps the height, in a rule's suffix such as `:K64*,48`. */
const SUFFIX_SIZE = /:[a-z](\d+)[^,]*(?:,(\d+))?/i;

export class WorldForm {
  /** @param {string} source */
  constructor(source) {
    this.element = element(`from-${source}`, HTMLFormElement);
    this.element.append(element("world-settings", HTMLTemplateElement).content.cloneNode(true));
  }

  /**
   * What the user has filled in.
   * @returns {Settings}
   */
  get settings() {
    const fields = [...new FormData(this.element)].map(([name, text]) => [
      name,
      String(text).trim(),
    ]);
    const { width, height, ...rest } = Object.fromEntries(fields.filter(([, text]) => text));
    if (!width && !height) return rest;
    // One side stands for both.
    return { ...rest, width: Number(width ?? height), height: Number(height ?? width) };
  }

  /**
   * Start does nothing while the very same world is being made.
   * @param {() => Promise<unknown>} start
   */
  onStart(start) {
    let isUnderWay = false;
    this.element.addEventListener("input", () => (isUnderWay = false));
    on(this.element.id, "submit", async () => {
      if (isUnderWay) return;
      isUnderWay = true;
      await start().finally(() => (isUnderWay = false));
    });
  }
}

/**
 * The plane, unless the user, the rule or the file wants a finite world. `/step` makes that choice,
 * and a session would get a torus.
 * @param {Settings} settings
 * @param {Pick<import("./api.js").Call, "query" | "body">} source with the rule
 * @returns {Promise<string | undefined>}
 */
export async function topologyFor({ width, topology }, { query, body }) {
  if (width || topology) return topology;
  try {
    const asRead = { ...query, generations: 0, format: "none" };
    const answer = await ask({ method: "POST", path: "/step", query: asRead, body });
    return answer.topology === "plane" ? "plane" : undefined;
  } catch (error) {
    // The rule may need a finite world. Any other fault comes again when the world is made.
    if (hasStatus(error, 422)) return undefined;
    throw error;
  }
}

/**
 * Makes a world whose source has no size of its own.
 * @param {{width?: number, height?: number}} usual the fields that the settings may replace
 * @param {Settings} settings
 * @returns {Promise<import("./api.js").Created>}
 */
export function createSized(usual, { rule = "", ...settings }) {
  // A rule's suffix has its own size and edges, and a sphere is square.
  const [, width, height = width] = SUFFIX_SIZE.exec(rule) ?? [];
  const grid = Number(width) ? { width: Number(width), height: Number(height) } : {};
  const square = settings.topology === "sphere" ? { width: usual.height } : {};
  const fields = { ...usual, ...square, ...grid, ...settings, ...(rule && ruleField(rule)) };
  return create({ body: { ...fields, rate: RATE } });
}
