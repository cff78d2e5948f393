// Buttons that copy.

/** How long a button shows that it has copied. */
const DONE_MS = 1500;

/**
 * @param {HTMLElement} button
 * @param {string} text
 */
export async function copy(button, text) {
  if (!text) return;
  // Only pages from localhost or over HTTPS get `navigator.clipboard`.
  if (navigator.clipboard) await navigator.clipboard.writeText(text);
  else if (!copyByCommand(text)) throw new Error("This browser would not copy it.");
  button.classList.add("done");
  setTimeout(() => button.classList.remove("done"), DONE_MS);
}

/**
 * @param {string} text
 * @returns {boolean}
 */
function copyByCommand(text) {
  /** @param {ClipboardEvent} event */
  const give = (event) => {
    event.preventDefault();
    event.clipboardData?.setData("text/plain", text);
  };
  document.addEventListener("copy", give);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", give);
  return copied;
}
