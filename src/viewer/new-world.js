// The ways to start a world: the form, and a file that is dropped, pasted or chosen.

import { get } from "./api.js";
import { attempt, choose, chosen, element, on, setText } from "./dom.js";

/** @typedef {import("./api.js").Call} Call */

const RATE = 20;

/** @param {number} density @returns {object} */
function soup(density) {
  const [width, height] = innerWidth > innerHeight ? [192, 128] : [96, 96];
  return { random: { density, seed: Math.floor(Math.random() * 1e6) }, width, height, name: "soup" };
}

/** The world that a first visit shows. Nobody asked for it, so it does not stay long. @returns {Call} */
export function welcome() {
  return { method: "POST", path: "/sessions", body: { ...soup(0.35), rate: RATE, ttl_seconds: 3600 } };
}

/** @returns {Record<string, string | number>} */
function settings() {
  const [side, rule] = [
    Number(element("size", HTMLSelectElement).value),
    element("rule", HTMLInputElement).value.trim(),
  ];
  return { ...(side ? { width: side, height: side } : {}), ...(rule ? { rule } : {}), rate: RATE };
}

/** @returns {Call} */
function fromForm() {
  const pattern = element("pattern", HTMLSelectElement).value;
  const source = {
    pattern: { pattern, name: pattern },
    soup: soup(element("density", HTMLInputElement).valueAsNumber),
    text: { text: element("text", HTMLTextAreaElement).value, name: "pasted file" },
  }[chosen("sources")];
  return { method: "POST", path: "/sessions", body: { ...source, ...settings() } };
}

/** The bytes go as they are, since they may be gzip or UTF-16. @param {File} file @returns {Call} */
function fromFile(file) {
  const fields = Object.entries({ ...settings(), name: file.name.slice(0, 200) });
  return {
    method: "POST",
    path: `/sessions?${new URLSearchParams(fields.map(([name, value]) => [name, String(value)]))}`,
    body: file,
  };
}

/** @param {(call: Call) => Promise<void>} create */
export function offerNewWorlds(create) {
  const form = element("new-world", HTMLFormElement);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(() => create(fromForm()));
  });
  on("sources", "change", () => {
    for (const part of form.querySelectorAll("[data-source]")) {
      part.toggleAttribute("hidden", part.getAttribute("data-source") !== chosen("sources"));
    }
  });

  /** @param {FileList | null | undefined} files */
  const open = (files) => files?.length && attempt(() => create(fromFile(files[0])));
  const chooser = element("file", HTMLInputElement);
  chooser.addEventListener("change", () => {
    open(chooser.files);
    chooser.value = "";
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (open(event.dataTransfer?.files)) event.preventDefault();
  });
  document.addEventListener("paste", ({ target, clipboardData }) => {
    const text = clipboardData?.getData("text/plain");
    if (
      target instanceof HTMLInputElement ||
      target instanceof HTMLTextAreaElement ||
      open(clipboardData?.files) ||
      !text
    )
      return;
    choose("sources", "text");
    element("text", HTMLTextAreaElement).value = text;
    form.requestSubmit();
  });
}

export async function listPatterns() {
  /** @type {{patterns: {name: string, kind: string, description: string}[]}} */
  const { patterns } = await get("/patterns");
  const select = element("pattern", HTMLSelectElement);
  for (const label of new Set(patterns.map(({ kind }) => kind))) {
    const group = Object.assign(document.createElement("optgroup"), { label });
    group.append(...patterns.filter(({ kind }) => kind === label).map(({ name }) => new Option(name)));
    select.append(group);
  }
  select.value = "gosper-glider-gun";
  const describe = () => setText("about", patterns.find(({ name }) => name === select.value)?.description ?? "");
  on("pattern", "change", describe);
  describe();
}
