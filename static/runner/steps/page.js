/** A page to read, or with a clip to watch. */
/** @import { Arrival, Display, Step, Turn } from "../types.js" */
import { clipToReview, Pace } from "../pace.js";
import { pressed } from "../presses.js";
import { actions, nextButton, sheet } from "../sheet.js";

/**
 * @param {Step} step
 * @param {Display} display
 * @param {Turn} turn
 * @returns {Promise<Arrival>}
 */
export async function play(step, display, turn) {
  const pace = new Pace(step, display, turn);
  const next = nextButton(display.texts.next);
  next.disabled = pace.holdsBack;
  display.show(sheet(step, display, pace.element, !pace.movesOn && actions(pace.hint, next)));
  await pace.ready();
  next.disabled = false;
  const isPressed = !pace.movesOn && (await Promise.race([pressed(next).then(() => true), pace.timeUp()]));
  turn.answer(pace.data());
  return isPressed ? "press" : "itself";
}

/**
 * @param {Step} step
 * @param {Display} display
 */
export function replay(step, display) {
  display.show(sheet(step, display, clipToReview(step.pace?.clip)));
}
