// The banner, which tells of errors, warnings and what was done. A message stays until the user's
// next action, or until another world is opened. One about lost work stays until it is dismissed.

import { element, make } from "./dom.js";
import { explain, plainly, Unsaved } from "./wording.js";

const banner = element("message", HTMLElement);
/**
 * What the message is about.
 * @type {unknown}
 */
let subject = null;

/**
 * @param {unknown} about
 * @param {"error" | "warning" | "notice"} kind
 * @param {string[]} sentences
 * @param {Element | null} [place] by default, over the board
 */
function show(about, kind, sentences, place) {
  subject = about;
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
  show(error, "error", [explain(error)], place);
}

/** @param {string[]} [warnings] */
export function showWarnings(warnings) {
  if (warnings) show(warnings, "warning", warnings.map(plainly));
}

/** @param {string} sentence */
export function showNotice(sentence) {
  show(sentence, "notice", [sentence]);
}

/** @param {unknown} [about] leaves the banner if it has gone on to something else */
export function dismiss(about = subject) {
  if (about !== subject) return;
  banner.hidden = true;
  subject = null;
}

/** The user has gone on to something else. */
export function dismissIfPassing() {
  if (!(subject instanceof Unsaved)) dismiss();
}

/**
 * Runs a user's action, and shows its error if it fails.
 * @param {() => unknown} action
 * @param {Element | null} [place]
 */
export async function attempt(action, place) {
  dismissIfPassing();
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
 * @param {(event: Event) => unknown} action
 */
export function on(id, type, action) {
  const target = element(id, HTMLElement);
  target.addEventListener(type, (event) => {
    if (type === "submit") event.preventDefault();
    attempt(() => action(event), target.closest("form, details[open] > *, dialog"));
  });
}

element("dismiss", HTMLElement).addEventListener("click", () => dismiss());
