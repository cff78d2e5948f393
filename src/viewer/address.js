// The address's fragment names the world being watched: `#ID`, or `#ID?token=TOKEN` in a shared
// link.

/** @returns {{id: string, token: string | null}} */
export function readAddress() {
  const [, id = "", query = ""] = /^#([\w-]*)(\?.*)?/.exec(location.hash) ?? [];
  return { id, token: new URLSearchParams(query).get("token") };
}

/**
 * Browsers do not send a fragment, so the token reaches no log.
 * @param {string} id
 * @param {string | null} [token]
 */
export function fragmentOf(id, token) {
  return token ? `#${id}?${new URLSearchParams({ token })}` : `#${id}`;
}
