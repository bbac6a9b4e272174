/** A machine with a button and a lamp. Every interval ends in a flash; a press only changes when. */
/** @import { Art } from "../runner/drawing.js" */
/** @import { Paradigm, TrialStage, TrialView, Words } from "../runner/types.js" */
import { Interruption } from "../runner/clock.js";
import { build } from "../runner/dom.js";
import { label, loadArt, svg } from "../runner/drawing.js";

/** @typedef {{idle_ms: number, pressed_ms: number, duration_ms: number}} Trial */

const FLASH_MS = 120;
const LEAD_MS = 500;
/** A flash or a press that would be shown later than this stalls the trial. The server holds to the same limit. */
const LATEST_MS = 250;
/** After this share of its time a machine has been seen, and an interruption does not start it again. */
const ENOUGH = 0.9;

/**
 * @param {Art} art
 * @param {Words} words
 */
function machine(art, words) {
  const lamp = svg(
    "g",
    { class: "lamp" },
    svg("path", { class: "glass", d: "M460 160c0-22-28-30-28-62a48 48 0 0 1 96 0c0 32-28 40-28 62z" }),
    svg("path", { class: "filament", d: "M471 160l-8-58 9 9 8-11 8 11 9-9-8 58" }),
    svg("path", { class: "rays", d: "M480 36V16M435 54l-14-14m104 14l14-14M417 98h-20m146 0h20" }),
  );
  const button = svg(
    "g",
    { class: "button-unit" },
    svg("circle", { class: "rim", cx: 480, cy: 322, r: 76 }),
    svg("circle", { class: "base", cx: 480, cy: 324, r: 63 }),
    svg(
      "g",
      { class: "cap" },
      svg("circle", { cx: 480, cy: 314, r: 62 }),
      label(words.button, { x: 480, y: 314, columns: 9 }),
    ),
  );
  const scenery = art("machine", 480, 250, 960, 500);
  const element = svg("svg", { class: "free-operant", viewBox: "0 0 960 500" }, scenery, lamp, button);
  /**
   * Draws the moment `now`. The button stays down until the flash that it brings.
   *
   * @param {number} now
   * @param {number} press The latest press.
   * @param {number} effect The latest effect.
   */
  const show = (now, press = -Infinity, effect = -Infinity) => {
    button.classList.toggle("down", press > effect);
    lamp.classList.toggle("flashing", now - effect < FLASH_MS);
  };
  return { element, button, show };
}

/**
 * @param {SVGElement} button
 * @param {TrialStage} stage
 * @param {() => void} press
 */
function operate(button, stage, press) {
  build(button, { role: "button", tabindex: 0 });
  button.addEventListener("pointerdown", press);
  // A screen reader presses with a click that has no pointer.
  button.addEventListener("click", (event) => event.detail === 0 && press());
  const byKey = (/** @type {KeyboardEvent} */ event) => event.repeat || press();
  stage.keys({ " ": byKey, Enter: byKey });
  button.focus({ preventScroll: true });
}

/**
 * Calls `frame` in every frame of the trial's time, with the time since that began and the last frame's length.
 *
 * @param {TrialStage} stage
 * @param {number} duration
 * @param {(now: number, period: number) => void} frame
 * @param {(now: number, period: number) => void} end
 */
function during(stage, duration, frame, end) {
  let start = Number.NaN;
  let previous = 0;
  let over = false;
  return stage.run({
    // The end is no cue, which a late frame would stall: nothing is to be seen in when it comes.
    cues: [{ at: LEAD_MS, show: (now) => (start = now) }],
    hold: duration + LEAD_MS,
    frame(now) {
      const [time, period] = [now - start, now - previous];
      previous = now;
      if (over || Number.isNaN(time)) return;
      over = time + Math.min(period, LATEST_MS) / 2 >= duration;
      (over ? end : frame)(time, period);
    },
  });
}

/**
 * @param {Art} art
 * @param {Trial} trial
 * @param {Words} words
 * @returns {TrialView}
 */
function trialView(art, trial, words) {
  const { element, button, show } = machine(art, words);
  /** @type {number[]} */
  const presses = [];
  /** @type {number[]} */
  const effects = [];
  const response = () => ({ presses_ms: presses.join(" "), effects_ms: effects.join(" ") });

  return {
    element,
    unseen: response(),
    play(stage) {
      const enough = ENOUGH * trial.duration_ms;
      let due = trial.idle_ms;
      let waiting = false;
      let asked = false;
      operate(button, stage, () => (asked = true));
      stage.hint(words.hint);
      /** @type {(now: number, period: number) => void} */
      const frame = (now, period) => {
        const flashes = now + Math.min(period, LATEST_MS) / 2 >= due;
        if (now - due > LATEST_MS || (asked && !waiting && period > LATEST_MS))
          throw new Interruption("stall");
        if (flashes) {
          effects.push(Math.round(now));
          // A press in this very frame belongs to the new interval, unless it came while the button was down.
          [due, asked, waiting] = [now + trial.idle_ms, asked && !waiting, false];
          stage.announce(words.flash);
        } else if (asked && !waiting) {
          presses.push(Math.round(now));
          [due, waiting] = [now + trial.pressed_ms, true];
        }
        show(now, presses.at(-1), effects.at(-1));
        if (now >= enough && (flashes || now - period < enough)) stage.outcome(response(), now);
      };
      const running = during(stage, trial.duration_ms, frame, (shown, period) => {
        if (shown - period < enough && period > LATEST_MS) throw new Interruption("stall");
        show(shown);
        stage.hint(words.done);
        stage.outcome(response(), shown);
      });
      // However it has stopped, it is no longer a button, and nothing stays lit or pressed.
      return running.finally(() => {
        show(0);
        for (const name of ["role", "tabindex"]) button.removeAttribute(name);
      });
    },
    replay(stage, recorded) {
      const [pressed, flashed] = [recorded.presses_ms, recorded.effects_ms].map((times) =>
        times.split(" ").filter(Boolean).map(Number),
      );
      const latest = (/** @type {number[]} */ times, /** @type {number} */ now) =>
        times.filter((at) => at <= now).at(-1);
      const duration = recorded.shown_ms ?? (flashed.at(-1) ?? 0) + FLASH_MS;
      return during(
        stage,
        duration,
        (now) => show(now, latest(pressed, now), latest(flashed, now)),
        (now) => show(now),
      );
    },
  };
}

/**
 * @param {Words} pictures
 * @returns {Promise<Paradigm>}
 */
export async function load(pictures) {
  const art = await loadArt(new URL("free_operant/", import.meta.url), { machine: "machine.svg" }, pictures);
  return {
    still: (_scene, words) => build(machine(art, words).element, { "aria-hidden": "true" }),
    trial: (trial, words) => trialView(art, trial, words),
  };
}
