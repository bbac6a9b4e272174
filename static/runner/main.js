/** Starts the run that the page describes, or its replay. */
import { byId } from "./dom.js";
import { loadKit } from "./kit.js";
import { Player } from "./player.js";
import { takeSeat } from "./seat.js";

const RETRY_MS = 2000;

/** @type {import("./types.js").Boot} */
const boot = JSON.parse(byId("boot").textContent ?? "");

/** A browser remembers that a module failed to load, so only a new page can try again. */
async function reloadWhenReachable() {
  const reply = await fetch(location.href, { method: "HEAD" }).catch(() => null);
  if (reply?.ok) location.reload();
  else setTimeout(reloadWhenReachable, RETRY_MS);
}

/** @param {import("./kit.js").Kit} kit */
async function start(kit) {
  if (boot.seat) await takeSeat(boot.seat, kit.plan.texts);
  if (!boot.replay) return new Player(boot, kit).play();
  const { Replay } = await import("./replay.js");
  return new Replay(kit, boot.replay, boot.state.decided).go(0);
}

loadKit(boot).then(start, (error) => {
  console.error(error);
  // The first try comes soon. If it fails too, the page stays long enough to show whom to write to.
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  setTimeout(reloadWhenReachable, arrival?.type === "reload" ? 10 * RETRY_MS : RETRY_MS / 4);
});
