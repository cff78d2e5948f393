// The menus of named rules, and the rule tables that the user has dropped on the page.

import { ask, persist } from "./api.js";
import { make } from "./dom.js";

/** @typedef {{rule?: string, rule_text?: string}} RuleField */
/** @typedef {{name: string, family: string}} NamedRule */

const FAMILIES = {
  dropped: "Your files",
  generations: "Cells that die slowly",
  table: "Rule tables",
  wolfram: "A row at a time",
  "larger-than-life": "Wide neighbourhoods",
  "two-state": "Relatives of Life",
};
/** The server reads all of these, and so lists none. */
const WOLFRAM = [30, 90, 110].map((number) => ({ name: `Rule ${number}`, family: "wolfram" }));
const TABLE_HEADER = /^\s*@RULE[ \t]+(\S+)/;

/** @type {NamedRule[]} */
let named = [];
/** @type {{name: string, text: string}[]} */
let tables = [];

/**
 * Keeps a file until the page is closed, if it is a rule table.
 * @param {File} file
 * @returns {Promise<string | undefined>} the table's name
 */
export async function keepIfTable(file) {
  const name = TABLE_HEADER.exec(await file.slice(0, 1000).text())?.[1];
  if (!name) return undefined;
  const text = await file.text();
  tables = [{ name, text }, ...tables.filter((table) => table.name !== name)];
  fillMenus();
  return name;
}

/**
 * @param {string} rule as the user has typed it
 * @returns {RuleField} the field that gives it to the server
 */
export function ruleField(rule) {
  const table = tables.find(({ name }) => name.toLowerCase() === rule.trim().toLowerCase());
  return table ? { rule_text: table.text } : { rule };
}

/**
 * @param {unknown} error
 * @returns {string | undefined} the name of a dropped table, if the server lacked just that
 */
export function missingTable(error) {
  const detail = error instanceof Error ? error.message.toLowerCase() : "";
  return tables.find(({ name }) => detail.includes(`"${name.toLowerCase()}"`))?.name;
}

/** Each `.rule` is a field, and a menu that fills it. */
export async function offerRules() {
  for (const menu of menus()) {
    const field = /** @type {HTMLInputElement} */ (menu.previousElementSibling);
    menu.addEventListener("input", () => (field.value = menu.value));
    field.addEventListener("input", () => (menu.value = ""));
  }
  named = (await persist(() => ask({ method: "GET", path: "/rules" }))).rules;
  fillMenus();
}

/** @returns {HTMLSelectElement[]} */
function menus() {
  return [...document.querySelectorAll("select")].filter((menu) => menu.closest(".rule"));
}

function fillMenus() {
  const rules = [...tables.map(({ name }) => ({ name, family: "dropped" })), ...WOLFRAM, ...named];
  for (const menu of menus()) {
    menu.replaceChildren(new Option("", ""));
    for (const [family, label] of Object.entries(FAMILIES)) {
      const options = rules
        .filter((rule) => rule.family === family)
        .map(({ name }) => new Option(name));
      if (options.length > 0) menu.append(make("optgroup", { label }, ...options));
    }
  }
}
