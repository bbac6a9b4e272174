/** A page of questions. */
/** @import { Arrival, Data, Display, Question, Step, Turn } from "../types.js" */
import { clipToReview, Pace } from "../pace.js";
import { chosen, pressed } from "../presses.js";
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
  const pace = new Pace(step, display, turn);
  const form = questionnaire(step.questions, display);
  form.keepDraft(turn);
  const times = form.keepTimes(turn, () => pace.elapsed);
  const next = nextButton(display.texts.next);
  next.disabled = form.element.disabled = pace.holdsBack;
  form.element.classList.toggle("held", pace.holdsBack);
  display.show(sheet(step, display, pace.element, form.element, actions(pace.hint, !pace.movesOn && next)));
  await pace.ready();
  next.disabled = form.element.disabled = false;
  form.element.classList.remove("held");
  const answered = pace.movesOn ? chosen(form.element, form.check) : pressed(next, form.check);
  const isPressed = await Promise.race([answered.then(() => true), pace.timeUp()]);
  turn.answer({ answers: form.read(), times, ...pace.data() });
  return isPressed ? "press" : "itself";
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
  display.show(sheet(step, display, clipToReview(step.pace?.clip), form.element));
}
