/** Titles and labels with formatting. */

/**
 * A text that is shown with its formatting wherever it becomes part of the page, and is otherwise a plain string.
 */
export class Rich extends String {
  #template = document.createElement("template");

  /**
   * @param {string} plain
   * @param {string} html Rendered and made safe by the server.
   */
  constructor(plain, html) {
    super(plain);
    this.#template.innerHTML = html;
  }

  /**
   * The same formatting around other words.
   *
   * @param {(words: string) => string} change
   */
  reworded(change) {
    const other = new Rich(change(String(this)), this.#template.innerHTML);
    const walker = document.createTreeWalker(other.#template.content, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node instanceof Text; node = walker.nextNode())
      node.data = change(node.data);
    return /** @type {string} */ (/** @type {unknown} */ (other));
  }

  nodes() {
    return document.importNode(this.#template.content, true);
  }
}

/**
 * The same data, in which each title or label that the server has formatted is a `Rich`.
 *
 * @template T
 * @param {T} data
 * @returns {T}
 */
export function enriched(data) {
  if (data === null || typeof data !== "object") return data;
  /** @type {Record<string, any>} */
  const parts = data;
  if ("plain text" in parts) return /** @type {T} */ (new Rich(parts["plain text"], parts.html));
  const entries = Object.entries(parts).map(([key, part]) => [key, enriched(part)]);
  return /** @type {T} */ (
    Array.isArray(data) ? entries.map(([, part]) => part) : Object.fromEntries(entries)
  );
}
