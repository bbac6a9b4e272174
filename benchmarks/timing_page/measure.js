/** Shows a list of durations with one of three schedulers, and times all of them with the same probe. */
import { load } from "../../static/paradigms/watchtower.js";
import { Clock } from "../../static/runner/clock.js";
import { byId, h } from "../../static/runner/dom.js";

/** @type {any} */
const page = window;
const stage = byId("stage");
const never = new AbortController().signal;
const SIGNALS = ".lit, .stimulus";
const PAUSE_MS = 200;

/**
 * Notes when each signal appears: the time of the frame that laid it out, and Element Timing's paint time for a
 * marker that is added with it. Neither asks the scheduler.
 */
function startProbe() {
  /** @type {{frame: number[], paint: number[]}} */
  const times = { frame: [], paint: [] };
  const seen = new WeakSet();
  const layouts = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      times.frame.push(Number(document.timeline.currentTime));
      layouts.unobserve(target);
    }
  });
  new PerformanceObserver((list) => {
    for (const entry of list.getEntries()) times.paint.push(entry.startTime);
  }).observe({ type: "element" });
  new MutationObserver(() => {
    for (const signal of stage.querySelectorAll(SIGNALS)) {
      if (seen.has(signal)) continue;
      seen.add(signal);
      const marker = h("p", { elementtiming: "marker" }, String(times.frame.length));
      byId("markers").replaceChildren(marker);
      layouts.observe(marker);
    }
  }).observe(stage, { subtree: true, childList: true, attributes: true });
  // Without a frame loop, headless Chromium paints between frames, which no screen can do.
  const loop = () => requestAnimationFrame(loop);
  loop();
  return times;
}

/** @type {Record<string, (durations: number[]) => Promise<void>>} */
const SCHEDULERS = {
  /** Each duration is a flight in the watchtower scene, as a participant gets it. */
  async flights(durations) {
    const paradigm = await load({});
    const names = ["north", "south", "palace", "border", "sent", "alarm", "lost"];
    const words = Object.fromEntries(names.map((name) => [name, name]));
    for (const duration of durations) {
      const times = { arrival_ms: PAUSE_MS + duration, lost_ms: null, unlock_ms: PAUSE_MS };
      const view = /** @type {Required<typeof paradigm>} */ (paradigm).trial(
        { sends: { north: PAUSE_MS, south: null }, masked: false, ...times },
        words,
      );
      stage.replaceChildren(
        h("section", { class: "sheet illustrated" }, h("div", { class: "scene" }, view.element)),
      );
      const ignore = () => {};
      const run = (/** @type {any} */ schedule) => new Clock().run(schedule, never);
      await view.play({
        run,
        outcome: ignore,
        announce: ignore,
        hint: ignore,
        keys() {},
        async proceed() {},
      });
    }
  },

  /** All durations follow each other on one schedule. */
  sequence(durations) {
    const onsets = [PAUSE_MS];
    for (const duration of durations) onsets.push(onsets[onsets.length - 1] + duration);
    const show = () => stage.replaceChildren(h("p", { class: "stimulus" }, "signal"));
    return new Clock().run({ cues: onsets.map((at) => ({ at, show })), hold: PAUSE_MS }, never);
  },

  jspsych(durations) {
    const trial = { type: page.jsPsychHtmlKeyboardResponse, choices: "NO_KEYS" };
    const signals = [...durations, PAUSE_MS].map((duration) => ({
      ...trial,
      stimulus: '<p class="stimulus">signal</p>',
      trial_duration: duration,
    }));
    const pause = { ...trial, stimulus: "", trial_duration: PAUSE_MS };
    return page.jsPsychModule.initJsPsych({ display_element: stage }).run([pause, ...signals]);
  },
};

/**
 * @param {string} scheduler
 * @param {number[]} durations
 */
page.measure = async (scheduler, durations) => {
  const times = startProbe();
  await SCHEDULERS[scheduler](durations);
  await new Promise((resolve) => setTimeout(resolve, 500));
  return times;
};
