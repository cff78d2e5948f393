// The File form: what it holds, and whether its settings were meant for that.

import { choose, chosen, element, setShown, setText } from "./dom.js";
import { WorldForm } from "./world-form.js";

/** A browser lays out a longer text too slowly, so it is held like a file. */
const LONGEST_IN_BOX = 20_000;

export class FileForm extends WorldForm {
  box = element("text", HTMLTextAreaElement);
  /**
   * What it holds in place of the text in its box.
   * @type {File | null}
   */
  #file = null;
  /** Whether the settings have gone with a file since they were last touched. */
  #areSettingsSpent = false;
  /** Whether the user has typed in the box since it was last filled or started. */
  #isBeingTyped = false;

  constructor() {
    super("file");
    this.element.querySelector(".row")?.addEventListener("input", () => {
      this.#areSettingsSpent = false;
    });
    this.box.addEventListener("input", () => {
      this.#isBeingTyped = true;
      this.#setFile(null);
    });
  }

  /**
   * Whether a paste into the box is part of what the user is writing there, and not a new file.
   * @param {string} text
   * @returns {boolean}
   */
  takesAsTyping(text) {
    return this.#isBeingTyped && this.box.value.trim() !== "" && text.length <= LONGEST_IN_BOX;
  }

  /** @param {File | string} given it replaces what the form had, and the settings of that */
  hold(given) {
    if (this.#areSettingsSpent || chosen("sources") !== "file") this.element.reset();
    choose("sources", "file");
    const fitsBox = typeof given === "string" && given.length <= LONGEST_IN_BOX;
    this.box.value = fitsBox ? given : "";
    this.#setFile(fitsBox ? null : asFile(given));
    this.#isBeingTyped = false;
    this.element.dispatchEvent(new Event("input"));
  }

  /** @returns {{file: File, settings: import("./world-form.js").Settings}} */
  take() {
    const text = this.box.value;
    if (!this.#file && !text.trim()) throw new Error("Paste a pattern, or choose a file.");
    this.#areSettingsSpent = true;
    this.#isBeingTyped = false;
    return { file: this.#file ?? asFile(text), settings: this.settings };
  }

  /** @param {File | null} file */
  #setFile(file) {
    this.#file = file;
    setShown("held", file !== null);
    setText("held-name", file?.name ?? "");
    setText("held-size", file ? `${Math.ceil(file.size / 1000).toLocaleString()} kB` : "");
  }
}

/**
 * @param {File | string} given
 * @returns {File}
 */
export function asFile(given) {
  if (given instanceof File) return given;
  const nameLine = /^#N +(\S.*)/m.exec(given.slice(0, 1000));
  return new File([given], nameLine?.[1] ?? "pasted pattern");
}
