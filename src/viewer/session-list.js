// The list of existing sessions.

import { get } from "./api.js";
import { element, on } from "./dom.js";

let cursor = "";

/** @param {import("./api.js").Summary} session @returns {string} */
export function label({ id, name }) {
  return name ?? `session ${id.slice(-8)}`;
}

/** @param {string} [after] where to go on from; by default the list starts again */
export async function listSessions(after = "") {
  /** @type {{sessions: import("./api.js").Summary[], next: string | null}} */
  const { sessions, next } = await get(`/sessions?cursor=${after}`);
  const items = sessions.map((session) => {
    const [item, link] = [
      document.createElement("li"),
      Object.assign(document.createElement("a"), { href: `#${session.id}` }),
    ];
    // Names come from other people, so they are only ever set as text.
    const name = Object.assign(document.createElement("span"), { textContent: label(session) });
    const size = Object.assign(document.createElement("span"), {
      textContent: `${session.width} × ${session.height}`,
      className: "hint",
    });
    if (link.hash === location.hash) link.setAttribute("aria-current", "true");
    link.append(name, size);
    item.append(link);
    return item;
  });
  const list = element("sessions", HTMLElement);
  list.replaceChildren(...(after ? list.children : []), ...items);
  cursor = next ?? "";
  element("more", HTMLElement).hidden = next === null;
}

on("more", "click", () => listSessions(cursor));
