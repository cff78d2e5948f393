// Finding elements, and telling the user what went wrong.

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

/** @param {string} id @param {string} text */
export function setText(id, text) {
  const target = element(id, HTMLElement);
  // Writing the same text again would make a screen reader repeat it.
  if (target.textContent !== text) target.textContent = text;
}

/** The value of the chosen radio button in a group. @param {string} id @returns {string} */
export function chosen(id) {
  return element(id, HTMLElement).querySelector(":checked")?.getAttribute("value") ?? "";
}

/** @param {string} id @param {string} value */
export function choose(id, value) {
  const button = element(id, HTMLElement).querySelector(`[value="${value}"]`);
  if (button instanceof HTMLElement) button.click();
}

/** @param {unknown} error Shown until dismissed; null clears it. */
export function showProblem(error) {
  element("problem", HTMLElement).hidden = error === null;
  setText("problem-text", error instanceof Error ? error.message : "");
}

/** Runs a user's action, and shows its error if it fails. @param {() => unknown} action */
export async function attempt(action) {
  showProblem(null);
  try {
    await action();
  } catch (error) {
    showProblem(error);
  }
}

/** @param {string} id @param {string} type @param {() => unknown} action */
export function on(id, type, action) {
  element(id, HTMLElement).addEventListener(type, () => attempt(action));
}

/**
 * Sizes a canvas's pixels to its box, and returns a context that draws in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 * @returns {CanvasRenderingContext2D}
 */
export function freshContext(canvas) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, canvas.clientWidth, canvas.clientHeight);
  return context;
}
