/**
 * One trial of the paradigm.
 *
 * An interrupted trial is shown again only if its outcome had not appeared: a repeat would change the strength that
 * the person experiences. So a timed trial leaves a note of how far it has come, which outlasts a reload.
 */
/** @import { Data, Display, Step, TrialStage, Turn } from "../types.js" */
import { Clock, Interruption } from "../clock.js";
import { fill, h, pressed, prose } from "../dom.js";
import { actions, nextButton, plainSheet } from "../sheet.js";

/** @typedef {Step & {number: number, count: number, max_tries: number, trial: Data}} TrialStep */

const UNTIMED = { shown_ms: null, frame_rate: null, dropped_frames: null };

/**
 * @param {TrialStep} step
 * @param {Display} display
 */
function draw(step, display) {
  if (!display.paradigm.trial) throw new Error("The paradigm's module has no `trial`.");
  const view = display.paradigm.trial(step.trial, display.words);
  const next = nextButton(display.texts.next);
  const hint = h("p", { class: "hint", role: "status" });
  const announcer = h("p", { class: "unseen", role: "status" });
  const element = plainSheet(
    step.title,
    step.count > 1 &&
      h("p", { class: "count" }, fill(display.texts.trial_count, { number: step.number, count: step.count })),
    step.html && prose(step.html),
    h("div", { class: "scene" }, view.element),
    announcer,
    actions(hint, next),
  );
  element.classList.add("illustrated", "trial");
  next.disabled = true;
  display.show(element);

  const voice = {
    announce: (/** @type {string} */ text) => announcer.replaceChildren(text),
    hint: (/** @type {string} */ text) => hint.replaceChildren(text),
  };
  /** Unlocks the button and waits for it. */
  const proceed = (label = display.texts.next) => {
    next.textContent = label;
    next.disabled = false;
    // Someone who is still working the scene by keyboard must not press Next by accident.
    if (!(view.movesOn && view.element.contains(document.activeElement))) next.focus({ preventScroll: true });
    return pressed(next);
  };
  return { view, voice, next, proceed };
}

/**
 * A signal that aborts when the scene goes out of sight.
 *
 * @param {AbortSignal} page
 */
function whileInSight(page) {
  const sight = new AbortController();
  const lost = () => sight.abort(new Interruption("hidden"));
  document.addEventListener("visibilitychange", () => document.hidden && lost(), { signal: sight.signal });
  document.addEventListener("covered", lost, { signal: sight.signal });
  page.addEventListener("abort", lost, { signal: sight.signal });
  return sight;
}

/**
 * Plays the trial once.
 *
 * @param {ReturnType<typeof draw>} drawn
 * @param {Display} display
 * @param {Turn} turn
 * @param {number} tries This one included.
 * @returns {Promise<Data | Interruption>} The answer, or what kept the outcome from appearing.
 */
async function attempt({ view, voice, proceed }, display, { run, index }, tries) {
  const clock = new Clock();
  const sight = whileInSight(display.signal);
  let result = { response: /** @type {Data | null} */ (null), shownMs: /** @type {number | null} */ (null) };
  /** @param {boolean} cut */
  const answer = (cut) => ({ ...result.response, shown_ms: result.shownMs, ...clock.quality(), tries, cut });
  const play = () =>
    view.play({
      ...voice,
      proceed: () => proceed(),
      run: (schedule) => clock.run(schedule, sight.signal),
      outcome(response, shownMs) {
        result = { response, shownMs: shownMs === null ? null : Math.round(shownMs * 10) / 10 };
        // Only a timed trial has more to show after its outcome.
        run.note(`trial:${index}`, { answer: answer(Boolean(view.unseen)) });
      },
    });

  try {
    if (view.unseen) run.note(`trial:${index}`, { answer: null });
    if (view.unseen) view.element.closest(".scene")?.scrollIntoView({ block: "nearest" });
    await (view.unseen ? run.undisturbed(play) : play());
    return answer(false);
  } catch (error) {
    if (!(error instanceof Interruption)) throw error;
    // A page that is being left is hidden too, but runs no timer. Its note then reports a reload.
    await new Promise((resolve) => setTimeout(resolve));
    return result.response ? answer(true) : error;
  } finally {
    sight.abort();
  }
}

/**
 * @param {TrialStep} step
 * @param {Display} display
 * @param {Turn} turn
 */
export async function play(step, display, turn) {
  const { run, index } = turn;
  const { texts } = display;
  let tries = Math.max(run.state.tries[index] ?? 0, run.storage.get(`tries:${index}`) ?? 0);
  /** @param {Data} data */
  const finish = (data) => {
    turn.answer(data);
    run.storage.remove(`trial:${index}`);
  };
  /** @param {string} reason */
  const interrupted = (reason) => {
    run.record("interrupt", index, { reason });
    run.note(`tries:${index}`, ++tries);
    run.storage.remove(`trial:${index}`);
  };

  const note = run.storage.get(`trial:${index}`);
  if (note?.answer) return finish(note.answer);
  if (note) interrupted("reload");

  for (;;) {
    const drawn = draw(step, display);
    const { view, voice, proceed } = drawn;
    if (view.unseen && tries >= step.max_tries) {
      finish({ ...view.unseen, ...UNTIMED, tries, cut: true });
      voice.hint(texts.trial_given_up);
      return proceed();
    }
    const unprepared = tries > 0 || turn.resumed || document.hidden || document.querySelector("dialog[open]");
    if (view.unseen && unprepared) {
      voice.hint(tries ? texts.trial_interrupted : texts.trial_ready);
      await proceed(texts.trial_start);
      // Another tab may have shown it meanwhile.
      if (run.isDone(index)) return;
      voice.hint("");
      drawn.next.textContent = texts.next;
      drawn.next.disabled = true;
    }

    const result = await attempt(drawn, display, turn, tries + 1);
    if (display.signal.aborted) return;
    if (result instanceof Interruption) {
      interrupted(result.reason);
    } else if (!view.unseen) {
      // The person sets the pace, so the step lasts until they go on.
      if (!view.movesOn) await proceed();
      return finish(result);
    } else {
      // Saved before Next is pressed, so that the request is over when the next trial starts.
      finish(result);
      return view.movesOn ? undefined : proceed();
    }
  }
}

/**
 * @param {TrialStep} step
 * @param {Display} display
 * @param {Data} recorded
 */
export async function replay(step, display, recorded) {
  for (;;) {
    const { view, voice, next } = draw(step, display);
    next.remove();
    /** @type {TrialStage} */
    const stage = {
      ...voice,
      run: (schedule) => new Clock().run(schedule, display.signal),
      outcome() {},
      async proceed() {},
    };
    try {
      return await view.replay(stage, recorded);
    } catch (error) {
      if (!(error instanceof Interruption)) throw error;
    }
  }
}
