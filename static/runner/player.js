/** Takes a person through the steps that are not yet done, and then to the ending. */
/** @import { Kit } from "./kit.js" */
/** @import { Arrival, Boot } from "./types.js" */
import { sizeProblem } from "./device.js";
import { byId, h, put } from "./dom.js";
import { endingSheet } from "./ending.js";
import { displayFor, stepAt } from "./kit.js";
import { pressed } from "./presses.js";
import { Run } from "./run.js";
import { actions, mount, nextButton, plainSheet, showProgress } from "./sheet.js";
import { offerWithdrawal, recordSignals, reportSaving } from "./shell.js";
import { takeTurn } from "./turn.js";

const UNNOTICED_MS = 600;

export class Player {
  #kit;
  #run;
  #start;
  #device;
  /** @type {Arrival} */
  #arrival = "resumed";
  /** @type {number | null} */
  #current = null;

  /**
   * @param {Boot} boot
   * @param {Kit} kit
   */
  constructor(boot, kit) {
    this.#kit = kit;
    this.#run = new Run(boot);
    this.#start = boot.start ?? 0;
    this.#device = boot.device;
    offerWithdrawal(this.#run, kit.plan.texts);
    reportSaving(this.#run, kit.plan.texts);
    recordSignals(this.#run, () => this.#current);
  }

  /** Never resolves: a person can still withdraw from the last page. */
  async play() {
    for (;;) {
      const page = new AbortController();
      const withdrawal = this.#withdrawal(page.signal);
      try {
        await Promise.race([withdrawal, this.#showNext(page.signal)]);
      } catch (error) {
        reportError(error);
        const { texts } = this.#kit.plan;
        mount(plainSheet(texts.error_title, h("p", {}, texts.step_failed)));
        await withdrawal;
      }
      page.abort();
      this.#current = null;
    }
  }

  /**
   * Resolves if the person withdraws, here or in another tab, while the page is shown.
   *
   * @param {AbortSignal} signal
   * @returns {Promise<void>}
   */
  #withdrawal(signal) {
    const run = this.#run;
    const stage = () => (run.state.ending?.name === "withdrawn" ? "done" : run.withdrawing && "pending");
    const before = stage();
    return new Promise((resolve) => {
      run.addEventListener("change", () => stage() !== before && resolve(), { signal });
    });
  }

  /** @param {AbortSignal} signal */
  async #showNext(signal) {
    const run = this.#run;
    const { texts, steps } = this.#kit.plan;
    if (run.withdrawing) return this.#wait(texts.withdrawing, texts.withdrawing_wait);
    if (run.state.ending) {
      if (run.state.ending.name === "completed") showProgress(1, 1);
      mount(endingSheet(run.state.ending, texts), { ending: run.state.ending.name });
      return new Promise(() => {});
    }
    const index = steps.findIndex((_, step) => step >= this.#start && !run.isDone(step));
    const arrival = this.#arrival;
    this.#arrival = "resumed";
    if (index >= 0 && this.#device && sizeProblem(this.#device))
      return this.#waitForRoom(this.#device, signal);
    // A preview that has jumped ahead does not wait for the steps that it left out.
    const awaited = steps[index]?.after?.filter((step) => step >= this.#start && !run.isSettled(step)) ?? [];
    if (awaited.length) return this.#awaitDecision(awaited, arrival);
    if (index >= 0) return this.#playStep(index, arrival, signal);
    if (this.#start > 0) return this.#returnToSkipped(signal);

    await this.#wait(texts.saving, texts.saving_wait);
    if (!run.state.ending) run.reopenMissing();
  }

  /**
   * Waits until the server has these steps' answers. The last page stays, unless that takes a while.
   *
   * @param {number[]} awaited
   * @param {Arrival} arrival
   */
  async #awaitDecision(awaited, arrival) {
    const [run, { texts }] = [this.#run, this.#kit.plan];
    if (run.transport.idle) run.transport.flush();
    byId("stage").firstElementChild?.setAttribute("inert", "");
    const slow = new Promise((resolve) => setTimeout(resolve, UNNOTICED_MS, true));
    if (await Promise.race([run.settled(), slow])) await this.#wait(texts.saving, texts.saving_wait);
    else this.#arrival = arrival;
    if (!run.state.ending && !awaited.every((step) => run.isSettled(step))) run.reopenMissing();
  }

  /**
   * @param {number} index
   * @param {Arrival} arrival
   * @param {AbortSignal} signal
   */
  async #playStep(index, arrival, signal) {
    const { steps, texts } = this.#kit.plan;
    const module = this.#kit.modules[steps[index].type];
    const shown = new AbortController();
    signal.addEventListener("abort", () => shown.abort());
    const turn = takeTurn(this.#run, index, { arrival, marked: Boolean(module.marked) }, shown.signal);
    this.#current = index;
    showProgress(index, steps.length);
    this.#kit.clips?.loadFrom(index);
    const step = stepAt(this.#kit, index, this.#run.state.decided);
    const playing = module.play(step, displayFor(this.#kit, index, shown.signal), turn);
    const next = await Promise.race([playing, turn.overtaken]);
    if (next) {
      this.#arrival = next;
      return;
    }
    // Following the other window unasked would begin its steps a second time.
    shown.abort();
    await this.#notify(texts.elsewhere_title, texts.elsewhere_text, texts.elsewhere_continue, signal);
  }

  /**
   * The person may have come back on another device, or have made the window smaller.
   *
   * @param {import("./device.js").Device} device
   * @param {AbortSignal} signal
   * @returns {Promise<void>}
   */
  #waitForRoom(device, signal) {
    const { texts } = this.#kit.plan;
    const advice = h("p", { class: "note" });
    mount(plainSheet(texts.device_title, advice, h("p", {}, texts.device_kept)), { gate: "device" });
    return new Promise((resolve) => {
      const look = () => {
        const problem = sizeProblem(device);
        if (problem) put(advice, texts[problem]);
        else resolve();
      };
      addEventListener("resize", look, { signal });
      look();
    });
  }

  /**
   * @param {string} title
   * @param {string} text
   * @param {string} label Of the button that it waits for, unless the run ends.
   * @param {AbortSignal} signal
   */
  async #notify(title, text, label, signal) {
    const run = this.#run;
    if (run.state.ending) return;
    const next = nextButton(label);
    mount(plainSheet(title, h("p", {}, text), actions(next)), { gate: "notice" });
    await new Promise((resolve) => {
      run.addEventListener("change", () => run.state.ending && resolve(null), { signal });
      pressed(next).then(resolve);
    });
  }

  /**
   * @param {string} title
   * @param {string} text
   */
  async #wait(title, text) {
    mount(plainSheet(title, h("p", {}, text), h("div", { class: "spinner" })), { waiting: "" });
    if (this.#run.transport.idle) this.#run.transport.flush();
    await this.#run.settled();
  }

  /**
   * A preview that jumped ahead has to do the earlier steps before the server gives it an ending.
   *
   * @param {AbortSignal} signal
   */
  async #returnToSkipped(signal) {
    const { texts, steps } = this.#kit.plan;
    this.#start = 0;
    if (steps.every((_, step) => this.#run.isDone(step))) return;
    await this.#notify(texts.mode_preview, texts.preview_skipped, texts.next, signal);
  }
}
