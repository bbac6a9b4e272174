/**
 * One trial of the paradigm.
 *
 * An interrupted trial is begun again only if its outcome had not appeared: a repeat would change the strength that
 * the person experiences. So a trial keeps a note of how far it has come, which outlasts a reload.
 */
/** @import { Arrival, Data, Display, EventName, Step, TrialStage, Turn } from "../types.js" */
import { Clock, Interruption } from "../clock.js";
import { fill, h, prose, put } from "../dom.js";
import { pressed, takeKeys } from "../presses.js";
import { actions, nextButton, plainSheet } from "../sheet.js";

/** @typedef {Step & {number: number, count: number, max_tries: number, trial: Data}} TrialStep */

/**
 * @typedef {object} Attempt The note of a trial that is under way.
 * @property {number} tries This one included.
 * @property {EventName} interruption A page that is closed may report it, and not live to note that it has.
 * @property {boolean} timed
 * @property {EventName[]} reloads Of a trial at the person's own pace. They are reported with its answer, since
 *   what looks like one may be a second tab that is never used.
 * @property {Data} [answer] Once the outcome has appeared.
 */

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
    hint: (/** @type {string} */ text, aside = "") => put(hint, text, aside && h("small", {}, " ", aside)),
  };
  /** Unlocks the button and waits for it. */
  const proceed = (label = display.texts.next) => {
    put(next, label);
    next.disabled = false;
    // Someone who is still working the scene by keyboard must not press Next by accident.
    if (!(view.movesOn && view.element.contains(document.activeElement))) next.focus({ preventScroll: true });
    return pressed(next);
  };
  return { view, voice, next, proceed };
}

/**
 * A signal that aborts when the step is taken off the page or, if it is timed, goes out of sight.
 *
 * @param {AbortSignal} page
 * @param {boolean} timed
 */
function whileInSight(page, timed) {
  const sight = new AbortController();
  const lost = () => sight.abort(new Interruption("hidden"));
  page.addEventListener("abort", lost, { signal: sight.signal });
  if (!timed) return sight;
  document.addEventListener("visibilitychange", () => document.hidden && lost(), { signal: sight.signal });
  document.addEventListener("covered", lost, { signal: sight.signal });
  return sight;
}

/**
 * Plays the trial once.
 *
 * @param {ReturnType<typeof draw>} drawn
 * @param {Display} display
 * @param {Turn} turn
 * @param {Attempt} note
 * @returns {Promise<Data | Interruption>} The answer, or what kept the outcome from appearing.
 */
