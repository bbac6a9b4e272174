/** Which clicks and keys count. */

/** How soon after a press a further click is taken for a part of it. */
const DOUBLE_CLICK_MS = 500;
/** At first the start of the page, since a double click on the last page can end on this one. */
let lastPress = 0;

/**
 * Resolves at the first deliberate press that `accept` allows.
 *
 * The second half of a double click and a held key do not count: they would land on the next step's button.
 *
 * @param {HTMLButtonElement} button
 * @param {() => boolean} accept
 * @returns {Promise<void>}
 */
export function pressed(button, accept = () => true) {
  return new Promise((resolve) => {
    button.onkeydown = (event) => {
      if (event.repeat && event.key !== "Tab") event.preventDefault();
    };
    button.onclick = (event) => {
      // A browser counts on for as long as clicks keep coming, so the count alone does not say.
      if (event.detail > 1 && event.timeStamp - lastPress < DOUBLE_CLICK_MS) return;
      lastPress = event.timeStamp;
      if (accept()) resolve();
    };
  });
}

/**
 * Gives a scene the keys that it handles, wherever the focus is, unless it is on a control outside the scene.
 *
 * @param {Element} scene
 * @param {Record<string, (event: KeyboardEvent) => void>} handlers By key.
 * @param {AbortSignal} signal
 */
export function takeKeys(scene, handlers, signal) {
  /** @param {KeyboardEvent} event */
  const handle = (event) => {
    const control = event.target instanceof Element && event.target.closest("a, button, dialog");
    if ((control && !scene.contains(control)) || event.altKey || event.ctrlKey || event.metaKey) return;
    if (!Object.hasOwn(handlers, event.key)) return;
    event.preventDefault();
    handlers[event.key](event);
  };
  document.addEventListener("keydown", handle, { signal });
}
