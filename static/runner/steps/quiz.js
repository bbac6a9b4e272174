/** The comprehension check. The server marks it, so the browser never holds the right answers. */
/** @import { Arrival, Content, Display, Turn } from "../types.js" */
/** @import { QuestionsStep } from "./questions.js" */
import { fill, h, put } from "../dom.js";
import { pressed } from "../presses.js";
import { questionnaire } from "../questions/questionnaire.js";
import { actions, nextButton, sheet } from "../sheet.js";

export { replay } from "./questions.js";
export const marked = true;

/**
 * Turns through the instructions, and resolves when the person goes back to the questions.
 *
 * @param {Content[]} pages
 * @param {Display} display
 */
async function reread(pages, display) {
  for (const page of pages) {
    const last = page === pages.at(-1);
    const next = nextButton(last ? display.texts.quiz_return : display.texts.next);
    const back = h("button", { type: "button" }, display.texts.quiz_return);
    display.show(sheet(page, display, actions(!last && back, next)));
    if (await Promise.race([pressed(back).then(() => true), pressed(next)])) return;
  }
}

/**
 * @param {QuestionsStep & {rounds: number, reread: Content[]}} step
 * @param {Display} display
 * @param {Turn} turn
 * @returns {Promise<Arrival>}
 */
export async function play(step, display, turn) {
  const { run, index } = turn;
  const { texts } = display;
  const form = questionnaire(step.questions, display);
  form.keepDraft(turn);
  const verdict = h("p", { class: "note verdict", role: "status" });
  const check = nextButton(texts.quiz_check);
  const again = h(
    "button",
    { type: "button", class: "reread", hidden: !step.reread.length },
    texts.quiz_reread,
  );
  const page = sheet(step, display, form.element, verdict, actions(again, check));
  again.onclick = () => reread(step.reread, display).then(() => display.show(page));
  display.show(page);

  const failures = () => run.state.tries[index] ?? 0;
  /** The same answers again are a slip, and spend no try. */
  const changed = () => {
    const last = turn.kept("tried");
    const same = last?.answers === JSON.stringify(form.read()) && failures() > last.failures;
    if (same) put(verdict, texts.quiz_unchanged);
    return !same;
  };

  for (;;) {
    // After a reload, the last round may still be on its way.
    if (run.hasUnsavedAnswer(index)) {
      put(verdict, texts.quiz_checking);
      check.disabled = again.disabled = form.element.disabled = true;
      await run.settled();
      check.disabled = again.disabled = form.element.disabled = false;
      again.focus();
    }
    if (run.isDone(index) || run.state.ending) return "itself";
    const { wrong } = run.state;
    put(
      verdict,
      failures() && wrong ? fill(texts.quiz_wrong, { wrong, left: step.rounds - failures() }) : "",
    );
    await pressed(check, () => form.check() && changed());
    turn.keep("tried", { answers: JSON.stringify(form.read()), failures: failures() });
    turn.answer({ answers: form.read() });
  }
}
