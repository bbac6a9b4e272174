/** A page to read. */
/** @import { Arrival, Display, Step, Turn } from "../types.js" */
import { pressed } from "../presses.js";
import { actions, nextButton, sheet } from "../sheet.js";

/**
 * @param {Step} step
 * @param {Display} display
 * @param {Turn} turn
 * @returns {Promise<Arrival>}
 */
export async function play(step, display, turn) {
  const next = nextButton(display.texts.next);
  display.show(sheet(step, display, actions(next)));
  await pressed(next);
  turn.answer({});
  return "press";
}

/**
 * @param {Step} step
 * @param {Display} display
 */
export function replay(step, display) {
  display.show(sheet(step, display));
}
