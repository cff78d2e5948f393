// Starting a world from a file that is chosen, dropped or pasted: a pattern, a PNG or a rule table.

import { create } from "./api.js";
import { choose, element, takesText } from "./dom.js";
import { asFile, FileForm } from "./file-form.js";
import { attempt, on, showNotice } from "./messages.js";
import { keepIfTable, missingTable, ruleField } from "./rules.js";
import { emptyWorld, RATE } from "./sources.js";
import { createSized, topologyFor } from "./world-form.js";

/** @typedef {import("./api.js").Created} Created */
/** @typedef {import("./api.js").Size} Size */
/** @typedef {import("./viewer.js").Viewer} Viewer */
/** @typedef {import("./world-form.js").Settings} Settings */

const LONGEST_NAME = 200;
/** A larger picture is shrunk to so many cells a side, unless the user gives a size. */
const PICTURE_SIDE = 400;

const PNG_SIGNATURE = 0x89504e47;

/** @param {Viewer} viewer */
export function offerFiles(viewer) {
  const form = new FileForm();
  /**
   * Why the form's file could not be started.
   * @type {unknown}
   */
  let refusal = null;

  async function start() {
    const { file, settings } = form.take();
    refusal = null;
    try {
      const table = await tableIn(file);
      if (table) await startUnder(table, settings, viewer);
      else await viewer.start(() => createWithTable(file, settings));
    } catch (error) {
      refusal = error;
      throw error;
    }
  }

  /**
   * A table that comes with a pattern, or after one that lacked it, is for that pattern.
   * @param {(File | string)[]} given
   */
  async function open(given) {
    const tables = await Promise.all(given.map((item) => tableIn(asFile(item))));
    const pattern = given.find((_, index) => !tables[index]);
    if (pattern || !missingTable(refusal)) form.hold(pattern ?? given[0]);
    await start();
  }

  form.onStart(start);
  acceptFiles(form, (given) => attempt(() => open(given), form.element));
}

/**
 * A file that is chosen, dropped or pasted starts at once, but for text that goes into the box.
 * @param {FileForm} form
 * @param {(given: (File | string)[]) => void} open
 */
function acceptFiles(form, open) {
  const chooser = element("file", HTMLInputElement);
  on("choose", "click", () => chooser.click());
  chooser.addEventListener("change", () => {
    if (chooser.files?.length) open([...chooser.files]);
    chooser.value = "";
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    open([...event.dataTransfer.files]);
  });
  document.addEventListener("paste", (event) => {
    const given = event.clipboardData?.files[0] ?? event.clipboardData?.getData("text/plain");
    const isInBox = event.target === form.box;
    if (!given || (!isInBox && takesText(event.target))) return;

    const isText = typeof given === "string";
    if (isInBox && isText && form.takesAsTyping(given)) return;
    event.preventDefault();
    if (isInBox && isText) form.hold(given);
    else open([given]);
  });
}

/**
 * @param {File} file
 * @returns {Promise<string | undefined>} its name, if it is a rule table, which is then kept
 */
async function tableIn(file) {
  if (file.size === 0) throw new Error("That file is empty.");
  try {
    return await keepIfTable(file);
  } catch (cause) {
    throw new Error("That file can't be read. If it has changed, choose it again.", { cause });
  }
}

/**
 * @param {string} table its name
 * @param {Settings} settings
 * @param {Viewer} viewer
 */
async function startUnder(table, settings, viewer) {
  const usual = { ...emptyWorld(settings.topology), name: table };
  await viewer.start(() => createSized(usual, { ...settings, rule: table }));
  choose("tools", "draw");
  showNotice(`This empty world has the rule ${table}. Draw in it, or drop a pattern of that rule.`);
}

/**
 * Only the server reads the file, and so only its refusal tells that a dropped table is needed.
 * @param {File} file
 * @param {Settings} settings
 * @returns {Promise<Created>}
 */
async function createWithTable(file, settings) {
  try {
    return await createFrom(file, settings);
  } catch (error) {
    const rule = missingTable(error);
    if (!rule || settings.rule) throw error;
    return createFrom(file, { ...settings, rule });
  }
}

/**
 * The bytes go as they are, since they may be gzip or UTF-16.
 * @param {File} file
 * @param {Settings} settings
 * @returns {Promise<Created>}
 */
async function createFrom(file, { rule: typed = "", ...settings }) {
  const { rule, rule_text } = ruleField(typed);
  const body = rule_text ? withTable(file, rule_text) : file;
  const query = { ...settings, rule, name: file.name.slice(0, LONGEST_NAME), rate: RATE };

  const picture = await sizeOfPng(file);
  if (picture) return create({ query: { ...query, ...fieldsOfPicture(picture, settings) }, body });
  const topology = await topologyFor(settings, { query: { rule }, body });
  return create({ query: { ...query, topology }, body });
}

/**
 * @param {File} file
 * @param {string} table
 * @returns {FormData}
 */
function withTable(file, table) {
  const parts = new FormData();
  parts.set("file", file);
  parts.set("rule_text", new Blob([table]));
  return parts;
}

/**
 * @param {File} file
 * @returns {Promise<Size | null>} null if it is something else
 */
async function sizeOfPng(file) {
  const header = new DataView(await file.slice(0, 24).arrayBuffer());
  if (header.byteLength < 24 || header.getUint32(0) !== PNG_SIGNATURE) return null;
  return { width: header.getUint32(16), height: header.getUint32(20) };
}

/**
 * It starts paused, since it would be gone before it was seen.
 * @param {Size} picture
 * @param {Settings} settings
 * @returns {import("./api.js").Query}
 */
function fieldsOfPicture(picture, { width, height, topology }) {
  const across = picture.width / (width ?? PICTURE_SIDE);
  const down = picture.height / (height ?? PICTURE_SIDE);
  const shrink = Math.ceil(Math.max(across, down));
  return { shrink, paused: true, topology: topology ?? (width ? undefined : "plane") };
}
