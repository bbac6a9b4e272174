/** Fetches the simulated parts of the page one after another. */
import { h } from "../runner/dom.js";
import { fragment } from "./fragment.js";

for (const part of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-part]"))) {
  const failed = (/** @type {Error} */ error) => [
    h("p", { class: "notice bad", role: "alert" }, error.message),
  ];
  part.replaceChildren(...(await fragment(part.dataset.part ?? "").catch(failed)));
}
