/** One showing of a step: the time spent on it, and the notes that let it go on after a reload. */
/** @import { Run } from "./run.js" */
/** @import { Arrival, Data, Turn } from "./types.js" */

/**
 * @param {Run} run
 * @param {number} index
 * @param {{arrival: Arrival, marked: boolean}} how `marked` if only the server can say that the step is done.
 * @param {AbortSignal} signal Aborted when the step is taken off the page.
 * @returns {Turn & {overtaken: Promise<void>}} `overtaken` resolves if another window does the step first.
 */
export function takeTurn(run, index, { arrival, marked }, signal) {
  const key = `step:${index}`;
  const kept = (/** @type {string} */ name) => run.storage.get(key)?.[name] ?? null;
  const isOver = () => run.isDone(index) || Boolean(run.state.ending);
  let since = performance.now() - (kept("spent") ?? 0);
  let answered = false;

  /** @param {Data} more */
  const note = (more = {}) => {
    if (isOver()) return;
    run.note(key, { ...run.storage.get(key), ...more, spent: performance.now() - since });
  };
  document.addEventListener("visibilitychange", () => note(), { signal });
  addEventListener("pagehide", () => note(), { signal });
  signal.addEventListener("abort", () => run.isDone(index) && run.storage.remove(key));

  return {
    run,
    index,
    arrival,
    kept,
    keep: (name, value) => note({ [name]: value }),
    /** @param {Data} data */
    answer(data) {
      const now = performance.now();
      answered = true;
      run.answer(index, { ...data, spent_ms: Math.round(now - since) }, marked);
      since = now;
      if (marked) note();
      else run.storage.remove(key);
    },
    overtaken: new Promise((resolve) => {
      const look = () => {
        // An answer that is still on its way may be from before a reload.
        if (marked && run.hasUnsavedAnswer(index)) answered = true;
        else if (!isOver()) answered &&= !marked;
        else if (!answered) resolve();
      };
      run.addEventListener("change", look, { signal });
      look();
    }),
  };
}
