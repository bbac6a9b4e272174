/** One namespace of localStorage. What the browser refuses to keep lives in memory for this page load. */
export class Storage {
  #prefix;
  /** @type {Map<string, string>} */
  #memory = new Map();
  /** Whether every write so far will outlast the page. */
  durable = true;

  /** @param {string} namespace The empty one holds all others. */
  constructor(namespace) {
    this.#prefix = namespace ? `causelab:${namespace}:` : "causelab:";
    this.set("probe", 1);
    this.remove("probe");
  }

  /**
   * @param {string} key
   * @returns {any} Null if there is no such key.
   */
  get(key) {
    try {
      return JSON.parse(this.#memory.get(key) ?? localStorage.getItem(this.#prefix + key) ?? "null");
    } catch {
      return null;
    }
  }

  /**
   * @param {string} key
   * @param {unknown} value
   */
  set(key, value) {
    const text = JSON.stringify(value);
    try {
      localStorage.setItem(this.#prefix + key, text);
      this.#memory.delete(key);
    } catch {
      this.#memory.set(key, text);
      this.durable = false;
    }
  }

  /** @param {string} key */
  remove(key) {
    this.#memory.delete(key);
    try {
      localStorage.removeItem(this.#prefix + key);
    } catch {
      // Storage is refused, so the key was only in memory.
    }
  }

  /** @param {string} start Only keys that begin with this. */
  keys(start = "") {
    const keys = new Set(this.#memory.keys());
    try {
      for (const key of Object.keys(localStorage)) {
        if (key.startsWith(this.#prefix)) keys.add(key.slice(this.#prefix.length));
      }
    } catch {
      // Storage is refused, so all keys are in memory.
    }
    return [...keys].filter((key) => key.startsWith(start));
  }
}
