/** @import { Ending, Words } from "./types.js" */
import { h, prose, put } from "./dom.js";
import { enriched } from "./rich.js";
import { plainSheet } from "./sheet.js";

/**
 * @param {string} code
 * @param {Words} texts
 */
function copyButton(code, texts) {
  const button = h("button", { type: "button", "aria-live": "polite" }, texts.code_copy);
  button.onclick = () =>
    navigator.clipboard.writeText(code).then(
      () => put(button, texts.code_copied),
      () => getSelection()?.selectAllChildren(document.querySelector(".code") ?? button),
    );
  return button;
}

/**
 * @param {string} url
 * @param {Words} texts
 */
function returnLabel(url, texts) {
  return url.startsWith("https://app.prolific.com/") ? texts.return_link : texts.return_link_other;
}

/**
 * @param {Ending} ending
 * @param {Words} texts
 */
export function endingSheet(ending, texts) {
  const { title, html, code, code_label, return_url } = enriched(ending);
  const receipt = h(
    "div",
    { class: "receipt" },
    code && h("p", {}, code_label, " ", h("strong", { class: "code" }, code)),
    code && "clipboard" in navigator && copyButton(code, texts),
    return_url && h("a", { class: "button primary", href: return_url }, returnLabel(return_url, texts)),
  );
  return plainSheet(title, prose(html), receipt.hasChildNodes() && receipt);
}
