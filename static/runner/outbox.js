/** @import { Storage } from "./storage.js" */
/** @import { Data, EventName, RunEvent } from "./types.js" */

/** @param {RunEvent} event A withdrawal has a fixed name, so that looking for one costs nothing. */
const name = (event) => (event.kind === "withdraw" ? "withdraw" : `${event.load}:${event.seq}`);

/** Events that the server has not yet committed. Each has a key of its own, so two tabs never overwrite each other. */
export class Outbox {
  #storage;
  #load;
  #seq = 0;

  /**
   * @param {Storage} storage
   * @param {string} url Where its events go. Each is kept with it, so that any page can send them.
   */
  constructor(storage, url) {
    this.#storage = storage;
    this.url = url;
    this.#load = crypto.getRandomValues(new Uint8Array(6)).reduce((sum, byte) => sum * 256 + byte) + 1;
  }

  /**
   * A name for an event that may come to pass. The server stores it once, however many page loads report it.
   *
   * @returns {EventName}
   */
  reserve() {
    return { load: this.#load, seq: this.#seq++, at_ms: Math.round(performance.now()) };
  }

  /**
   * @param {string} kind
   * @param {number | null} step
   * @param {Data} data
   * @param {EventName} reserved If an earlier page load gave it, the event keeps that one's time too.
   */
  add(kind, step, data, reserved = this.reserve()) {
    const now = Math.round(performance.now());
    const event = {
      ...reserved,
      kind,
      step,
      data,
      at_ms: reserved.load === this.#load ? now : reserved.at_ms,
    };
    this.#storage.set(`event:${name(event)}`, { time: performance.timeOrigin + now, event, url: this.url });
  }

  get holdsWithdrawal() {
    return this.#storage.get("event:withdraw") !== null;
  }

  /** @returns {RunEvent[]} Oldest first, from every page load of this run. */
  pending() {
    return this.#storage
      .keys("event:")
      .map((key) => this.#storage.get(key))
      .filter(Boolean)
      .sort((a, b) => a.time - b.time || a.event.seq - b.event.seq)
      .map((entry) => entry.event);
  }

  /** @param {RunEvent[]} events */
  acknowledge(events) {
    for (const event of events) this.#storage.remove(`event:${name(event)}`);
  }

  /**
   * Keeps an event that the server refuses out of the others' way.
   *
   * @param {RunEvent} event
   */
  setAside(event) {
    if (this.#storage.get(`event:${name(event)}`)) this.#storage.set(`refused:${name(event)}`, event);
    this.acknowledge([event]);
  }
}
