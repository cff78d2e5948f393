// Calls written as the curl commands that do the same.

import { hasKey, urlOf } from "./api.js";

/** One word for a POSIX shell, whatever it holds. @param {string} text @returns {string} */
function quoted(text) {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

/** @param {import("./api.js").Call} call @returns {string} */
export function asCurl({ method, path, body }) {
  const words = ["curl", quoted(urlOf(path))];
  if (method !== (body ? "POST" : "GET")) words.push("-X", method);
  // The key itself stays off the screen and the clipboard.
  if (hasKey()) words.push("-H", '"Authorization: Bearer $LIFE_API_KEY"');
  if (body instanceof File) words.push("--data-binary", quoted(`@${body.name}`));
  else if (body) words.push("-d", quoted(JSON.stringify(body)));
  return words.join(" ");
}
