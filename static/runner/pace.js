/** What a page or a page of questions waits for: plays of its clip and a least time. And when its time is up. */
/** @import { Clip, Data, Display, Step, Turn } from "./types.js" */
import { fill, h, put } from "./dom.js";
import { Stopwatch } from "./stopwatch.js";

/** @type {Promise<never>} */
const NEVER = new Promise(() => {});

export class Pace {
  #rules;
  #turn;
  #watch;
  #texts;
  #player;
  #timedOut = false;
  /** Says what is being waited for. */
  hint = h("p", { class: "hint", role: "status" });

  /**
   * @param {Step} step
   * @param {Display} display
   * @param {Turn} turn
   */
  constructor(step, display, turn) {
    this.#rules = step.pace;
    this.#turn = turn;
    this.#texts = display.texts;
    this.#watch = new Stopwatch(turn.kept("seen") ?? 0, (ms) => turn.keep("seen", ms), display.signal);
    this.#player = step.pace?.clip && display.clips?.player(step.pace.clip, display, turn);
  }

  /** The clip, if there is one. */
  get element() {
    return this.#player?.element;
  }

  get movesOn() {
    return Boolean(this.#rules?.move_on);
  }

  /** Whether the person has to wait at first. */
  get holdsBack() {
    return Boolean(this.#rules?.min_ms || this.#rules?.clip?.plays);
  }

  /** The time in view since the person could first answer, in ms. */
  get elapsed() {
    return Math.round(this.#watch.now - (this.#turn.kept("ready") ?? 0));
  }

  /** Resolves when the person may answer or go on. */
  async ready() {
    if (!this.holdsBack || this.#turn.kept("ready") !== null) return;
    await this.#player?.playedEnough;
    const least = this.#rules?.min_ms ?? 0;
    if (!this.movesOn && least > this.#watch.now) put(this.hint, this.#texts.pace_wait);
    await this.#watch.reaches(least);
    put(this.hint);
    this.#turn.keep("ready", this.#watch.now);
  }

  /** Resolves when the time is up. Call it after `ready`. */
  async timeUp() {
    const most = this.#rules?.max_ms;
    if (!most) return NEVER;
    if (most >= 2000) put(this.hint, fill(this.#texts.pace_limit, { seconds: Math.round(most / 1000) }));
    await this.#watch.reaches((this.#turn.kept("ready") ?? 0) + most);
    this.#timedOut = true;
  }

  /** @returns {Data} Its part of the step's answer. */
  data() {
    const none = { plays: 0, broken_plays: 0, stalls: 0, stalled_ms: 0 };
    return this.#rules ? { ...(this.#player?.finish() ?? none), timed_out: this.#timedOut } : {};
  }
}

/**
 * For a replay.
 *
 * @param {Clip | null | undefined} clip
 */
export function clipToReview(clip) {
  const kind = clip?.type.startsWith("audio") ? "audio" : "video";
  return clip && h("div", { class: "clip" }, h(kind, { src: clip.url, controls: true, preload: "metadata" }));
}
