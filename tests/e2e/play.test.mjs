import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { Client } from "./support/client.mjs";
import { Daemon, fairdeal, noLimits, table } from "./support/daemon.mjs";

const sha256 = (text) => createHash("sha256").update(text).digest("hex");
const main = { table: "main" };

async function verify(...args) {
  const { status, stdout, stderr } = await fairdeal("verify", ...args, "--json");
  assert.equal(status, 0, stdout + stderr);
  return JSON.parse(stdout);
}

async function seatThree(daemon) {
  const players = [];
  for (const seat of [1, 2, 3]) {
    const player = await Client.hello(daemon, { name: `Seat ${seat}` });
    await player.ok("watch", main);
    const { fairness } = await player.next("snapshot");
    const seed = { commitment: fairness.accepting, seed: `seed-${seat}` };
    await player.ok("sit", { ...main, seat, buy_in: 200, ...seed });
    players.push(player);
  }
  return players;
}

// The frames of one hand, as text.
function framesOf(client, nonce) {
  const text = client.frames.join("");
  const start = (n) => text.indexOf(`{"type":"hand_start","table":"main","nonce":${n},`);
  assert.ok(start(nonce) >= 0);
  return text.slice(start(nonce), start(nonce + 1) < 0 ? undefined : start(nonce + 1));
}

test("players ask for a rotation, verify the history and play on after a restart", async (t) => {
  const daemon = await Daemon.start(t, { config: noLimits + table("main", { start_ms: 1000 }) });
  const spectator = await Client.connect(daemon);
  await spectator.ok("watch", main);
  const players = await seatThree(daemon);
  const stops = players.map((player, index) => player.callDown("main", index + 1));
  await spectator.next("hand_end", (m) => m.record.body.nonce === 10);
  for (const stop of stops) stop();
  for (const player of players) await player.ok("ping");
  await spectator.ok("ping");

  const start = spectator.all("hand_start").at(-1);
  const before = spectator.messages.length;
  assert.equal((await players[0].ok("rotate", main)).scheduled, true);
  await spectator.next("fairness", (m) => m.rotation_pending);
  assert.equal((await daemon.get(`/v1/tables/main/hands/${start.nonce}`)).status, 404);
  for (const [index, player] of players.entries()) {
    await player.ok("sit_out", main);
    player.callDown("main", index + 1);
  }
  const { body } = (await spectator.next("rotation", (m) => m.record.body.requested_by.length))
    .record;
  const types = spectator.messages.slice(before).map((m) => m.type);
  assert.equal(types[types.indexOf("rotation") - 1], "hand_end");
  assert.equal(sha256(body.server_seed), start.fairness.seed_hash);
  const text = spectator.frames.join("");
  assert.ok(text.indexOf(body.server_seed) > text.lastIndexOf('"hand_end"'));
  const [first] = spectator.all("hand_start");
  assert.equal(first.fairness.table_seed, sha256("seed-1:seed-2:seed-3"));

  for (const owner of players) await owner.ok("ping");
  let hidden = 0;
  for (const owner of players) {
    for (const { nonce, seat, cards } of owner.all("hole_cards")) {
      if (spectator.all("show").some((m) => m.nonce === nonce && m.seat === seat)) continue;
      hidden++;
      for (const other of [spectator, ...players].filter((client) => client !== owner)) {
        for (const card of cards) assert.ok(!framesOf(other, nonce).includes(`"${card}"`));
      }
    }
  }
  assert.ok(hidden > 0, "no hand was mucked");

  const url = `${daemon.url}/v1/tables/main/history`;
  assert.equal((await verify(url)).proved, start.nonce);
  const { rotation } = await (await daemon.get(`/v1/tables/main/hands/${start.nonce}`)).json();
  assert.deepEqual(rotation.body, body);

  await daemon.restart();
  let back;
  for (const [index, player] of players.entries()) {
    back = await Client.hello(daemon, { token: player.me.token });
    assert.equal((await back.next("snapshot")).fairness.seed_hash, body.seed_hash);
    await back.ok("sit_in", main);
    back.callDown("main", index + 1);
  }
  assert.equal((await back.next("hand_end")).record.body.nonce, start.nonce + 1);

  const file = path.join(daemon.folder, "main.jsonl");
  fs.writeFileSync(file, await (await fetch(url)).text());
  assert.equal(await daemon.stop(), 0);
  assert.ok((await verify(file)).awaiting_reveal > 0);
  assert.ok((await verify("--data", daemon.data)).hands > start.nonce);
});

test("a player's own pages hold their cards, and a private history needs its invite", async (t) => {
  const daemon = await Daemon.start(t, { config: noLimits + table("main", { start_ms: 1000 }) });
  const [one, two] = await seatThree(daemon);
  await two.ok("leave", main);
  const { turn } = await one.next("turn");
  await one.ok("act", { ...main, turn, action: "fold" });
  await one.next("hand_end");

  const { cards } = await one.next("hole_cards");
  const page = await (await daemon.get("/v1/me/hands", one.me.token)).json();
  assert.deepEqual(page.hands[0].cards, cards);
  assert.equal(page.names[one.me.player], "Seat 1");
  assert.deepEqual(
    JSON.stringify(page)
      .match(/"[2-9TJQKA][shdc]"/g)
      .map(JSON.parse),
    cards,
  );
  assert.equal((await daemon.get("/v1/me/hands", "guess")).status, 401);
  assert.equal((await daemon.get("/v1/me/hands?limit=x", one.me.token)).status, 400);
  const { entries } = await (await daemon.get("/v1/me/statement", two.me.token)).json();
  assert.deepEqual(
    entries.map((entry) => entry.amount),
    [200, -200, 10_000],
  );

  const created = await one.ok("create_table", { mode: "sealed" });
  const route = `/v1/tables/${created.table}/history`;
  assert.equal((await daemon.get(route)).status, 404);
  assert.equal((await daemon.get(`${route}?invite=${created.invite}`)).status, 200);
});
