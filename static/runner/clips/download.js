/** One clip on its way into memory, so that playing it never waits for the network. */
/** @import { Clip } from "../types.js" */

const PIECE_BYTES = 2_000_000;
const SILENCE_MS = 15_000;
const LONGEST_RETRY_MS = 10_000;

/** Fires "change" as it makes progress or fails to. */
export class Download extends EventTarget {
  #clip;
  #stop = new AbortController();
  /** @type {Uint8Array<ArrayBuffer>[]} */
  #pieces = [];
  #received = 0;
  /** Requests in a row that have brought nothing. */
  failures = 0;
  /** @type {string | null} Its address in memory, once it is whole. */
  url = null;
  /** @type {Promise<void> | null} */
  #loading = null;

  /** @param {Clip} clip */
  constructor(clip) {
    super();
    this.#clip = clip;
  }

  get share() {
    return this.#received / this.#clip.size;
  }

  /** Resolves when it is whole or released. After a failure it goes on from the last byte that came. */
  load() {
    this.#loading ??= this.#loadAll();
    return this.#loading;
  }

  release() {
    this.#stop.abort();
    this.#pieces = [];
    if (this.url) URL.revokeObjectURL(this.url);
  }

  async #loadAll() {
    while (this.#received < this.#clip.size && !this.#stop.signal.aborted) {
      const before = this.#received;
      await this.#loadPiece().catch(() => {});
      this.failures = this.#received > before ? 0 : this.failures + 1;
      this.dispatchEvent(new Event("change"));
      const wait = Math.min(LONGEST_RETRY_MS, 250 * 2 ** this.failures);
      if (this.failures && !this.#stop.signal.aborted)
        await new Promise((resolve) => setTimeout(resolve, wait));
    }
    if (this.#stop.signal.aborted) return;
    this.url = URL.createObjectURL(new Blob(this.#pieces.splice(0), { type: this.#clip.type.split(";")[0] }));
    this.dispatchEvent(new Event("change"));
  }

  async #loadPiece() {
    const request = new AbortController();
    const abort = () => request.abort();
    this.#stop.signal.addEventListener("abort", abort, { signal: request.signal });
    let silence = setTimeout(abort, SILENCE_MS);
    try {
      const last = Math.min(this.#received + PIECE_BYTES, this.#clip.size) - 1;
      const headers = { Range: `bytes=${this.#received}-${last}` };
      const reply = await fetch(this.#clip.url, { headers, signal: request.signal });
      // A network's login page can come with any status.
      if (!reply.ok || !reply.body || !/^(video|audio)\//.test(reply.headers.get("Content-Type") ?? ""))
        return;
      // A proxy may send the whole file in place of the range.
      if (reply.status !== 206) [this.#pieces, this.#received] = [[], 0];
      const reader = reply.body.getReader();
      for (let part = await reader.read(); !part.done; part = await reader.read()) {
        clearTimeout(silence);
        silence = setTimeout(abort, SILENCE_MS);
        this.#pieces.push(part.value);
        this.#received += part.value.length;
        this.dispatchEvent(new Event("change"));
      }
    } finally {
      clearTimeout(silence);
      abort();
    }
  }
}
