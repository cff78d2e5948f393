// Putting the server's numbers and messages into words for someone who has only this page.

import { hasStatus, Problem } from "./api.js";
import { guestToken } from "./credentials.js";

/** Advice that only a programmer or the server's owner could follow. */
const TECHNICAL = /curl|(GET|POST) \/|--\w|`(?!width|height)[a-z_]{2,}`/;
/** What the user wrote, which must stay as it is. */
const QUOTATION = /("(?:[^"\\]|\\.)*")/;
/** One with many digits, unless it is part of a rule. */
const LONG_NUMBER = /(?<![\w.,/:+-])(\d{5,}(\.\d+)?|[1-9]\d*\.\d{3,})(?![\w/])/g;

/** @type {[RegExp, string][]} */
const TRANSLATIONS = [
  [/ \((--[\w-]+|`\w+`)\)/g, ""],
  [/\bsession(s?)\b/g, "world$1"],
  [/`rate`/g, "speed"],
  [/can go at [\d.]+$/, "$& generations a second"],
  [/give the text of its \.rule file too.*/, "drop its .rule file here too"],
  [/^the (body|text)\b(, once inflated,)?/, "the file"],
];

/** @type {[string, number][]} */
const UNITS = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
  ["second", 1],
];

/** Cells that were drawn, and that the server has refused. */
export class Unsaved extends Error {
  /**
   * @param {string} world its name, since another may be open by now
   * @param {unknown} cause
   */
  constructor(world, cause) {
    super(`Some of your drawing in “${world}” is not saved. ${explain(cause)}`, { cause });
  }
}

/**
 * @param {unknown} error
 * @returns {string}
 */
export function explain(error) {
  if (hasStatus(error, 401))
    return guestToken ? "This link has expired." : "This server needs its API key.";
  if (hasStatus(error, 404)) return "This world has been deleted, or has expired.";
  if (error instanceof Problem) return plainly(error.message);
  return error instanceof Error ? error.message : String(error);
}

/**
 * @param {string} detail the server's words
 * @returns {string} a sentence
 */
export function plainly(detail) {
  const parts = detail.split(QUOTATION);
  const translated = parts.map((part, index) => (index % 2 ? part : translate(part))).join("");

  const [fault, ...advice] = translated.split("; ");
  const usefulAdvice = advice.filter((clause) => !TECHNICAL.test(clause));
  const text = [fault, ...usefulAdvice].join("; ").replace(/`(\w+)`/g, "$1");

  const capitalised = text.replace(/^./, (first) => first.toUpperCase());
  return /[^.?]$/.test(capitalised) ? `${capitalised}.` : capitalised;
}

/**
 * @param {string} text
 * @returns {string}
 */
function translate(text) {
  for (const [jargon, plain] of TRANSLATIONS) text = text.replace(jargon, plain);
  return text.replace(LONG_NUMBER, (digits) => BigInt(digits.split(".")[0]).toLocaleString());
}

/**
 * @param {number | null} number
 * @param {string} noun
 * @returns {string}
 */
export function count(number, noun) {
  return `${number?.toLocaleString()} ${noun}${number === 1 ? "" : "s"}`;
}

/**
 * @param {{id: string, name: string | null}} session
 * @returns {string}
 */
export function label({ id, name }) {
  return name ?? (id.length > 24 ? `world ${id.slice(-8)}` : id);
}

/**
 * @param {import("./api.js").Size} session
 * @returns {string}
 */
export function sizeOf({ width, height }) {
  return width === 0 ? "endless" : `${width} × ${height}`;
}

/**
 * @param {{ttl_seconds: number}} session
 * @returns {string}
 */
export function lifetime({ ttl_seconds }) {
  const [unit, length] = UNITS.find(([, length]) => length <= ttl_seconds) ?? [];
  if (!unit || !length) return "This world is kept for good.";
  const time = count(Math.floor(ttl_seconds / length), unit);
  return `This world is deleted once nobody has watched it for ${time}.`;
}
