/** A page of questions. */
/** @import { Arrival, Data, Display, Question, Step, Turn } from "../types.js" */
import { pressed } from "../presses.js";
import { questionnaire } from "../questions/questionnaire.js";
import { actions, nextButton, sheet } from "../sheet.js";

/** @typedef {Step & {questions: Question[]}} QuestionsStep */

/**
 * @param {QuestionsStep} step
 * @param {Display} display
 * @param {Turn} turn
 * @returns {Promise<Arrival>}
 */
export async function play(step, display, turn) {
  const form = questionnaire(step.questions, display);
  form.keepDraft(turn);
  const next = nextButton(display.texts.next);
  display.show(sheet(step, display, form.element, actions(next)));
  await pressed(next, form.check);
  turn.answer({ answers: form.read() });
  return "press";
}

/**
 * @param {QuestionsStep} step
 * @param {Display} display
 * @param {Data} recorded
 */
export function replay(step, display, recorded) {
  const form = questionnaire(step.questions, display);
  form.write(recorded.answers);
  form.element.disabled = true;
  display.show(sheet(step, display, form.element));
}
