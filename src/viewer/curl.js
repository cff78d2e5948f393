// Calls written as the curl commands that do the same.

import { subjectOf, urlOf } from "./api.js";
import { credentials } from "./credentials.js";

/**
 * One word for a POSIX shell, whatever it holds.
 * @param {string} text
 * @returns {string}
 */
function quoted(text) {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

/**
 * @param {import("./api.js").Call} call
 * @param {string} [rle] the body, which goes to curl's input since an argument's length is limited
 * @returns {string}
 */
export function asCurl(call, rle) {
  const { method, path, query, body } = call;
  const words = ["curl", quoted(urlOf(path, query))];
  const impliedMethod = body || rle ? "POST" : "GET";
  if (method !== impliedMethod) words.push("-X", method);
  // The key itself stays off the screen and the clipboard.
  if (credentials().secret) words.push("-H", '"Authorization: Bearer $LIFE_API_KEY"');
  else if (credentials(subjectOf(call)).secret) words.push("-H", '"Authorization: Bearer $TOKEN"');
  if (rle) words.push(`--data-binary @- <<'END'\n${rle.trimEnd()}\nEND`);
  else if (body) words.push("-d", quoted(JSON.stringify(body)));
  return words.join(" ");
}
