/** Shows an experimenter what a person saw and answered, with the person's own steps. It sends and stores nothing. */
/** @import { Kit } from "./kit.js" */
/** @import { Decided, RunEvent } from "./types.js" */
import { byId, h } from "./dom.js";
import { displayFor, stepAt } from "./kit.js";
import { mount, plainSheet, showProgress } from "./sheet.js";

/** How long a finished step stays in view while the replay is playing. */
const DWELL_MS = 1500;

/**
 * The answers that stand, and every round of a step that the server marks.
 *
 * @param {Kit} kit
 * @param {RunEvent[]} events
 */
function answersOf({ plan, modules }, events) {
  const seen = new Set();
  return events.flatMap(({ kind, step, data }) => {
    if (kind !== "answer" || step === null) return [];
    if (seen.has(step) && !modules[plan.steps[step].type].marked) return [];
    seen.add(step);
    return [{ step, data }];
  });
}

/** @param {string} label */
const control = (label) => h("button", { type: "button", class: "quiet", lang: "en" }, label);

/** The controls belong to the dashboard, and so are in its language rather than the study's. */
export class Replay {
  #kit;
  #decided;
  #events;
  #answers;
  #position = 0;
  #playing = false;
  #page = new AbortController();
  #previous = control("Previous");
  #toggle = control("Play");
  #next = control("Next");
  #caption = h("p", { lang: "en" });

  /**
   * @param {Kit} kit
   * @param {RunEvent[]} events
   * @param {Decided} [decided]
   */
  constructor(kit, events, decided) {
    this.#decided = decided;
    this.#kit = kit;
    this.#events = events;
    this.#answers = answersOf(kit, events);
    this.#previous.onclick = () => this.go(this.#position - 1);
    this.#next.onclick = () => this.go(this.#position + 1);
    this.#toggle.onclick = () => {
      this.#setPlaying(!this.#playing);
      if (this.#playing) this.go(this.#next.disabled ? 0 : this.#position);
      else this.#page.abort();
    };
    byId("controls").append(this.#previous, this.#toggle, this.#next);
    byId("trouble").append(this.#caption);
    byId("status").classList.add("calm");
  }

  /** @param {number} position Among the answers. */
  async go(position) {
    this.#page.abort();
    this.#page = new AbortController();
    const { signal } = this.#page;
    this.#position = position;
    this.#previous.disabled = position === 0;
    this.#next.disabled = position >= this.#answers.length - 1;
    if (!this.#answers.length) {
      this.#toggle.disabled = true;
      return mount(plainSheet("This run has no answers to replay"), { replay: "" });
    }

    const { plan, modules } = this.#kit;
    const { step, data } = this.#answers[position];
    showProgress(step + 1, plan.steps.length);
    this.#caption.textContent = this.#describe(step, data);
    const display = displayFor(this.#kit, step, signal, { replay: "" });
    try {
      await modules[plan.steps[step].type].replay(stepAt(this.#kit, step, this.#decided), display, data);
    } catch (error) {
      if (!signal.aborted) throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, DWELL_MS));
    if (signal.aborted || !this.#playing) return;
    if (this.#next.disabled) this.#setPlaying(false);
    else this.go(position + 1);
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    this.#playing = playing;
    this.#toggle.textContent = playing ? "Pause" : "Play";
  }

  /**
   * @param {number} step
   * @param {Record<string, any>} data
   */
  #describe(step, data) {
    /** @type {Record<string, (data: Record<string, any>) => string>} */
    const notes = {
      interrupt: ({ reason }) => `interrupted (${reason})`,
      blur: () => "left the window",
      paste: ({ characters }) => `pasted ${characters} characters`,
    };
    const happened = this.#events
      .filter((event) => event.step === step && event.kind in notes)
      .map((event) => notes[event.kind](event.data));
    return [
      `Step ${step + 1} of ${this.#kit.plan.steps.length}`,
      `${(data.spent_ms / 1000).toFixed(1)} s`,
      ...new Set(happened),
      ...(data.cut ? ["cut short"] : []),
      ...(data.plays ? [`plays: ${data.plays}`] : []),
      ...(data.timed_out ? ["time ran out"] : []),
    ].join(" · ");
  }
}
