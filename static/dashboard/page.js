/** For every dashboard page: local times, copy buttons, forms that are sent only once, and progress. */
import { followJobs } from "./jobs.js";

const LOCAL = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const COPIED_MS = 2000;

/** @param {ParentNode} root */
export function showLocalTimes(root) {
  for (const time of root.querySelectorAll("time")) time.textContent = LOCAL.format(new Date(time.dateTime));
}

/** @param {HTMLElement} button */
async function copy(button) {
  const source = document.getElementById(button.dataset.copy ?? "");
  if (!source) return;
  getSelection()?.selectAllChildren(source);
  // Browsers lend the clipboard only to HTTPS pages and to this machine's own.
  const copied = await navigator.clipboard?.writeText(source.textContent ?? "").then(
    () => true,
    () => false,
  );
  button.textContent = copied ? "Copied" : "Selected";
  setTimeout(() => button.replaceChildren("Copy"), COPIED_MS);
}

/** @param {SubmitEvent} event */
function showBusy(event) {
  const button = event.submitter;
  if (event.defaultPrevented || !button?.dataset.busy) return;
  if (button.ariaBusy) return event.preventDefault();
  const label = button.textContent;
  button.ariaBusy = "true";
  button.textContent = button.dataset.busy;
  // The browser may bring this page back as it was left.
  for (const type of ["pagehide", "stopped"]) {
    addEventListener(type, () => Object.assign(button, { ariaBusy: null, textContent: label }));
  }
}

showLocalTimes(document);
addEventListener("submit", showBusy);
addEventListener("submit", followJobs);
addEventListener("click", ({ target }) => target instanceof Element && target.closest("a") && followJobs());
for (const button of document.querySelectorAll("button")) {
  if (button.dataset.copy) button.addEventListener("click", () => copy(button));
}
