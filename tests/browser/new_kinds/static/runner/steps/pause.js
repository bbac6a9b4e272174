export { play, replay } from "./page.js";
