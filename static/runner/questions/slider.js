/** @import { Input, Words } from "../types.js" */
/** @import { Anchors } from "./anchors.js" */
import { h, isRightToLeft } from "../dom.js";
import { anchors } from "./anchors.js";

/**
 * A slider that has no thumb and no value until it is touched.
 *
 * An invisible native slider serves keyboards and screen readers. Pointers are handled here, since a native one
 * reports no click on its resting place, and on iOS no tap on its track.
 *
 * The answer is counted from where a line of text starts, but the thumb's number goes with the labels: `max` is at the high end.
 *
 * @param {Anchors & {min: number, max: number, step: number, descending: boolean}} question
 * @param {string} id
 * @param {Words} texts
 * @returns {Input}
 */
export function input(question, id, texts) {
  const { min, max, step, descending } = question;
  const native = h("input", {
    min,
    max,
    step,
    type: "range",
    "aria-labelledby": id,
    "aria-describedby": `${id}-anchors`,
    "aria-valuetext": texts.slider_untouched,
  });
  const hint = h(
    "span",
    { class: "slider-hint" },
    h("span", { class: "for-pointer" }, texts.slider_hint),
    h("span", { class: "for-keys" }, texts.slider_keys),
  );
  const shown = h("bdi");
  const thumb = h("span", { class: "thumb", hidden: true, "aria-hidden": "true" }, shown);
  const track = h("div", { class: "track" }, native, hint, thumb);

  /** @param {number} value The native slider rounds it to a step, and keeps it in range. */
  const write = (value) => {
    native.value = String(value);
    hint.hidden = true;
    thumb.hidden = false;
    const meant = descending ? min + max - native.valueAsNumber : native.valueAsNumber;
    // Adding zero keeps a rounding error from showing as -0.
    shown.textContent = (Number(meant.toFixed(6)) + 0).toLocaleString(document.documentElement.lang, {
      maximumFractionDigits: 6,
    });
    native.setAttribute("aria-valuetext", shown.textContent);
    thumb.style.insetInlineStart = `${(100 * (native.valueAsNumber - min)) / (max - min)}%`;
  };
  /** @param {number} value */
  const choose = (value) => {
    native.value = String(value);
    native.dispatchEvent(new Event("input", { bubbles: true }));
  };
  /** @param {PointerEvent} event */
  const follow = (event) => {
    const box = track.getBoundingClientRect();
    const along = isRightToLeft() ? box.right - event.clientX : event.clientX - box.left;
    choose(min + ((max - min) * along) / box.width);
  };

  native.oninput = () => write(native.valueAsNumber);
  native.onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    choose(native.valueAsNumber);
  };
  track.onpointerdown = (event) => {
    if (event.button !== 0 || native.matches(":disabled")) return;
    track.setPointerCapture(event.pointerId);
    follow(event);
  };
  track.onpointermove = (event) => {
    if (track.hasPointerCapture(event.pointerId)) follow(event);
  };
  track.onclick = () => native.focus({ preventScroll: true });

  return {
    element: h("div", { class: "slider" }, track, anchors(question, `${id}-anchors`)),
    read: () => (thumb.hidden ? undefined : native.valueAsNumber),
    write,
    clear() {
      native.value = String((min + max) / 2);
      native.setAttribute("aria-valuetext", texts.slider_untouched);
      hint.hidden = false;
      thumb.hidden = true;
    },
  };
}
