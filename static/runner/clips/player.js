/** Plays a clip from its start to its end, and counts the plays. There is no way to skip or pause. */
/** @import { Clip, Display, Turn } from "../types.js" */
/** @import { Download } from "./download.js" */
import { fill, h, put } from "../dom.js";

export class ClipPlayer {
  #clip;
  #download;
  #texts;
  #turn;
  #media;
  #button = h("button", { type: "button", class: "play" });
  #status = h("p", { class: "clip-status", role: "status" });
  #progress = h("progress", { max: 1 });
  #counts = { plays: 0, broken_plays: 0, stalls: 0, stalled_ms: 0 };
  /** @type {"idle" | "starting" | "playing"} */
  #state = "idle";
  /** Firefox and Safari's engine report a rewind, and a wait for it, after the play has begun. */
  #isRewinding = false;
  /** @type {number | null} */
  #stalledAt = null;
  /** @type {"clip_broken" | "clip_failed" | null} */
  #trouble = null;
  #enough = () => {};
  /** @type {Promise<void>} */
  playedEnough = new Promise((resolve) => {
    this.#enough = resolve;
  });

  /**
   * @param {Clip} clip
   * @param {Download} download
   * @param {Display} display
   * @param {Turn} turn
   */
  constructor(clip, download, { texts, signal }, turn) {
    this.#clip = clip;
    this.#download = download;
    this.#texts = texts;
    this.#turn = turn;
    const isVideo = clip.type.startsWith("video");
    this.#media = h(isVideo ? "video" : "audio", {
      playsinline: true,
      disablepictureinpicture: true,
      preload: "auto",
    });
    this.#progress.ariaLabel = texts.progress;
    const description = clip.description && h("p", { class: "unseen" }, clip.description);
    const bar = h("div", { class: "clip-bar" }, this.#button, this.#status, this.#progress);
    this.element = h("div", { class: "clip" }, description, this.#media, bar);

    const { under_way, ...before } = turn.kept("clip") ?? {};
    Object.assign(this.#counts, before);
    if (under_way) this.#counts.broken_plays++;
    this.#trouble = under_way ? "clip_broken" : null;
    this.#keep();
    this.#listen(isVideo, signal);
    const mayStart = clip.autoplay && turn.arrival !== "resumed";
    const arrived = () => {
      if (download.url && !this.#media.src) {
        this.#media.src = download.url;
        if (mayStart && !document.hidden) this.#start();
      }
      this.#show();
    };
    download.addEventListener("change", arrived, { signal });
    arrived();
  }

  /** Stops it, and gives what is recorded of it. */
  finish() {
    this.#cutOff(null);
    return { ...this.#counts, stalled_ms: Math.round(this.#counts.stalled_ms) };
  }

  /**
   * @param {boolean} isVideo
   * @param {AbortSignal} signal
   */
  #listen(isVideo, signal) {
    const media = this.#media;
    /** @type {(target: EventTarget, type: string, handle: (event: Event) => unknown) => void} */
    const on = (target, type, handle) => target.addEventListener(type, handle, { signal });
    const interrupted = () => this.#state === "playing" && !media.ended && this.#cutOff("clip_broken");
    on(this.#button, "click", () => this.#start());
    on(media, "contextmenu", (event) => event.preventDefault());
    on(media, "timeupdate", () => this.#show());
    on(media, "playing", () => {
      if (this.#state === "idle") return media.pause();
      this.#state = "playing";
      this.#endStall();
      this.#show();
    });
    on(media, "waiting", () => {
      if (this.#state !== "playing" || this.#isRewinding || this.#stalledAt !== null) return;
      this.#counts.stalls++;
      this.#stalledAt = performance.now();
      this.#show();
    });
    on(media, "ended", () => {
      if (this.#state === "idle") return;
      this.#counts.plays++;
      this.#stop();
    });
    on(media, "error", () => {
      this.#turn.run.record("interrupt", this.#turn.index, { reason: "unplayable" });
      this.#cutOff("clip_failed");
    });
    on(media, "pause", interrupted);
    on(media, "seeking", () => this.#isRewinding || interrupted());
    on(media, "seeked", () => {
      this.#isRewinding = false;
    });
    on(document, "covered", () => this.#state !== "idle" && this.#cutOff("clip_broken"));
    on(
      document,
      "visibilitychange",
      () => isVideo && document.hidden && this.#state !== "idle" && this.#cutOff("clip_broken"),
    );
    signal.addEventListener("abort", () => media.pause());
  }

  get #mayPlay() {
    const isLeft = this.#counts.plays < (this.#clip.most_plays ?? Number.POSITIVE_INFINITY);
    return isLeft && this.#state === "idle" && Boolean(this.#media.src);
  }

  #start() {
    if (!this.#mayPlay) return;
    [this.#state, this.#trouble] = ["starting", null];
    if (this.#media.error) this.#media.load();
    this.#isRewinding = this.#media.currentTime > 0;
    if (this.#isRewinding) this.#media.currentTime = 0;
    this.#keep();
    this.#show();
    // A browser may refuse to play without a press. Any other failure comes as an event.
    this.#media.play().catch((error) => error.name === "NotAllowedError" && this.#stop());
  }

  /** @param {"clip_broken" | "clip_failed" | null} trouble */
  #cutOff(trouble) {
    if (this.#state !== "idle") this.#counts.broken_plays++;
    this.#trouble = trouble;
    this.#stop();
  }

  #stop() {
    this.#state = "idle";
    this.#media.pause();
    this.#endStall();
    this.#keep();
    this.#show();
  }

  #endStall() {
    this.#counts.stalled_ms += performance.now() - (this.#stalledAt ?? performance.now());
    this.#stalledAt = null;
  }

  #keep() {
    this.#turn.keep("clip", { ...this.#counts, under_way: this.#state !== "idle" });
    if (this.#counts.plays >= this.#clip.plays) this.#enough();
  }

  #words() {
    const [texts, { plays }, { plays: needed, most_plays: most }] = [this.#texts, this.#counts, this.#clip];
    if (!this.#download.url) return this.#download.failures > 1 ? texts.clip_unreachable : texts.clip_loading;
    if (this.#stalledAt !== null) return texts.clip_stalled;
    if (this.#trouble) return texts[this.#trouble];
    if (plays < needed)
      return fill(needed > 1 ? texts.clip_needed_times : texts.clip_needed, { done: plays, needed });
    return most ? fill(texts.clip_left, { left: most - plays }) : "";
  }

  #show() {
    const words = this.#words();
    if (this.#status.textContent !== String(words)) put(this.#status, words);
    const label = this.#counts.plays ? this.#texts.clip_again : this.#texts.clip_play;
    if (this.#button.textContent !== String(label)) put(this.#button, label);
    // A button that is really disabled would lose the keyboard's focus.
    this.#button.ariaDisabled = String(!this.#mayPlay);
    this.#button.classList.toggle("primary", this.#counts.plays < this.#clip.plays);
    const isHeard = this.#media instanceof HTMLAudioElement && this.#state !== "idle";
    this.#progress.hidden = Boolean(this.#download.url) && !isHeard;
    this.#progress.value = isHeard
      ? this.#media.currentTime / this.#media.duration || 0
      : this.#download.share;
  }
}
