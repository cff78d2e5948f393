// The ways to start a world. Each has its own form, so that what is set for one never reaches
// another.

import { choose, chosen, element, setText, takesText } from "./dom.js";
import { attempt, on } from "./messages.js";
import { emptyWorld, HOMES, RATE, soup } from "./sources.js";

/** @typedef {import("./api.js").Call} Call */
/** @typedef {import("./viewer.js").Viewer} Viewer */

/** A browser lays out a longer text too slowly, so it is held like a file. */
const LONGEST_IN_BOX = 20_000;

/** The width, and perhaps the height, in a rule's suffix such as `:K64*,48`. */
const SUFFIX_SIZE = /:[a-z](\d+)[^,]*(?:,(\d+))?/i;
const LONGEST_NAME = 200;

const patterns = element("pattern", HTMLSelectElement);
const box = element("text", HTMLTextAreaElement);
/**
 * What the File form holds in place of the text in its box.
 * @type {File | null}
 */
let file = null;
/** @type {import("./patterns.js").Pattern[]} */
let library = [];

/**
 * @param {string} source
 * @returns {HTMLFormElement}
 */
function formOf(source) {
  return element(`from-${source}`, HTMLFormElement);
}

/**
 * What the user has filled in.
 * @param {string} source
 * @returns {Record<string, string | number>}
 */
function settings(source) {
  const fields = [...new FormData(formOf(source))].map(([name, value]) => [
    name,
    String(value).trim(),
  ]);
  const { width, height, ...rest } = Object.fromEntries(fields.filter(([, value]) => value));
  // One side stands for both.
  const size =
    width || height ? { width: Number(width ?? height), height: Number(height ?? width) } : {};
  return { ...rest, ...size, rate: RATE };
}

/**
 * @param {string} source
 * @param {Record<string, unknown>} defaults
 * @returns {Call}
 */
function creation(source, defaults) {
  const given = settings(source);
  // A rule's suffix has its own size and edges, and a sphere is square.
  const [, width, height = width] = SUFFIX_SIZE.exec(String(given.rule)) ?? [];
  const grid = width ? { width: Number(width), height: Number(height), topology: undefined } : {};
  const square = given.topology === "sphere" ? { width: defaults.height } : {};
  return { method: "POST", path: "/sessions", body: { ...defaults, ...square, ...grid, ...given } };
}

/**
 * The bytes go as they are, since they may be gzip or UTF-16.
 * @returns {Promise<Call>}
 */
async function fromFile() {
  if (!file && !box.value.trim()) throw new Error("Paste a pattern, or choose a file.");
  const body = file ?? pasted(box.value);
  const query = { ...settings("file"), name: body.name.slice(0, LONGEST_NAME) };
  try {
    await body.slice(0, 1).arrayBuffer();
  } catch (cause) {
    throw new Error("That file can't be read. If it has changed, choose it again.", { cause });
  }
  return { method: "POST", path: "/sessions", query, body };
}

/**
 * @param {string} text
 * @returns {File}
 */
function pasted(text) {
  const nameLine = /^#N +(\S.*)/m.exec(text.slice(0, 1000));
  return new File([text], nameLine?.[1] ?? "pasted pattern");
}

/** @param {File | string} given */
function hold(given) {
  if (typeof given === "string" && given.length <= LONGEST_IN_BOX) {
    box.value = given;
    file = null;
  } else {
    box.value = "";
    file = typeof given === "string" ? pasted(given) : given;
  }
  showHeld();
}

function showHeld() {
  element("held", HTMLElement).hidden = file === null;
  setText("held-name", file?.name ?? "");
  setText("held-size", file ? `${Math.ceil(file.size / 1000).toLocaleString()} kB` : "");
}

/** @returns {import("./patterns.js").Pattern | undefined} */
function chosenPattern() {
  return library.find(({ name }) => name === patterns.value);
}

function describePattern() {
  const { description, kind = "" } = chosenPattern() ?? {};
  const caution = settings("pattern").rule
    ? "That is in Conway's rule, B3/S23."
    : HOMES[kind]?.caution;
  setText("about", [description, caution].filter(Boolean).join(" "));
}

/**
 * @param {Viewer} viewer
 * @param {Promise<import("./patterns.js").Pattern[]>} listed
 */
export function offerNewWorlds(viewer, listed) {
  const density = element("density", HTMLInputElement);
  /** @type {Record<string, () => Promise<Call>>} */
  const sources = {
    async pattern() {
      const { name, kind } = chosenPattern() ?? {};
      if (!name || !kind) throw new Error("The list of patterns has not come yet.");
      return creation("pattern", { pattern: name, name, ...HOMES[kind]?.world });
    },
    soup: async () => creation("soup", soup(density.valueAsNumber)),
    file: fromFile,
    empty: async () => creation("empty", emptyWorld()),
  };
  for (const [source, call] of Object.entries(sources)) {
    formOf(source).append(element("world-settings", HTMLTemplateElement).content.cloneNode(true));
    on(`from-${source}`, "submit", async () => {
      await viewer.create(call);
      if (source === "empty") choose("tools", "draw");
    });
  }
  listed.then((patterns) => (library = patterns));
  patterns.addEventListener("change", describePattern);
  formOf("pattern").addEventListener("input", describePattern);
  acceptFiles(() => attempt(() => viewer.create(fromFile), formOf("file")));
}

/**
 * A file that is chosen, dropped or pasted starts at once.
 * @param {() => void} start
 */
function acceptFiles(start) {
  /** @param {File | string} given */
  const open = (given) => {
    // Settings that are out of sight were meant for an earlier file.
    if (chosen("sources") !== "file") formOf("file").reset();
    choose("sources", "file");
    hold(given);
    start();
  };
  const chooser = element("file", HTMLInputElement);
  on("choose", "click", () => chooser.click());
  chooser.addEventListener("change", () => {
    if (chooser.files?.[0]) open(chooser.files[0]);
    chooser.value = "";
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    const given = event.dataTransfer?.files[0];
    if (!given) return;
    event.preventDefault();
    open(given);
  });
  document.addEventListener("paste", (event) => {
    const given = event.clipboardData?.files[0] ?? event.clipboardData?.getData("text/plain");
    if (!given) return;

    if (event.target === box && typeof given === "string") {
      if (given.length <= LONGEST_IN_BOX) return;
      event.preventDefault();
      hold(given);
    } else if (event.target === box || !takesText(event.target)) {
      event.preventDefault();
      open(given);
    }
  });
  box.addEventListener("input", () => {
    file = null;
    showHeld();
  });
}
