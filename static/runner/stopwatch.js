/** The time that a step has been in view. */

export class Stopwatch {
  #before;
  /** @type {number | null} */
  #since = null;
  #signal;
  #changes = new EventTarget();

  /**
   * @param {number} before What an earlier page load has counted, in ms.
   * @param {(ms: number) => void} keep Called whenever the page goes out of view.
   * @param {AbortSignal} signal
   */
  constructor(before, keep, signal) {
    this.#before = before;
    this.#signal = signal;
    const look = () => {
      this.#before = this.now;
      this.#since = document.hidden || document.querySelector("dialog[open]") ? null : performance.now();
      this.#changes.dispatchEvent(new Event("change"));
    };
    const leave = () => {
      look();
      keep(this.now);
    };
    for (const type of ["visibilitychange", "covered"]) document.addEventListener(type, leave, { signal });
    addEventListener("pagehide", leave, { signal });
    addEventListener("close", look, { signal, capture: true });
    look();
  }

  get now() {
    return this.#before + (this.#since === null ? 0 : performance.now() - this.#since);
  }

  /**
   * @param {number} ms
   * @returns {Promise<void>} Never resolves once the step has been taken off the page.
   */
  reaches(ms) {
    return new Promise((resolve) => {
      let timer = 0;
      const look = () => {
        clearTimeout(timer);
        if (this.#signal.aborted) return;
        if (this.now >= ms) resolve();
        else if (this.#since !== null) timer = setTimeout(look, ms - this.now);
      };
      this.#changes.addEventListener("change", look);
      look();
    });
  }
}
