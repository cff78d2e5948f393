// Finding, making and filling elements.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`#${id} is not a ${type.name}`);
  return found;
}

/**
 * Strings become text, and never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  const target = element(id, HTMLElement);
  // Writing the same text again would make a screen reader repeat it.
  if (target.textContent !== text) target.textContent = text;
}

/**
 * @param {string} id
 * @param {boolean} isShown
 */
export function setShown(id, isShown) {
  element(id, HTMLElement).hidden = !isShown;
}

/**
 * Fills a field only when the value is news, so as not to fight the user's hand.
 * @param {string} id
 * @param {string} value
 */
export function setValue(id, value) {
  const input = element(id, HTMLInputElement);
  if (input.defaultValue === value) return;
  input.defaultValue = value;
  input.value = value;
}

/**
 * The value of the chosen radio button in a group.
 * @param {string} id
 * @returns {string}
 */
export function chosen(id) {
  return element(id, HTMLElement).querySelector(":checked")?.getAttribute("value") ?? "";
}

/**
 * @param {string} id
 * @param {string} value
 */
export function choose(id, value) {
  const button = element(id, HTMLElement).querySelector(`[value="${value}"]`);
  if (button instanceof HTMLInputElement) button.checked = true;
}

/**
 * Whether keys and pastes are the element's own.
 * @param {EventTarget | null} target
 * @returns {boolean}
 */
export function takesText(target) {
  const fields = "dialog, textarea, input:not([type]), [type=number]";
  return target instanceof Element && target.closest(fields) !== null;
}

/**
 * @param {EventTarget} target
 * @param {string} type
 * @returns {Promise<Event>}
 */
export function next(target, type) {
  return new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));
}

/**
 * @param {number} ms
 * @returns {Promise<void>}
 */
export function sleep(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/**
 * @param {string} name a variable of the style sheet
 * @returns {string}
 */
export function colour(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(name);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @returns {CanvasRenderingContext2D}
 */
export function contextOf(canvas) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/**
 * Sizes a canvas's pixels to its box, and returns a context that draws in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 * @returns {CanvasRenderingContext2D}
 */
export function freshContext(canvas) {
  const width = Math.round(canvas.clientWidth * devicePixelRatio);
  const height = Math.round(canvas.clientHeight * devicePixelRatio);
  if (canvas.width !== width || canvas.height !== height) {
    canvas.width = width;
    canvas.height = height;
  }

  const context = contextOf(canvas);
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, canvas.clientWidth, canvas.clientHeight);
  return context;
}
