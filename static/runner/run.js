/** @import { Boot, Data, EventName, RunEvent, State } from "./types.js" */
import { Outbox } from "./outbox.js";
import { Storage } from "./storage.js";
import { Transport } from "./transport.js";

/**
 * Where a run stands: what the server holds, together with what this browser knows.
 *
 * Fires "change" whenever that may have changed.
 */
export class Run extends EventTarget {
  #outbox;
  /** @type {"save_refused" | "save_late" | null} The key of what to tell the person about their last answer. */
  news = null;

  /** @param {Boot} boot */
  constructor(boot) {
    super();
    this.state = boot.state;
    this.storage = new Storage(boot.run);
    this.#outbox = new Outbox(this.storage, boot.events_url);
    this.transport = new Transport(this.#outbox, {
      saved: (state) => this.#saved(state),
      refused: (event) => this.#refused(event),
      changed: () => this.#changed(),
    });
    addEventListener("storage", (event) => {
      if (!event.key?.includes(boot.run)) return;
      // Another tab has withdrawn, or has dropped its notes because the run is over.
      const dropped = event.key.includes(":done:") && event.newValue === null;
      if (dropped || this.withdrawing) this.transport.flush();
      else if (event.key.includes(":done:")) this.#changed();
    });
    // The run may have gone on in another browser meanwhile.
    document.addEventListener(
      "visibilitychange",
      () => document.hidden || this.state.ending || this.transport.flush(),
    );
    if (this.state.ending) this.#tidy();
    if (this.#outbox.pending().length) this.transport.flush();
  }

  /** Whether the person has withdrawn, and the server has yet to confirm it. */
  get withdrawing() {
    return this.#outbox.holdsWithdrawal;
  }

  /**
   * @param {string} kind
   * @param {number | null} step
   * @param {Data} data
   * @param {EventName} [reserved]
   */
  record(kind, step, data = {}, reserved = undefined) {
    if (this.state.ending || this.withdrawing) return;
    this.#outbox.add(kind, step, data, reserved);
    this.transport.flush();
  }

  reserveEvent() {
    return this.#outbox.reserve();
  }

  /**
   * @param {number} step
   * @param {Data} data
   * @param {boolean} marked Whether only the server can say that the step is done.
   */
  answer(step, data, marked) {
    this.news = null;
    this.record("answer", step, data);
    if (!marked) this.note(`done:${step}`, true);
    this.#changed();
  }

  /**
   * Remembers something for a later page load, unless the run is over.
   *
   * @param {string} key
   * @param {unknown} value
   */
  note(key, value) {
    if (!this.state.ending && !this.withdrawing) this.storage.set(key, value);
  }

  /**
   * The browser's own note outlasts the event, since a page can arrive with a state older than the last save.
   *
   * @param {number} step
   */
  isDone(step) {
    return this.isSettled(step) || Boolean(this.storage.get(`done:${step}`));
  }

  /**
   * Whether the server has the step's answer, or has skipped it.
   *
   * @param {number} step
   */
  isSettled(step) {
    return ["1", "-"].includes(this.state.answered[step]);
  }

  /** @param {number} step */
  hasUnsavedAnswer(step) {
    return this.#outbox.pending().some((event) => event.kind === "answer" && event.step === step);
  }

  /** Takes the server's word for what is done, so that steps it lacks are shown again. */
  reopenMissing() {
    for (const key of this.storage.keys("done:")) this.storage.remove(key);
  }

  withdraw() {
    for (const key of this.storage.keys()) this.storage.remove(key);
    this.#outbox.add("withdraw", null, {});
    this.transport.flush();
    this.#changed();
  }

  /**
   * Resolves when the server has everything, and `state` is its latest reply.
   *
   * @returns {Promise<void>}
   */
  settled() {
    return new Promise((resolve) => {
      const check = () => {
        if (!this.transport.idle) return;
        this.removeEventListener("change", check);
        resolve();
      };
      this.addEventListener("change", check);
      check();
    });
  }

  /**
   * Keeps requests, and the messages about them, away from a timed trial.
   *
   * @param {() => Promise<void>} trial
   */
  async undisturbed(trial) {
    this.transport.held = true;
    try {
      await trial();
    } finally {
      this.transport.held = false;
      this.#changed();
    }
  }

  /** @param {State} state */
  #saved(state) {
    this.state = state;
    if (state.late) this.news = "save_late";
    if (state.ending) this.#tidy();
  }

  /** @param {RunEvent} event */
  #refused(event) {
    if (event.kind !== "answer") return;
    this.storage.remove(`done:${event.step}`);
    this.news = "save_refused";
  }

  /** An ended run leaves only what the server never took; an erased one, which has no steps, leaves nothing. */
  #tidy() {
    const erased = this.state.answered === "";
    for (const key of this.storage.keys()) {
      if (erased || !/^(event|refused):/.test(key)) this.storage.remove(key);
    }
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}
