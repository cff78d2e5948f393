// Taking a world elsewhere: a link, an <img>, a curl command, a file.

import { fragmentOf } from "./address.js";
import { ask, latestOnly, urlOf } from "./api.js";
import { credentials, guestToken } from "./credentials.js";
import { asCurl } from "./curl.js";
import { element, make, setText } from "./dom.js";
import { attempt, on } from "./messages.js";
import { label } from "./status.js";

/** @typedef {import("./world.js").World} World */

const LONGEST_SHOWN = 600;

const dialog = element("share-dialog", HTMLDialogElement);
const link = element("link", HTMLInputElement);
const snippet = element("snippet", HTMLInputElement);
const newShare = latestOnly();

/**
 * The call that makes a like world, given its file.
 * @param {import("./api.js").Summary} session
 * @returns {import("./api.js").Call}
 */
export function recreation({ name, rate, paused, reseed }) {
  const query = {
    name,
    rate,
    paused: paused || null,
    reseed: reseed ? true : null,
    format: "none",
  };
  return { method: "POST", path: "/sessions", query };
}

/** @param {import("./viewer.js").Viewer} viewer */
export function offerSharing(viewer) {
  viewer.on("share", "click", (world) => {
    dialog.showModal();
    return attempt(() => fill(world), dialog);
  });
  viewer.on("valid-for", "change", fill);
  viewer.addEventListener("open", () => dialog.close());
  on("copy-link", "click", () => copy("copy-link", link.value));
  on("copy-snippet", "click", () => copy("copy-snippet", snippet.value));
  viewer.on("copy-curl", "click", async (world) => {
    const file = await world.asFile();
    await copy("copy-curl", commands(world, await file.text()));
  });
  viewer.on("download", "click", download);
}

/** @param {World} world */
async function fill(world) {
  const signal = newShare();
  const isGuarded = credentials(world.id).secret !== null;
  const needsToken = isGuarded && !guestToken;
  link.value = "";
  snippet.value = "";
  element("validity", HTMLElement).hidden = !needsToken;
  element("open-to-all", HTMLElement).hidden = isGuarded;
  setText("curl", commands(world, "(the cells go here)"));
  const change = world.lastChange ? asCurl(world.lastChange) : "";
  element("last-change", HTMLElement).hidden = !change;
  setText(
    "last-change-curl",
    change.length > LONGEST_SHOWN ? `${change.slice(0, LONGEST_SHOWN)}…` : change,
  );

  await world.keep();
  const body = {
    scope: "view",
    ttl_seconds: Number(element("valid-for", HTMLSelectElement).value),
  };
  const call = { method: "POST", path: `${world.path}/tokens`, body };
  const token = needsToken ? (await ask(call, signal)).token : guestToken;
  signal.throwIfAborted();
  link.value = urlOf("/") + fragmentOf(world.id, token);
  snippet.value = `<img src="${urlOf(`${world.path}/live.png`, { token })}" alt="The Game of Life">`;
}

/**
 * They change nothing in the world itself.
 * @param {World} world
 * @param {string} rle
 * @returns {string}
 */
function commands(world, rle) {
  const read = { method: "GET", path: world.path, query: { format: "rows" } };
  return `${asCurl(recreation(world.shown), rle)}\n\n${asCurl(read)}\n`;
}

/** @param {World} world */
async function download(world) {
  const href = URL.createObjectURL(
    new Blob([await world.asFile()], { type: "application/octet-stream" }),
  );
  make("a", { href, download: `${label(world.shown)}.rle` }).click();
  // A browser may not have begun to read it yet.
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

/**
 * @param {string} id of the button
 * @param {string} text
 */
async function copy(id, text) {
  if (!text) return;
  // Only pages from localhost or over HTTPS get `navigator.clipboard`.
  if (navigator.clipboard) await navigator.clipboard.writeText(text);
  else if (!copyByCommand(text)) throw new Error("This browser would not copy it.");
  const button = element(id, HTMLElement);
  button.classList.add("done");
  setTimeout(() => button.classList.remove("done"), 1500);
}

/**
 * @param {string} text
 * @returns {boolean}
 */
function copyByCommand(text) {
  /** @param {ClipboardEvent} event */
  const give = (event) => {
    event.preventDefault();
    event.clipboardData?.setData("text/plain", text);
  };
  document.addEventListener("copy", give);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", give);
  return copied;
}
