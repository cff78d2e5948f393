// The banner, which tells of errors and warnings.

import { hasStatus, Problem, server, Unreachable } from "./api.js";
import { guestToken } from "./credentials.js";
import { element, make } from "./dom.js";

/** Advice that only a programmer or the server's owner could follow. */
const TECHNICAL = /curl|(GET|POST) \/|--\w|`[a-z_]{2,}`/;

const banner = element("message", HTMLElement);
/** @type {unknown} */
let shown = null;

/**
 * The server's words, as a sentence for someone who has only this page.
 * @param {string} detail
 * @returns {string}
 */
function plainly(detail) {
  const withoutFlags = detail.replace(/ \(--[\w-]+\)/g, "");
  const [fault, ...advice] = withoutFlags.split("; ");
  const usefulAdvice = advice.filter((clause) => !TECHNICAL.test(clause));
  const text = [fault, ...usefulAdvice]
    .join("; ")
    .replace(/`(\w+)`/g, "$1")
    .replace(/^the (body|text)\b(, once inflated,)?/, "the file");

  const capitalised = text.replace(/^./, (first) => first.toUpperCase());
  return /[^.?]$/.test(capitalised) ? `${capitalised}.` : capitalised;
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
 * @param {string[]} sentences
 * @param {string} kind
 * @param {Element | null} [place] by default, over the board
 */
function show(sentences, kind, place) {
  element("message-text", HTMLElement).replaceChildren(
    ...sentences.map((sentence) => make("p", {}, sentence)),
  );
  banner.className = kind;
  banner.hidden = false;
  if (place?.checkVisibility()) {
    place.append(banner);
    banner.scrollIntoView({ block: "nearest" });
  } else {
    element("stage", HTMLElement).append(banner);
  }
}

/**
 * @param {unknown} error
 * @param {Element | null} [place]
 */
export function showError(error, place) {
  if (error instanceof DOMException && error.name === "AbortError") return;
  show([explain(error)], "error", place);
  shown = error;
}

/** @param {string[]} [warnings] */
export function showWarnings(warnings) {
  if (!warnings) return;
  show(warnings.map(plainly), "warning");
  shown = warnings;
}

/** @param {unknown} [error] leaves the banner if it has gone on to something else */
export function dismiss(error = shown) {
  if (error !== shown) return;
  banner.hidden = true;
  shown = null;
}

/**
 * Runs a user's action, and shows its error if it fails.
 * @param {() => unknown} action
 * @param {Element | null} [place]
 */
export async function attempt(action, place) {
  dismiss();
  try {
    await action();
  } catch (error) {
    showError(error, place);
  }
}

/**
 * An error of a form, a panel or a dialog is shown at its end, where it covers nothing.
 * @param {string} id
 * @param {string} type
 * @param {() => unknown} action
 */
export function on(id, type, action) {
  const target = element(id, HTMLElement);
  target.addEventListener(type, (event) => {
    if (type === "submit") event.preventDefault();
    attempt(action, target.closest("form, details[open] > *, dialog"));
  });
}

element("dismiss", HTMLElement).addEventListener("click", () => dismiss());
server.addEventListener("answer", () => {
  if (shown instanceof Unreachable) dismiss();
});
