import assert from "node:assert/strict";
import test from "node:test";
import { admin } from "./support/admin.mjs";
import { Client } from "./support/client.mjs";
import { Daemon, fairdeal, noLimits, table, until } from "./support/daemon.mjs";

const at = { table: "main" };

// Sits down from an address of its own, and answers each turn with `choose(turn, hand)`.
async function plant(daemon, name, seat, choose) {
  const client = await Client.hello(daemon, { name }, { localAddress: `127.0.0.${10 + seat}` });
  let hand;
  client.on("message", (m) => {
    if (m.type === "hand_start") hand = { nonce: m.nonce };
    if (m.type === "action" && m.action === "raise" && m.seat === 1) hand.baited = true;
    if (m.type === "turn" && m.seat === seat)
      client.send({ op: "act", ...at, turn: m.turn, ...choose(m, hand) });
    if (m.type === "seat" && m.seat === seat && m.sitting_out) client.send({ op: "sit_in", ...at });
  });
  await client.ok("sit", { ...at, seat, buy_in: 200 });
  await client.ok("prefer", { ...at, auto_top_up: 200 });
  return client.me.player;
}

const giveUp = (turn) => ({ action: turn.call > 0 ? "fold" : "check" });
const raise = (turn, to) =>
  turn.min_raise_to
    ? { action: "raise", to: Math.min(Math.max(to, turn.min_raise_to), turn.max_raise_to) }
    : giveUp(turn);

test("the report finds a planted chip dumper among honest bots", async (t) => {
  const config = `${noLimits}[guests]\nchips = 1000000\n${table("main", { mode: "csprng" })}`;
  const daemon = await Daemon.start(t, { config });
  await admin(daemon, "pause", "main");
  // In one hand of five the mule raises to 25 big blinds, and folds to its partner's all-in. That
  // is no surrender, so only the statistics can find it.
  const mule = await plant(daemon, "Mule", 1, (turn, hand) =>
    hand.nonce % 5 === 0 && !hand.baited && turn.call < 25 ? raise(turn, 50) : giveUp(turn),
  );
  const boss = await plant(daemon, "Boss", 2, (turn, hand) => {
    if (hand.baited) return raise(turn, Infinity);
    return hand.nonce % 5 === 0 && turn.call === 2 ? { action: "call" } : giveUp(turn);
  });
  const bots = fairdeal("bots", daemon.url, "--table", "main", "--players", 4, "--hands", 500);
  await until("the bots to sit", async () => (await admin(daemon, "status")).seated === 6);
  await admin(daemon, "resume", "main");
  assert.equal((await bots).status, 0);

  const report = await admin(daemon, "collusion");
  assert.ok(report.hands >= 500);
  assert.equal(report.pairs_examined, 15);
  const [first, ...rest] = report.pairs;
  assert.deepEqual(
    [first.from, first.to, first.signs, first.surrenders],
    [mule, boss, ["one_way"], 0],
  );
  // The four bots play from one address.
  assert.equal(rest.filter(({ signs }) => signs.includes("shared_address")).length, 6);
  assert.deepEqual((await admin(daemon, "collusion", "--to", "2020-01-01")).pairs, []);
});
