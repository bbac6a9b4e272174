/** The questions that were just answered, with whether each answer was right. The server has marked them. */
/** @import { Arrival, Display, Feedback, Turn } from "../types.js" */
/** @import { Child } from "../dom.js" */
/** @import { QuestionsStep } from "./questions.js" */
import { h, prose } from "../dom.js";
import { pressed } from "../presses.js";
import { questionnaire } from "../questions/questionnaire.js";
import { actions, nextButton, sheet } from "../sheet.js";

/**
 * @param {Feedback["verdicts"][string]} verdict
 * @param {Display} display
 */
function note({ right, solution, html }, { texts }) {
  const labels = solution.flatMap((label, place) => [place > 0 && ", ", h("strong", {}, label)]);
  const words = right ? [texts.feedback_right] : [texts.feedback_wrong, " ", ...labels];
  const attributes = { class: `note feedback ${right ? "right" : "wrong"}`, tabindex: -1 };
  return h("div", attributes, h("p", {}, ...words), html && prose(html));
}

/**
 * @param {QuestionsStep} step
 * @param {Display} display
 * @param {Child} controls
 */
function show(step, display, controls) {
  const { answers, verdicts } = step.feedback ?? { answers: {}, verdicts: {} };
  const asked = step.questions.filter(({ id }) => Object.hasOwn(answers, id) || Object.hasOwn(verdicts, id));
  const form = questionnaire(asked, display);
  form.write(answers);
  form.element.disabled = true;
  const notes = Object.entries(verdicts).map(([id, verdict]) => form.annotate(id, note(verdict, display)));
  // A figure is drawn by its own step's module, so only a paradigm's scene is shown again.
  display.show(
    sheet({ ...step, scene: step.scene?.view ? step.scene : null }, display, form.element, controls),
  );
  return notes[0];
}

/**
 * @param {QuestionsStep} step
 * @param {Display} display
 * @param {Turn} turn
 * @returns {Promise<Arrival>}
 */
export async function play(step, display, turn) {
  const next = nextButton(display.texts.next);
  show(step, display, actions(next))?.focus();
  await pressed(next);
  turn.answer({});
  return "press";
}

/**
 * @param {QuestionsStep} step
 * @param {Display} display
 */
export function replay(step, display) {
  show(step, display, null);
}
