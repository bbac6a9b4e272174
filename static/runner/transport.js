/** @import { Outbox } from "./outbox.js" */
/** @import { RunEvent, State } from "./types.js" */

const MAX_EVENTS = 200;
const MAX_BYTES = 250_000;
const TIMEOUT_MS = 20_000;
const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 15_000;

/**
 * @typedef {object} Listener
 * @property {(state: State) => void} saved
 * @property {(event: RunEvent) => void} refused
 * @property {() => void} changed Called after every request.
 */

/**
 * @param {RunEvent[]} events
 * @param {number} limit
 */
function takeBatch(events, limit) {
  let bytes = 0;
  return events.slice(0, limit).filter((event, index) => {
    bytes += new Blob([JSON.stringify(event)]).size + 1;
    return index === 0 || bytes <= MAX_BYTES;
  });
}

/**
 * @param {string} url
 * @param {RunEvent[]} events
 * @returns {Promise<{status: number, body: any}>} Status 0 if no reply came; a null body if it was not JSON.
 */
async function post(url, events) {
  try {
    const response = await fetch(url, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ events }),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    return { status: response.status, body: await response.json().catch(() => null) };
  } catch {
    return { status: 0, body: null };
  }
}

/** Empties the outbox, one request at a time. An event leaves it only when the server says that it is committed. */
export class Transport {
  #outbox;
  #listener;
  #limit = MAX_EVENTS;
  #wanted = false;
  #sending = false;
  #held = false;
  #retry = 0;
  /** Requests in a row that have failed. */
  failures = 0;

  /**
   * @param {Outbox} outbox
   * @param {Listener} listener
   */
  constructor(outbox, listener) {
    this.#outbox = outbox;
    this.#listener = listener;
    addEventListener("online", () => this.flush());
  }

  /** Whether the server has everything, and its latest state is known. */
  get idle() {
    return !this.#wanted && !this.#sending;
  }

  /** Whether a timed trial is on, which no request may disturb. */
  get held() {
    return this.#held;
  }

  set held(held) {
    this.#held = held;
    if (!held) this.#drain();
  }

  /** Sends what is waiting. With nothing waiting, it still fetches the state. */
  flush() {
    this.#wanted = true;
    this.#drain();
  }

  async #drain() {
    while (this.#wanted && !this.#sending && !this.#held) {
      clearTimeout(this.#retry);
      this.#wanted = false;
      this.#sending = true;
      const outcome = await this.#send(takeBatch(this.#outbox.pending(), this.#limit));
      this.#sending = false;
      // The network may have come back, or the person pressed the button, while that request was failing.
      const askedAgain = this.#wanted;
      this.#wanted ||= outcome !== "saved" || this.#outbox.pending().length > 0;
      if (outcome !== "again") this.failures = outcome === "saved" ? 0 : this.failures + 1;
      this.#listener.changed();
      if (outcome === "failed" && !askedAgain) {
        // The jitter spreads out a crowd that one outage has cut off together.
        const wait = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** (this.failures - 1));
        this.#retry = setTimeout(() => this.#drain(), wait * (0.5 + Math.random() / 2));
        return;
      }
    }
  }

  /**
   * @param {RunEvent[]} batch
   * @returns {Promise<"saved" | "again" | "failed">}
   */
  async #send(batch) {
    const { status, body } = await post(this.#outbox.url, batch);
    if (status === 200 && typeof body?.answered === "string") {
      // The state is noted first: a page that closes in between then sends the batch twice, which is harmless.
      this.#listener.saved(body);
      this.#outbox.acknowledge(batch);
      return "saved";
    }
    if (status === 422 && Number.isInteger(body?.index) && batch[body.index]) {
      this.#outbox.setAside(batch[body.index]);
      this.#listener.refused(batch[body.index]);
      return "again";
    }
    if (status === 413 && batch.length > 1) {
      this.#limit = batch.length >> 1;
      return "again";
    }
    return "failed";
  }
}
