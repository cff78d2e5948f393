// The dialog in which the user searches the server's named patterns, and chooses one.

import { ask, latestOnly, persist } from "./api.js";
import { element, make, next, setShown, setText, sleep } from "./dom.js";
import { attempt, dismissIfPassing, on, showError } from "./messages.js";
import { thumbnailOf } from "./patterns.js";

/** @typedef {import("./patterns.js").Pattern} Pattern */

/** How long the typing must rest before a search. */
const SETTLE_MS = 150;

const dialog = element("catalogue-dialog", HTMLDialogElement);
const words = element("search", HTMLInputElement);
const list = element("catalogue", HTMLElement);
const newSearch = latestOnly();
/** @type {Pattern | null} */
let choice = null;
/** @type {string | undefined} */
let nextPage;

/** @returns {Promise<Pattern | null>} null if the user closes the dialog */
export async function choosePattern() {
  choice = null;
  dialog.showModal();
  words.select();
  attempt(() => search(), dialog);
  await next(dialog, "close");
  newSearch();
  return choice;
}

/** @param {string} [cursor] that of a further page */
async function search(cursor) {
  const signal = newSearch();
  await sleep(SETTLE_MS);
  const call = { method: "GET", path: "/patterns", query: { q: words.value.trim(), cursor } };
  /** @param {unknown} error */
  const failed = (error) => showError(error, dialog);
  /** @type {{patterns: Pattern[], next?: string}} */
  const page = await persist(() => ask(call, signal), { signal, failed });
  signal.throwIfAborted();

  dismissIfPassing();
  if (!cursor) list.replaceChildren();
  list.append(...page.patterns.map(itemOf));
  nextPage = page.next;
  setShown("more-patterns", nextPage !== undefined);
  setText("no-patterns", list.children.length > 0 ? "" : "No pattern has all of those words.");
}

/**
 * @param {Pattern} pattern
 * @returns {HTMLElement}
 */
function itemOf(pattern) {
  const { name, kind, description } = pattern;
  const about = make(
    "span",
    {},
    make("bdi", {}, name),
    " ",
    make("span", { className: "hint" }, kind),
  );
  const button = make(
    "button",
    { className: "pattern", title: description },
    thumbnailOf(pattern),
    about,
  );
  button.addEventListener("click", () => {
    choice = pattern;
    dialog.close();
  });
  return make("li", {}, button);
}

on("search", "input", () => search());
on("more-patterns", "click", () => search(nextPage));
