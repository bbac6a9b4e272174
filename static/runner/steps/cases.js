/** One case of a series. It is played as a trial, and so is timed, interrupted and resumed like any other. */
/** @import { Observed, Variable } from "../figures/case.js" */
/** @import { Arrival, Data, Display, TrialStage, TrialView, Turn } from "../types.js" */
/** @import { TrialStep } from "./trial.js" */
import { h, put } from "../dom.js";
import { loadStyles } from "../drawing.js";
import { describe, picture, state, unpack } from "../figures/case.js";
import { pressed } from "../presses.js";
import * as trial from "./trial.js";

await loadStyles(new URL("../figures/cases.css", import.meta.url));

/**
 * `cases` ends with this case. Before it are those that the person may turn back to.
 *
 * @typedef {Observed & {number: number, show_ms: number | null, mask_ms: number, guess: string | null}} Case
 */

/**
 * The card that shows a case, with `extra` under the variable to be guessed.
 *
 * @param {Case} own
 * @param {Display} display
 * @param {HTMLElement | null} extra
 */
function card(own, display, extra = null) {
  const heading = h("h2", { "aria-live": "polite" });
  const body = h("div", { class: "case-body" });
  const earlier = h("button", { type: "button", class: "quiet earlier" }, display.texts.case_earlier);
  const later = h("button", { type: "button", class: "quiet later" }, display.texts.case_later);
  const top = h("div", { class: "case-top" }, heading, ...(own.cases.length > 1 ? [earlier, later] : []));
  let covered = own.guess;
  let back = 0;

  /** @returns {string} What is now shown, in words. */
  const draw = () => {
    const values = unpack(own, own.cases[own.cases.length - 1 - back]);
    if (covered && !back) values[covered] = null;
    const facts = own.variables.map((variable) =>
      h(
        "div",
        { class: "fact" },
        h("strong", {}, variable.label),
        state(variable, values[variable.name]),
        variable.name === own.guess && extra,
      ),
    );
    put(heading, own.unit, ` ${own.number - back}`);
    extra?.classList.toggle("away", back > 0);
    body.replaceChildren(picture(own, values, display) ?? "", h("div", { class: "facts" }, ...facts));
    earlier.disabled = back === own.cases.length - 1;
    later.disabled = back === 0;
    return describe(own, own.number - back, values);
  };
  /** @type {(by: number, button: HTMLButtonElement, other: HTMLButtonElement) => void} */
  const turn = (by, button, other) => {
    back += by;
    draw();
    if (button.disabled) other.focus();
  };
  earlier.onclick = () => turn(1, earlier, later);
  later.onclick = () => turn(-1, later, earlier);
  const uncover = () => {
    covered = null;
    return draw();
  };
  return { element: h("div", { class: "case" }, top, body), words: draw(), uncover };
}

/**
 * A case has been seen once its time is up. One that is cut off before is shown again, under the same number.
 *
 * @param {Case & {show_ms: number}} own
 * @param {Display} display
 * @returns {TrialView}
 */
function timed(own, display) {
  const { element, words } = card(own, display);
  element.classList.add("timed", "masked");
  /** @param {TrialStage} stage */
  const play = (stage) => {
    let onset = 0;
    /** @param {number} now */
    const show = (now) => {
      onset = now;
      element.classList.remove("masked");
      stage.announce(words);
    };
    /** @param {number} now */
    const mask = (now) => {
      element.classList.add("masked");
      stage.outcome({}, now - onset);
    };
    const cues = [
      { at: 0, show },
      { at: own.show_ms, show: mask, mayBeLate: true },
    ];
    return stage.run({ cues, hold: own.mask_ms });
  };
  // A replay stays on its last frame, which should not be blank.
  const replay = (/** @type {TrialStage} */ stage) =>
    play(stage).then(() => element.classList.remove("masked"));
  return { element, unseen: {}, movesOn: true, play, replay };
}

/**
 * @param {Case} own
 * @param {Variable} variable
 * @param {Display} display
 * @returns {TrialView}
 */
function guessed(own, variable, display) {
  const options = [true, false].map((guess) => ({
    guess,
    button: h(
      "button",
      { type: "button", "data-guess": `${guess}` },
      guess ? variable.present : variable.absent,
    ),
  }));
  const group = h(
    "div",
    { class: "guesses", role: "group", "aria-label": display.texts.case_guess },
    h("span", {}, display.texts.case_guess),
    ...options.map(({ button }) => button),
  );
  const { element, words, uncover } = card(own, display, group);
  /** @type {TrialView["replay"]} */
  const reveal = async (stage, { guess }) => {
    for (const option of options) {
      option.button.disabled = true;
      option.button.setAttribute("aria-pressed", String(option.guess === guess));
    }
    stage.announce(uncover());
  };
  return {
    element,
    async play(stage) {
      stage.announce(words);
      const guess = await Promise.race(options.map(({ guess, button }) => pressed(button).then(() => guess)));
      stage.outcome({ guess }, null);
      await reveal(stage, { guess });
    },
    replay: reveal,
  };
}

/**
 * @param {Case} own
 * @param {Display} display
 * @returns {TrialView}
 */
function view(own, display) {
  if (own.show_ms) return timed({ ...own, show_ms: own.show_ms }, display);
  const variable = own.variables.find(({ name }) => name === own.guess);
  if (variable) return guessed(own, variable, display);
  const { element } = card(own, display);
  return { element, movesOn: true, play: (stage) => stage.proceed(), replay: async () => {} };
}

/** @type {(display: Display) => Display} */
const showingCases = (display) => ({
  ...display,
  paradigm: { ...display.paradigm, trial: (own) => view(own, display) },
});

/** @type {(step: TrialStep, display: Display, turn: Turn) => Promise<Arrival>} */
export const play = (step, display, turn) => trial.play(step, showingCases(display), turn);

/** @type {(step: TrialStep, display: Display, recorded: Data) => Promise<void>} */
export const replay = (step, display, recorded) => trial.replay(step, showingCases(display), recorded);
