/** What surrounds every step: the withdrawal button, news about saving, and the quality signals. */
/** @import { Run } from "./run.js" */
/** @import { Words } from "./types.js" */
import { byId, h } from "./dom.js";
import { actions } from "./sheet.js";

/** Far more than a person causes, and far fewer than the server allows a run. */
const MAX_SIGNALS = 100;

/**
 * @param {Run} run
 * @param {Words} texts
 */
export function offerWithdrawal(run, texts) {
  const open = h("button", { type: "button", id: "withdraw", class: "quiet" }, texts.withdraw);
  const confirm = h("button", { type: "button", class: "danger" }, texts.withdraw_confirm);
  const cancel = h("button", { type: "button", class: "primary" }, texts.withdraw_cancel);
  const dialog = h(
    "dialog",
    { "aria-labelledby": "withdraw-question" },
    h("h2", { id: "withdraw-question" }, texts.withdraw_question),
    h("p", {}, texts.withdraw_warning),
    actions(confirm, cancel),
  );
  open.onclick = () => {
    dialog.showModal();
    cancel.focus();
    document.dispatchEvent(new Event("covered"));
  };
  cancel.onclick = () => dialog.close();
  confirm.onclick = () => {
    dialog.close();
    run.withdraw();
  };
  const update = () => {
    open.hidden = run.withdrawing || run.state.ending?.name === "withdrawn";
  };
  run.addEventListener("change", update);
  update();
  byId("controls").append(open);
  document.body.append(dialog);
  // The person has said on the consent page that they do not want to take part.
  if (new URLSearchParams(location.search).has("declined")) {
    history.replaceState(null, "", location.pathname);
    if (!open.hidden) open.click();
  }
}

/**
 * @param {Run} run
 * @param {Words} texts
 */
export function reportSaving(run, texts) {
  const retry = h("button", { type: "button", class: "quiet" }, texts.save_retry);
  retry.onclick = () => run.transport.flush();
  let shown = "";
  run.addEventListener("change", () => {
    if (run.transport.held) return;
    // One failure is usually mended by the next try, before anyone could read about it.
    const failing = run.transport.failures > 1;
    const trouble = run.storage.durable ? texts.save_trouble : texts.save_trouble_unstored;
    const message = failing ? trouble : run.news ? texts[run.news] : "";
    if (message === shown) return;
    shown = message;
    byId("trouble").replaceChildren(...(message ? [h("p", {}, message)] : []), ...(failing ? [retry] : []));
  });
  addEventListener("beforeunload", (event) => {
    if (!run.storage.durable && run.transport.failures > 0) event.preventDefault();
  });
}

/**
 * Records the signs from which the server flags a run. What was pasted is counted, and not read.
 *
 * @param {Run} run
 * @param {() => number | null} currentStep
 */
export function recordSignals(run, currentStep) {
  run.record("load", null, {
    automated: Boolean(navigator.webdriver),
    storage: run.storage.durable,
    touch: navigator.maxTouchPoints > 0,
  });
  let blurs = 0;
  let pastes = 0;
  addEventListener("blur", () => {
    if (blurs++ < MAX_SIGNALS) run.record("blur", currentStep());
  });
  addEventListener("paste", (event) => {
    const characters = event.clipboardData?.getData("text").length ?? 0;
    if (pastes++ < MAX_SIGNALS) run.record("paste", currentStep(), { characters });
  });
}
