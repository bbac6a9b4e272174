import assert from "node:assert/strict";
import { test } from "node:test";
import { sendLeftovers } from "../../static/runner/leftovers.js";
import { Outbox } from "../../static/runner/outbox.js";
import { Storage } from "../../static/runner/storage.js";
import { Transport } from "../../static/runner/transport.js";
import { installStorage, seeded } from "./support.js";

globalThis.addEventListener = () => {};

/** The outbox of a new page load. */
const load = (run = "run") => new Outbox(new Storage(run), `/${run}`);
const steps = (outbox) => outbox.pending().map((event) => event.step);
const reply = (status, body) => new Response(JSON.stringify(body), { status });
const turn = () => new Promise(setImmediate);

test("events outlast their page, in order, until they are acknowledged", () => {
  installStorage();
  const first = load();
  for (let step = 0; step < 12; step++) first.add("answer", step, {});
  const second = load();
  second.acknowledge(second.pending().slice(0, 9));
  assert.deepEqual(steps(first), [9, 10, 11]);
  assert.deepEqual(steps(load("another")), []);
});

test("two tabs never overwrite each other", () => {
  installStorage();
  for (const [step, tab] of [load(), load()].entries()) tab.add("answer", step, {});
  assert.deepEqual(steps(load()).sort(), [0, 1]);
});

test("a reserved event is the same one, whichever page reports it", () => {
  installStorage();
  const first = load();
  const name = first.reserve();
  first.add("interrupt", 3, { reason: "hidden" }, name);
  load().add("interrupt", 3, { reason: "reload" }, name);
  assert.deepEqual(
    load()
      .pending()
      .map(({ load, seq }) => [load, seq]),
    [[name.load, name.seq]],
  );
});

test("where storage is refused, events wait in memory", () => {
  installStorage().refusing = true;
  const outbox = load();
  outbox.add("answer", 5, {});
  assert.deepEqual([steps(outbox), steps(load())], [[5], []]);
});

test("through any faults, every event arrives but those that the server refuses", async (context) => {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  for (let seed = 1; seed <= 20; seed++) {
    installStorage();
    const [random, stored, refused] = [seeded(seed), new Set(), []];
    globalThis.fetch = async (_, { body }) => {
      const { events } = JSON.parse(body);
      const [fate, index] = [random(), events.findIndex((event) => event.step === 13)];
      if (fate < 0.2) throw new TypeError("No network.");
      if (fate < 0.4) return new Response("<h1>A proxy's page</h1>");
      if (events.length > 6) return reply(413, {});
      if (index >= 0) return reply(422, { index });
      for (const { step } of events) stored.add(step);
      return fate < 0.6 ? reply(502, {}) : reply(200, { answered: "" });
    };
    const outbox = load();
    const transport = new Transport(outbox, {
      saved() {},
      changed() {},
      refused: ({ step }) => refused.push(step),
    });
    for (let step = 0; step < 30; step++) outbox.add("answer", step, {});
    transport.flush();
    for (let waits = 0; !transport.idle && waits < 1000; waits++) {
      await turn();
      context.mock.timers.tick(15_000);
    }
    assert.deepEqual([stored.size, stored.has(13), refused, steps(outbox)], [29, false, [13], []]);
  }
});

test("what earlier runs left goes to each one's own address", async () => {
  installStorage();
  const sent = {};
  globalThis.fetch = async (url, { body }) => {
    sent[url] = JSON.parse(body).events.map((event) => event.step);
    return reply(200, { answered: "" });
  };
  load("a").add("answer", 1, {});
  load("b").add("answer", 2, {});
  sendLeftovers();
  for (let waits = 0; Object.keys(localStorage).length && waits < 1000; waits++) await turn();
  assert.deepEqual([sent, Object.keys(localStorage)], [{ "/a": [1], "/b": [2] }, []]);
});
