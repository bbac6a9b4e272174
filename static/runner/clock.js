/** The frame clock. Every timed change of a scene is made inside an animation frame, and timed by that frame. */

/** A cue that would be shown later than this is not shown, and the trial counts as stalled. */
const STALL_MS = 100;
/** The frame period is judged from this many of the latest frames, so that it follows a change of screen. */
const RECENT_FRAMES = 30;

/**
 * @typedef {object} Cue
 * @property {number} at Planned time from the start, in ms.
 * @property {(now: number) => void} show Given the time of its frame from the start.
 * @property {boolean} [mayBeLate] Shown however late, for a cue that only ends what has been seen.
 *
 * @typedef {object} Schedule
 * @property {Cue[]} cues In order of time.
 * @property {number} [hold] How long to go on after the last cue, in ms.
 * @property {(now: number) => void} [frame] Called in every frame, for continuous movement. It may throw an
 *   Interruption.
 */

export class Interruption extends Error {
  /** @param {"hidden" | "stall"} reason */
  constructor(reason) {
    super(`The trial was interrupted: ${reason}.`);
    this.reason = reason;
  }
}

/**
 * The mean of the ordinary intervals. A median alone would be coarse where timestamps are whole milliseconds.
 *
 * @param {number[]} intervals
 */
function framePeriod(intervals) {
  if (!intervals.length) return 0;
  const median = [...intervals].sort((a, b) => a - b)[(intervals.length - 1) >> 1];
  const ordinary = intervals.filter((interval) => Math.abs(interval - median) <= median / 2);
  return ordinary.reduce((sum, interval) => sum + interval) / ordinary.length;
}

export class Clock {
  /** @type {number[]} */
  #intervals = [];

  /** The frame rate and the frames missed so far; null before the second frame. */
  quality() {
    const period = framePeriod(this.#intervals);
    if (!period) return { frame_rate: null, dropped_frames: null };
    const missed = this.#intervals.map((interval) => Math.max(0, Math.round(interval / period) - 1));
    return { frame_rate: Math.round(10_000 / period) / 10, dropped_frames: missed.reduce((a, b) => a + b) };
  }

  /**
   * Shows each cue in the frame nearest to its time.
   *
   * Later cues are timed from the frame that showed the first, so a duration is rounded once and not at both ends.
   *
   * @param {Schedule} schedule
   * @param {AbortSignal} signal Stops the clock, and the promise rejects with the signal's reason.
   * @returns {Promise<void>} Rejects with an Interruption after a stall.
   */
  run({ cues, hold = 0, frame }, signal) {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const end = (cues.at(-1)?.at ?? 0) + hold;
      let start = Number.NaN;
      let previous = 0;
      let shift = 0;
      let next = 0;

      /** @param {number} timestamp */
      const tick = (timestamp) => {
        if (Number.isNaN(start)) start = timestamp;
        const now = timestamp - start;
        if (now > previous) this.#intervals.push(now - previous);
        previous = now;
        const horizon = now + framePeriod(this.#intervals.slice(-RECENT_FRAMES)) / 2;

        for (; next < cues.length && cues[next].at + shift <= horizon; next++) {
          const lateness = now - cues[next].at - shift;
          if (lateness > STALL_MS && !cues[next].mayBeLate) return reject(new Interruption("stall"));
          if (next === 0) shift = lateness;
          cues[next].show(now);
        }
        try {
          frame?.(now);
        } catch (error) {
          return reject(error);
        }
        if (end + shift <= horizon) resolve();
        else request = requestAnimationFrame(tick);
      };

      let request = requestAnimationFrame(tick);
      signal.addEventListener("abort", () => {
        cancelAnimationFrame(request);
        reject(signal.reason);
      });
    });
  }
}
