// The API key that the user gave, the token of the link that brought them here, or the token of a
// world that they made.

import { readAddress } from "./address.js";
import { element, next, setText } from "./dom.js";
import { ownersToken } from "./my-worlds.js";

const KEY = "life-server-key";

const dialog = element("key-dialog", HTMLDialogElement);
const input = element("key", HTMLInputElement);
const events = new EventTarget();
let timesAsked = 0;

/** A guest has come by a link, which lets them watch and perhaps draw. */
export const guestToken = readAddress().token;
export const mayDraw = guestToken === null || readAddress().draw;

/**
 * @param {string} [id] that of the world that a call is about
 * @returns {{secret: string | null, timesAsked: number}}
 */
export function credentials(id = "") {
  return { secret: guestToken ?? sessionStorage.getItem(KEY) ?? ownersToken(id), timesAsked };
}

/**
 * Asks for a key, unless the user has answered since the call that was refused began.
 * @param {ReturnType<typeof credentials>} refused
 * @returns {Promise<boolean>} whether there is one to try
 */
export async function renew(refused) {
  if (guestToken) return false;
  if (refused.timesAsked === timesAsked) await askForKey();
  const key = credentials().secret;
  return (key !== null && key !== refused.secret) || dialog.returnValue !== "";
}

export async function askForKey() {
  if (!dialog.open) {
    setText(
      "key-reason",
      credentials().secret ? "That key was refused." : "It is kept until this tab is closed.",
    );
    input.value = "";
    dialog.returnValue = "";
    dialog.showModal();
  }
  await next(dialog, "close");
}

/**
 * Whether the user was asked for the key, and has not given one.
 * @returns {boolean}
 */
export function isLocked() {
  return timesAsked > 0 && dialog.returnValue === "";
}

export async function keyIsGiven() {
  await next(events, "given");
}

dialog.addEventListener("close", () => {
  timesAsked++;
  if (!dialog.returnValue) return;
  sessionStorage.setItem(KEY, input.value);
  events.dispatchEvent(new Event("given"));
});
