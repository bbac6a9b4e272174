import assert from "node:assert/strict";
import { test } from "node:test";
import { Clock } from "../../static/runner/clock.js";
import { installScreen, seeded } from "./support.js";

/** Starts a clock with cues at these times. `shown` gains the time of each one's frame. */
function start(times, { signal = new AbortController().signal, ...cue } = {}) {
  const [draw, clock, shown] = [installScreen(), new Clock(), []];
  const done = clock.run(
    { cues: times.map((at) => ({ at, show: (now) => shown.push(now), ...cue })) },
    signal,
  );
  const frames = (from, to, hz = 50) => {
    for (let frame = 0; from + (frame * 1000) / hz <= to; frame++) draw(7000 + from + (frame * 1000) / hz);
  };
  return { clock, shown, done, frames };
}

test("every duration is within half a frame of its plan, at any frame rate", async () => {
  const random = seeded(2);
  for (const hz of [30, 59.94, 60, 120, 144]) {
    for (let round = 0; round < 40; round++) {
      const times = Array.from({ length: 4 }, () => 100 + 3000 * random()).sort((a, b) => a - b);
      const { shown, done, frames } = start(times);
      frames(0, 3200, hz);
      await done;
      assert.equal(shown.length, 4);
      for (const [index, at] of times.entries()) {
        assert.ok(Math.abs(shown[index] - shown[0] - (at - times[0])) <= 500 / hz + 1e-6);
      }
    }
  }
});

test("a stall that delays no cue only counts as dropped frames", async () => {
  const { clock, shown, done, frames } = start([100, 1000]);
  frames(0, 300);
  frames(500, 1100);
  await done;
  assert.deepEqual(shown, [100, 1000]);
  assert.deepEqual(clock.quality(), { frame_rate: 50, dropped_frames: 9 });
});

test("a cue that would be over 100 ms late is not shown", async () => {
  const { shown, done, frames } = start([100, 400]);
  frames(0, 300);
  frames(520, 600);
  await assert.rejects(done, { reason: "stall" });
  assert.deepEqual(shown, [100]);
});

test("a cue that may be late is shown however late", async () => {
  const { shown, done, frames } = start([100, 400], { mayBeLate: true });
  frames(0, 300);
  frames(900, 1000);
  await done;
  assert.deepEqual(shown, [100, 900]);
});

test("a clock that is stopped shows nothing more", async () => {
  const stop = new AbortController();
  const { shown, done, frames } = start([100, 400], { signal: stop.signal });
  frames(0, 200);
  stop.abort(new Error("hidden"));
  frames(220, 600);
  await assert.rejects(done, /hidden/);
  assert.deepEqual(shown, [100]);
});
