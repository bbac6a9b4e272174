/** What the runner's unit tests need of a browser. */

/** A linear congruential generator, with the constants of Numerical Recipes. */
export function seeded(seed) {
  let state = seed;
  return () => {
    state = (1664525 * state + 1013904223) % 2 ** 32;
    return state / 2 ** 32;
  };
}

/** Installs an empty localStorage. While `refusing` is set, writing to it fails. */
export function installStorage() {
  const control = { refusing: false };
  const methods = {
    getItem: (key) => (Object.hasOwn(localStorage, key) ? localStorage[key] : null),
    removeItem: (key) => delete localStorage[key],
    setItem(key, value) {
      if (control.refusing) throw new Error("The quota is exceeded.");
      localStorage[key] = value;
    },
  };
  Object.defineProperty(globalThis, "localStorage", { value: Object.create(methods), configurable: true });
  return control;
}

/** Installs a screen, and gives back the function that draws a frame at a time. */
export function installScreen() {
  const waiting = new Map();
  let last = 0;
  globalThis.requestAnimationFrame = (callback) => {
    waiting.set(++last, callback);
    return last;
  };
  globalThis.cancelAnimationFrame = (id) => waiting.delete(id);
  return (time) => {
    const due = [...waiting.values()];
    waiting.clear();
    for (const callback of due) callback(time);
  };
}
