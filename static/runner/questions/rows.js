/** What the questions with several rows share. */
/** @import { Data, Input } from "../types.js" */
import { h } from "../dom.js";
import { loadStyles } from "../drawing.js";

await loadStyles(new URL("rows.css", import.meta.url));

/**
 * @param {{id: string, label: string}[]} rows
 * @param {string} id
 * @param {(id: string) => Input} inputOf
 */
export function inRows(rows, id, inputOf) {
  const parts = rows.map((row, index) => {
    const input = inputOf(`${id}-${index}`);
    const label = h("p", { id: `${id}-${index}` }, row.label);
    return {
      id: row.id,
      input,
      element: h("div", { class: "rated", "data-part": row.id }, label, input.element),
    };
  });
  return {
    parts,
    read() {
      const given = parts
        .map(({ id, input }) => [id, input.read()])
        .filter(([, value]) => value !== undefined);
      return given.length ? Object.fromEntries(given) : undefined;
    },
    /** @param {Data} values */
    write(values) {
      for (const { id, input } of parts) if (Object.hasOwn(values, id)) input.write(values[id]);
    },
    clear() {
      for (const { input } of parts) input.clear?.();
    },
  };
}