async function attempt({ view, voice, proceed }, display, turn, note) {
  const { tries } = note;
  const clock = new Clock();
  const sight = whileInSight(display.signal, Boolean(view.unseen));
  let keys = new AbortController();
  sight.signal.addEventListener("abort", () => keys.abort());
  let result = { response: /** @type {Data | null} */ (null), shownMs: /** @type {number | null} */ (null) };
  /** @param {boolean} cut */
  const answer = (cut) => ({ ...result.response, shown_ms: result.shownMs, ...clock.quality(), tries, cut });
  const play = () =>
    view.play({
      ...voice,
      proceed: () => proceed(),
      run: (schedule) => clock.run(schedule, sight.signal),
      keys(handlers) {
        keys.abort();
        keys = new AbortController();
        if (!sight.signal.aborted) takeKeys(view.element, handlers, keys.signal);
      },
      outcome(response, shownMs) {
        result = { response, shownMs: shownMs === null ? null : Math.round(shownMs * 10) / 10 };
        // Only a timed trial has more to show after its outcome.
        turn.keep("attempt", { ...note, answer: answer(Boolean(view.unseen)) });
      },
    });

  try {
    turn.keep("attempt", note);
    if (view.unseen) view.element.closest(".scene")?.scrollIntoView({ block: "nearest" });
    await (view.unseen ? turn.run.undisturbed(play) : play());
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
 * What a scene plays on when nothing is recorded.
 *
 * @param {ReturnType<typeof draw>["voice"]} voice
 * @param {TrialStage["run"]} run
 * @returns {TrialStage}
 */
function idleStage(voice, run) {
  return { ...voice, run, outcome() {}, keys() {}, async proceed() {} };
}

/**
 * What to say if a timed trial has to wait for a press. Only the next one of a series follows by itself.
 *
 * @param {TrialStep} step
 * @param {Turn} turn
 * @param {number} tries
 * @returns {string | null} The key of a text.
 */
function reasonToWait(step, { arrival, index }, tries) {
  if (tries) return "trial_interrupted";
  if (arrival === "resumed") return index ? "trial_ready" : "trial_waiting";
  const unasked = arrival === "itself" && step.number === 1;
  return unasked || document.hidden || document.querySelector("dialog[open]") ? "trial_waiting" : null;
}

/**
 * @param {EventName[]} reloads
 * @param {Turn} turn
 * @param {Data} answer
 */
function answerAfter(reloads, turn, answer) {
  for (const name of reloads) turn.run.record("interrupt", turn.index, { reason: "reload" }, name);
  turn.answer(answer);
}

/**
 * Ends a trial that had reached its outcome before a reload. One at the person's own pace is shown as they left it.
 *
 * @param {TrialStep} step
 * @param {Display} display
 * @param {Turn} turn
 * @param {Required<Attempt>} note
 * @returns {Promise<Arrival>}
 */
async function conclude(step, display, turn, { answer, reloads }) {
  if (answer.cut) {
    turn.answer(answer);
    return "resumed";
  }
  const { view, voice, proceed } = draw(step, display);
  const atOnce = idleStage(voice, async ({ cues }) => {
    for (const cue of cues) cue.show(cue.at);
  });
  await view.replay(atOnce, answer);
  await proceed();
  answerAfter(reloads, turn, answer);
  return "press";
}

/**
 * @param {TrialStep} step
 * @param {Display} display
 * @param {Turn} turn
 * @returns {Promise<Arrival>}
 */
export async function play(step, display, turn) {
  const { run, index } = turn;
  const { texts } = display;
  /** @type {Attempt | null} */
  const left = turn.kept("attempt");
  if (left?.answer) return conclude(step, display, turn, { ...left, answer: left.answer });

  let tries = Math.max(run.state.tries[index] ?? 0, turn.kept("tries") ?? 0, left?.tries ?? 0);
  /** @type {(reason: string, note: Attempt) => void} */
  const interrupted = (reason, note) => {
    run.record("interrupt", index, { reason }, note.interruption);
    turn.keep("tries", tries);
    turn.keep("attempt", null);
  };
  if (left?.timed) interrupted("reload", left);
  const reloads = left && !left.timed ? [...left.reloads, left.interruption] : [];

  for (;;) {
    const drawn = draw(step, display);
    const { view, voice, proceed } = drawn;
    /** @param {string} hint In place of the scene's own. */
    const moveOn = async (hint) => {
      if (hint) voice.hint(hint);
      await proceed();
      return /** @type {const} */ ("press");
    };
    if (view.unseen && tries >= step.max_tries) {
      turn.answer({ ...view.unseen, ...UNTIMED, tries, cut: true });
      return moveOn(texts.trial_given_up);
    }
    const reason = view.unseen && reasonToWait(step, turn, tries);
    if (reason) {
      voice.hint(texts[reason]);
      await proceed(texts.trial_start);
      voice.hint("");
      put(drawn.next, texts.next);
      drawn.next.disabled = true;
    }

    const note = { tries: ++tries, interruption: run.reserveEvent(), timed: Boolean(view.unseen), reloads };
    const result = await attempt(drawn, display, turn, note);
    if (display.signal.aborted) return "resumed";
    if (result instanceof Interruption) {
      interrupted(result.reason, note);
    } else if (!view.unseen) {
      // The person sets the pace, so the step lasts until they go on.
      if (!view.movesOn) await proceed();
      answerAfter(reloads, turn, result);
      return "press";
    } else {
      // Saved before Next is pressed, so that the request is over when the next trial starts.
      turn.answer(result);
      return view.movesOn ? "itself" : moveOn(result.cut ? texts.trial_cut : "");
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
    try {
      return await view.replay(
        idleStage(voice, (schedule) => new Clock().run(schedule, display.signal)),
        recorded,
      );
    } catch (error) {
      if (!(error instanceof Interruption)) throw error;
    }
  }
}
