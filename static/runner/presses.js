/** Which clicks and keys count. */

/** How soon after a press a further click is taken for a part of it. */
const DOUBLE_CLICK_MS = 500;
/** At first the start of the page, since a double click on the last page can end on this one. */
let lastPress = 0;

/**
 * A browser counts on for as long as clicks keep coming, so the count alone does not say.
 *
 * @param {MouseEvent} event
 */
const isSecondHalf = (event) => event.detail > 1 && event.timeStamp - lastPress < DOUBLE_CLICK_MS;

/**
 * Resolves when one of the radio buttons in `group` is clicked, or confirmed with Enter or the space bar.
 *
 * The arrow keys only move between them.
 *
 * @param {HTMLElement} group
 * @param {() => boolean} accept
 * @returns {Promise<void>}
 */
export function chosen(group, accept) {
  return new Promise((resolve) => {
    let isMoving = false;
    group.onkeydown = (event) => {
      isMoving = event.key.startsWith("Arrow");
      setTimeout(() => {
        isMoving = false;
      });
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      if (!event.repeat && event.target instanceof HTMLInputElement) event.target.click();
    };
    group.onclick = (event) => {
      if (isSecondHalf(event)) return event.preventDefault();
      if (isMoving || !(event.target instanceof HTMLInputElement)) return;
      lastPress = event.timeStamp;
      // The events that note the answer come after this one.
      setTimeout(() => accept() && resolve());
    };
  });
}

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
      if (isSecondHalf(event)) return;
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
