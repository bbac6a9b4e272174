/** One case: its cause, which the person may choose, and its effect, which they may guess. */
/** @import { Art } from "../runner/drawing.js" */
/** @import { Data, Paradigm, TrialStage, TrialView, Words } from "../runner/types.js" */
import { h, isRightToLeft, put } from "../runner/dom.js";
import { loadArt, svg } from "../runner/drawing.js";
import { pressed } from "../runner/presses.js";

/** @typedef {{number: number, cause: boolean | null, effects: boolean[], guess: boolean}} Case */
/** @typedef {"cause" | "effect"} Side */

const FILES = {
  cause_present: "cause.svg",
  cause_absent: "absent.svg",
  effect_present: "effect.svg",
  effect_absent: "absent.svg",
};

/** @type {(side: Side, present: boolean) => string} */
const slot = (side, present) => `${side}_${present ? "present" : "absent"}`;

/** @type {(art: Art, words: Words, name: string) => Element[]} */
const pictured = (art, words, name) => [
  svg("svg", { viewBox: "0 0 160 160", "aria-hidden": "true" }, art(name, 80, 80, 160)),
  h("p", {}, words[name]),
];

/**
 * A card that is covered until it is shown, with two buttons under it if it is asked about.
 *
 * @param {Side} side
 * @param {string | null} question
 * @param {Art} art
 * @param {Words} words
 */
function card(side, question, art, words) {
  const face = h("div", { class: "face covered" }, h("span", { "aria-hidden": "true" }, "?"));
  const options = [true, false].map((value) => ({
    value,
    button: h(
      "button",
      { type: "button", disabled: true, [`data-${side}`]: `${value}` },
      words[slot(side, value)],
    ),
  }));
  const buttons = options.map(({ button }) => button);
  const group = question && h("div", { class: "ask", role: "group", "aria-label": question }, ...buttons);
  /** @param {boolean} given */
  const mark = (given) => {
    for (const { value, button } of options)
      Object.assign(button, { disabled: true, ariaPressed: `${value === given}` });
  };
  return {
    element: h("div", { class: "side" }, face, group),
    mark,
    /** @param {boolean} present */
    show(present) {
      face.classList.remove("covered");
      put(face, ...pictured(art, words, slot(side, present)));
    },
    /**
     * @param {TrialStage} stage
     * @returns {Promise<[boolean, number]>} The answer, and how long it took in ms.
     */
    async ask(stage) {
      const began = performance.now();
      for (const button of buttons) button.disabled = false;
      const [left, right] = isRightToLeft() ? [buttons[1], buttons[0]] : buttons;
      stage.keys({
        ArrowLeft: (event) => event.repeat || left.click(),
        ArrowRight: (event) => event.repeat || right.click(),
      });
      const given = await Promise.race(options.map(({ value, button }) => pressed(button).then(() => value)));
      stage.keys({});
      mark(given);
      return [given, Math.round(performance.now() - began)];
    },
  };
}

/**
 * @param {Case} own
 * @param {Words} words
 * @param {Art} art
 * @param {Words} texts
 * @returns {TrialView}
 */
function trial(own, words, art, texts) {
  const cause = card("cause", own.cause === null ? texts.case_choose : null, art, words);
  const effect = card("effect", own.guess ? texts.case_expect : null, art, words);
  const verdict = h("p", { class: "verdict-line" });
  const element = h(
    "div",
    { class: "contingency flowing" },
    h("h2", {}, words.case, ` ${own.number}`),
    h(
      "div",
      { class: "sides" },
      cause.element,
      h("span", { class: "then", "aria-hidden": "true" }),
      effect.element,
    ),
    own.guess && verdict,
  );
  if (own.cause !== null) cause.show(own.cause);

  /** @type {(stage: TrialStage, response: Data) => Promise<void>} */
  const reveal = async (stage, { choice, guess }) => {
    const present = own.cause ?? choice;
    const follows = own.effects[Number(present)];
    cause.mark(present);
    cause.show(present);
    effect.mark(guess);
    effect.show(follows);
    if (own.guess) put(verdict, guess === follows ? texts.case_right : texts.case_wrong);
    verdict.classList.toggle("right", guess === follows);
    stage.hint("");
    stage.announce(
      `${words[slot("cause", present)]}. ${words[slot("effect", follows)]}. ${verdict.textContent}`,
    );
  };
  return {
    element,
    replay: reveal,
    async play(stage) {
      /** @type {Data} */
      const response = { choice: null, choice_ms: null, guess: null, guess_ms: null };
      if (own.cause === null) {
        stage.hint(texts.case_choose, texts.case_keys);
        [response.choice, response.choice_ms] = await cause.ask(stage);
        cause.show(response.choice);
      }
      if (own.guess) {
        stage.announce(`${words.case} ${own.number}. ${words[slot("cause", own.cause ?? response.choice)]}.`);
        stage.hint(texts.case_expect, texts.case_keys);
        [response.guess, response.guess_ms] = await effect.ask(stage);
      }
      stage.outcome(response, null);
      await reveal(stage, response);
    },
  };
}

/**
 * @param {Words} pictures
 * @param {Words} texts
 * @returns {Promise<Paradigm>}
 */
export async function load(pictures, texts) {
  const art = await loadArt(new URL("contingency/", import.meta.url), FILES, pictures);
  return {
    art,
    trial: (own, words) => trial(own, words, art, texts),
    still(_scene, words) {
      const faces = Object.keys(FILES).map((name) =>
        h("div", { class: "face" }, ...pictured(art, words, name)),
      );
      return h("div", { class: "contingency overview flowing" }, ...faces);
    },
  };
}
