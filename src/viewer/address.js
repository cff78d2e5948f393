// The address's fragment names the world being watched: `#ID`, or `#ID?token=TOKEN` in a shared
// link, which has `draw` too if its token allows that. The page at /embed also takes `colors`.

/** @returns {{id: string, token: string | null, draw: boolean, colors: string | null}} */
export function readAddress() {
  const [, id = "", query = ""] = /^#([\w-]*)(\?.*)?/.exec(location.hash) ?? [];
  const fields = new URLSearchParams(`${query}&${location.search.slice(1)}`);
  return { id, token: fields.get("token"), draw: fields.has("draw"), colors: fields.get("colors") };
}

/**
 * Browsers do not send a fragment, so the token reaches no log.
 * @param {string} id
 * @param {string | null} [token]
 */
export function fragmentOf(id, token) {
  return token ? `#${id}?${new URLSearchParams({ token })}` : `#${id}`;
}
