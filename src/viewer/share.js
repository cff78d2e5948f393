// The Share dialog, and its ways to show a world to others: two links, an <iframe> and an <img>.

import { fragmentOf } from "./address.js";
import { ask, latestOnly, persist, urlOf } from "./api.js";
import { copy } from "./clipboard.js";
import { credentials, guestToken, mayDraw } from "./credentials.js";
import { element, setShown, setText } from "./dom.js";
import { offerCopies, showCommands } from "./export.js";
import { WEEK } from "./first-visit.js";
import { attempt, dismissIfPassing, on, showError } from "./messages.js";
import { ownersToken } from "./my-worlds.js";
import { lifetime } from "./wording.js";

/** @typedef {import("./world.js").World} World */
/** @typedef {{view: string | null, draw: string | null}} Tokens */

const FIELDS = ["link", "draw-link", "iframe", "snippet"];

const dialog = element("share-dialog", HTMLDialogElement);
const newShare = latestOnly();

/** @param {import("./viewer.js").Viewer} viewer */
export function offerSharing(viewer) {
  viewer.on("share", "click", (world) => {
    dialog.showModal();
    showCommands(world);
    return attempt(() => fill(world), dialog);
  });
  viewer.on("valid-for", "change", fill);
  viewer.addEventListener("open", () => dialog.close());
  dialog.addEventListener("close", () => {
    if (!dialog.open) newShare();
  });
  for (const id of FIELDS) {
    const button = element(`copy-${id}`, HTMLElement);
    on(button.id, "click", () => copy(button, element(id, HTMLInputElement).value));
  }

  const forGood = element("for-good", HTMLInputElement);
  viewer.on("for-good", "change", (world) =>
    world.set({ ttl_seconds: forGood.checked ? 0 : WEEK }),
  );
  viewer.onUpdate(({ shown }) => {
    setText("shared-lifetime", lifetime(shown));
    forGood.checked = shown.ttl_seconds === 0;
  });
  offerCopies(viewer);
}

/**
 * It goes on trying through an outage, for as long as the dialog is open.
 * @param {World} world
 */
async function fill(world) {
  const signal = newShare();
  const isGuarded = credentials(world.id).secret !== null;
  const makesTokens = isGuarded && !guestToken;
  const isVisitor = credentials().secret === null && ownersToken(world.id) !== null;
  setFields({});
  setShown("validity", makesTokens);
  setShown("drawing", makesTokens);
  setShown("open-to-all", !isGuarded);
  setShown("keeping", !guestToken && !isVisitor);
  setText("link-heading", makesTokens || !mayDraw ? "A link to watch it" : "A link");

  const getTokens = async () => {
    await world.keep();
    return makesTokens ? tokensFor(world, signal) : { view: guestToken, draw: null };
  };
  const failed = (/** @type {unknown} */ error) => showError(error, dialog);
  const { view, draw } = await persist(getTokens, { signal, failed });
  signal.throwIfAborted();
  dismissIfPassing();

  const page = urlOf("/");
  const embed = urlOf("/embed") + fragmentOf(world.id, view);
  const picture = urlOf(`${world.path}/live.png`, { token: view });
  setFields({
    link: guestToken ? location.href : page + fragmentOf(world.id, view),
    "draw-link": draw ? `${page}${fragmentOf(world.id, draw)}&draw` : "",
    iframe: `<iframe src="${embed}" width="480" height="360" title="The Game of Life"></iframe>`,
    snippet: `<img src="${picture}" alt="The Game of Life">`,
  });
}

/** @param {Record<string, string | undefined>} values */
function setFields(values) {
  for (const id of FIELDS) element(id, HTMLInputElement).value = values[id] ?? "";
}

/**
 * @param {World} world
 * @param {AbortSignal} signal
 * @returns {Promise<Tokens>}
 */
async function tokensFor({ path }, signal) {
  const ttl_seconds = Number(element("valid-for", HTMLSelectElement).value);
  /** @param {string} scope */
  const make = async (scope) =>
    (await ask({ method: "POST", path: `${path}/tokens`, body: { scope, ttl_seconds } }, signal))
      .token;
  return { view: await make("view"), draw: await make("draw") };
}
