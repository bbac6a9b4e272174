/** A plan's clips. The next few are loaded ahead, and the others are let go. */
/** @import { Clip, Display, Step, Turn } from "../types.js" */
import { loadStyles } from "../drawing.js";
import { Download } from "./download.js";
import { ClipPlayer } from "./player.js";

await loadStyles(new URL("clips.css", import.meta.url));

const CLIPS_AHEAD = 8;
const BYTES_AHEAD = 60_000_000;

export class Clips {
  #steps;
  /** @type {Map<string, Download>} */
  #held = new Map();
  #queue = 0;

  /** @param {Step[]} steps */
  constructor(steps) {
    this.#steps = steps;
  }

  /**
   * One at a time, so that the nearest comes first.
   *
   * @param {number} index The step that is about to be shown.
   */
  async loadFrom(index) {
    /** @type {Map<string, Download>} */
    const wanted = new Map();
    let bytes = 0;
    for (const { pace } of this.#steps.slice(index)) {
      if (wanted.size >= CLIPS_AHEAD || bytes > BYTES_AHEAD) break;
      if (!pace?.clip || wanted.has(pace.clip.url)) continue;
      wanted.set(pace.clip.url, this.#held.get(pace.clip.url) ?? new Download(pace.clip));
      bytes += pace.clip.size;
    }
    for (const [url, download] of this.#held) if (!wanted.has(url)) download.release();
    this.#held = wanted;
    const queue = ++this.#queue;
    for (const download of wanted.values()) if (queue === this.#queue) await download.load();
  }

  /**
   * @param {Clip} clip Of the step that `loadFrom` was last given.
   * @param {Display} display
   * @param {Turn} turn
   */
  player(clip, display, turn) {
    return new ClipPlayer(clip, /** @type {Download} */ (this.#held.get(clip.url)), display, turn);
  }
}
