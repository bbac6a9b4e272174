/** The server skips this step or ends the run at it. Only a preview that has jumped here plays it. */
/** @import { StepModule } from "../types.js" */
import { plainSheet } from "../sheet.js";

/** @type {StepModule["play"]} */
export function play(_step, display) {
  display.show(plainSheet(display.texts.screened_out_title));
  return new Promise(() => {});
}

export function replay() {}
