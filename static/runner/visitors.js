/** The people without an id whom this browser has seen at one study, each known by a random key. */
import { Storage } from "./storage.js";

/** The server looks at no more. */
const MOST_KNOWN = 8;

export class Visitors {
  #storage = new Storage("visit");
  #name;

  /** @param {string} name Under which they are remembered. */
  constructor(name) {
    this.#name = name;
  }

  get remembers() {
    return this.#storage.durable;
  }

  /** @returns {string | null} Whose turn it is. */
  get current() {
    return this.#storage.get(this.#name);
  }

  /** Whether that person came by the lab link, which leads nobody back to their run. */
  get inLab() {
    return this.current !== null && this.current === this.#storage.get(`${this.#name}:lab`);
  }

  /** @returns {string[]} Those who can come back by the ordinary link, the latest last. */
  get known() {
    const all = [
      ...(this.#storage.get(`${this.#name}:known`) ?? []),
      ...(this.current && !this.inLab ? [this.current] : []),
    ];
    return [...new Set(all)].slice(-MOST_KNOWN);
  }

  /** @param {string} visit */
  giveTurn(visit, { lab = false } = {}) {
    if (this.known.length) this.#storage.set(`${this.#name}:known`, this.known);
    if (lab) this.#storage.set(`${this.#name}:lab`, visit);
    this.#storage.set(this.#name, visit);
  }
}
