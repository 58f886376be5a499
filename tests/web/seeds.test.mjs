import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "./support/sources.mjs";

globalThis.location = new URL("http://poker.test/");
const { Seeds, save } = await load("app/seeds", "app/stored");

// Gives the seeds of a tab whose server accepts everything, and a way to send one.
function tab(table) {
  const request = async (_op, fields, onReply) => {
    onReply();
    return fields.seed;
  };
  const seeds = new Seeds(table, { request }, () => {});
  return {
    seeds,
    send: (accepting) => seeds.sendWith("seed", {}, { mode: "per-hand", accepting }),
  };
}

test("each commitment has its own seed, which a reload keeps", async () => {
  const first = await tab("a").send("c1");
  assert.equal(await tab("a").send("c1"), first);
  assert.notEqual(await tab("a").send("c2"), first);
});

test("an accepted seed is not lost to another tab's late write", async () => {
  const { seeds, send } = tab("b");
  const accepted = await send("c1");
  save("seeds:b", [{ commitment: "c1", seed: "refused", owed: false }]);
  assert.equal(seeds.for("c1").seed, accepted);
});

test("a published seed is not sent again to a server that repeats its commitment", async () => {
  const { seeds, send } = tab("c");
  const published = await send("c1");
  seeds.dealt({ seed_hash: "c1", player_seeds: [{ seat: 1, seed: published }] });
  assert.notEqual(await send("c1"), published);
});
