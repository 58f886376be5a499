import assert from "node:assert/strict";
import { once } from "node:events";
import http from "node:http";
import test from "node:test";
import WebSocket, { WebSocketServer } from "ws";
import { admin } from "./support/admin.mjs";
import { Client } from "./support/client.mjs";
import { Daemon, fairdeal, noLimits, table, until } from "./support/daemon.mjs";
import { metrics } from "./support/metrics.mjs";

const modes = ["table-seed", "per-hand", "sealed", "csprng"];
const everyKind = ["nlhe", "flhe", "plo"].flatMap((game) =>
  modes.map((mode) => ({ id: `${game}-${mode}`, game, mode, rotate_after_hands: 5 })),
);
const config = noLimits + everyKind.map((keys) => table(keys.id, keys)).join("");

async function play(url, ...flags) {
  const { status, stdout, stderr } = await fairdeal("bots", url, "--json", ...flags);
  assert.equal(status, 0, stderr);
  return JSON.parse(stdout);
}

const handsAt = async (daemon, id) =>
  (await daemon.history(id)).map((row) => row.body).filter((body) => body.kind === "hand");

// Stands between the bots and the daemon, and lets `forge` change each message on its way to them.
async function dishonestRoom(t, daemon, forge) {
  const server = http.createServer(async (request, response) => {
    response.end(await (await daemon.get(request.url)).text());
  });
  new WebSocketServer({ server }).on("connection", (bot) => {
    const room = new WebSocket(daemon.socketUrl);
    const opened = once(room, "open");
    bot.on("message", (data) => opened.then(() => room.send(String(data))));
    bot.on("close", () => room.terminate()).on("error", () => {});
    room.on("error", () => {});
    room.on("message", (data) => {
      const messages = JSON.parse(data);
      for (const message of messages) forge(message);
      bot.send(JSON.stringify(messages));
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  return `127.0.0.1:${server.address().port}`;
}

test("bots", async (t) => {
  const daemon = await Daemon.start(t, { config });

  await t.test("play every game in every mode, add seeds and prove their deals", async () => {
    for (const { id, mode } of everyKind) {
      const report = await play(daemon.url, "--table", id, "--players=3", "--hands=12");
      assert.equal(report.hands, 12);
      assert.equal(report.deals_proved > 0, mode !== "csprng", id);
      assert.ok(!report.refusals.illegal_action && !report.refusals.bad_amount, id);
      const hands = await handsAt(daemon, id);
      assert.ok(
        hands.every((hand) => hand.actions.every((action) => !action.timed_out)),
        id,
      );
      const seeded = hands.some((hand) => hand.fairness.player_seeds?.length > 0);
      assert.equal(seeded, mode !== "csprng", id);
    }
    await until("empty seats", async () => (await metrics(daemon)).fairdeal_seated_players === 0);
  });

  await t.test("come back after a kill, and find nothing taken back", async () => {
    const playing = play(daemon.url, "--tables=4", "--think-ms=2", "--hands=120");
    for (let kill = 0; kill < 2; ++kill) {
      const before = (await metrics(daemon)).fairdeal_hands_total;
      await until("hands", async () => (await metrics(daemon)).fairdeal_hands_total > before + 8);
      await daemon.restart("SIGKILL");
    }
    assert.ok((await playing).reconnect_ms.count >= 20);
  });

  await t.test("measure a load with spectators, many tables each and reconnects", async () => {
    const wide = ["--tables-per-bot=4", "--spectators=2", "--reconnect-every=1", "--players=3"];
    const report = await play(daemon.url, "--load", "--warmup=0", "--seconds=2", ...wide);
    assert.ok(report.hands_per_second > 0);
    for (const ms of [report.action_ms, report.spectator_ms, report.reconnect_ms]) {
      assert.ok(ms.count > 0 && ms.p50 > 0 && ms.p50 <= ms.p99 && ms.p99 <= ms.max);
    }
  });

  await t.test("say why they cannot play", async () => {
    const complaint = async (...args) => {
      const { status, stderr } = await fairdeal("bots", ...args);
      assert.equal(status, 2);
      return stderr;
    };
    assert.match(await complaint(daemon.url, "--table=nowhere"), /no play-money table nowhere/);
    assert.match(await complaint(daemon.url, "--table=a", "--invite=b"), /cannot play at a/);
    assert.match(await complaint(`${daemon.url}/elsewhere`), /no list of tables: status 404/);
    assert.match(await complaint("ftp://127.0.0.1"), /address must be like/);
  });
});

test("bots catch a room that cheats", async (t) => {
  const swapCards = (m) => m.type === "hole_cards" && m.cards.reverse();
  const dropSeeds = (m) => m.type === "hand_start" && m.fairness.player_seeds.splice(0);
  const cheats = [
    ["per-hand", swapCards, /not the one that the seeds give|a card changed/],
    ["table-seed", swapCards, /not the one that the seeds give|a card changed/],
    ["sealed", swapCards, /not the one that was sealed/],
    ["per-hand", dropSeeds, /leaves out a seed|another proof/],
    ["sealed", (m) => m.type === "seeds_locked" && ++m.lock.nonce, /lock is not signed/],
    ["csprng", (m) => m.type === "hand_end" && ++m.record.body.time, /does not match its hash/],
    ["csprng", (m) => m.type === "hand_end" && ++m.record.seq, /not signed by the server/],
  ];
  const tables = cheats.map(([mode], i) => table(`t${i}`, { mode, rotate_after_hands: 3 }));
  const daemon = await Daemon.start(t, { config: noLimits + tables.join("") });
  for (const [i, [, forge, flaw]] of cheats.entries()) {
    const room = await dishonestRoom(t, daemon, forge);
    const { status, stderr } = await fairdeal("bots", room, `--table=t${i}`, "--hands=30");
    assert.match(stderr, flaw);
    assert.equal(status, 1);
  }
});

test("bots have the seed revealed as they go, so that a short run is proved too", async (t) => {
  const daemon = await Daemon.start(t, { config: table("main") });
  assert.ok((await play(daemon.url, "--players=2", "--hands=3")).deals_proved >= 6);
});

test("bots that go during a lock still open their seeds", async (t) => {
  const ids = Array.from({ length: 12 }, (_, i) => `t${i}`);
  const config = noLimits + ids.map((id) => table(id, { mode: "sealed" })).join("");
  const daemon = await Daemon.start(t, { config });
  for (let run = 0; run < 3; ++run) await play(daemon.url, "--tables=12", "--hands=60");
  await until("the hands to end", async () => (await admin(daemon, "status")).open_hands === 0);
  const { stdout } = await fairdeal("verify", "--data", daemon.data, "--json");
  assert.deepEqual(JSON.parse(stdout).withheld, {});
});

test("bots slow down to a room's limits", async (t) => {
  const config = `[limits]\nrequests_per_second = 10\n${table("main", { mode: "sealed" })}`;
  const daemon = await Daemon.start(t, { config });
  const report = await play(daemon.url, "--players=2", "--hands=8");
  assert.ok(report.refusals.rate_limited > 0);
  const hands = await handsAt(daemon, "main");
  assert.ok(hands.every((hand) => hand.actions.every((action) => !action.timed_out)));
});

test("a house bot plays, resumes after a restart and leaves with the last person", async (t) => {
  const config = table("main", { house_bots: true, action_ms: 1000 });
  const daemon = await Daemon.start(t, { config });
  const { me } = await Client.hello(daemon, { name: "Ann" });
  const botActs = async (sits) => {
    const ann = await Client.hello(daemon, { token: me.token });
    if (sits) await ann.ok("sit", { table: "main", seat: 1, buy_in: 200 });
    if (sits) await ann.ok("add_bot", { table: "main" });
    await ann.next("snapshot");
    ann.callDown("main", 1);
    await ann.next("action", (action) => action.seat !== 1 && !action.timed_out);
    return ann;
  };
  await botActs(true);
  await daemon.restart("SIGKILL");
  await (await botActs(false)).ok("leave", { table: "main" });
  await until("the bot to go", async () => (await metrics(daemon)).fairdeal_seated_players === 0);
});
