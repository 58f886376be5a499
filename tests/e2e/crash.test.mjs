// The real binary under bots, killed or given a failing disk. FAIRDEAL_KILLS sets how many kills.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { test } from "node:test";
import { Client } from "./support/client.mjs";
import { binary, Daemon, fairdeal, noLimits, scratch, table, until } from "./support/daemon.mjs";

const kills = Number(process.env.FAIRDEAL_KILLS ?? 6);
const tables = {
  a: { mode: "table-seed", rotate_after_hands: 5 },
  b: { mode: "per-hand", game: "plo", rake_basis_points: 500, rake_cap: 6 },
  c: { mode: "sealed", game: "flhe", reveal_ms: 200 },
  d: { mode: "csprng", ante: 1 },
};
const config = [noLimits, ...Object.entries(tables).map(([id, keys]) => table(id, keys))].join("");

// Watches every table across restarts, and holds the final history to all that it was told.
class Witness {
  clients = [];

  constructor(daemon) {
    this.daemon = daemon;
  }

  // Returns once `count` more actions have been played.
  async watch(count) {
    const client = await Client.connect(this.daemon);
    this.clients.push(client);
    for (const id of Object.keys(tables)) await client.ok("watch", { table: id });
    await until("play to go on", () => client.all("action").length >= count);
  }

  async check() {
    for (const id of Object.keys(tables)) {
      const rows = await this.daemon.history(id);
      const hands = rows.filter((row) => row.body.kind === "hand").map((row) => row.body);
      assert.ok(hands.length > 0);
      assert.ok(rows.every((row) => row.body.kind !== "void"));
      for (const client of this.clients) {
        const told = client.messages.filter((m) => m.table === id);
        checkStory(
          told.flatMap((m) => (m.type === "snapshot" ? [{ record: m.head }, ...m.events] : [m])),
          rows,
          hands,
        );
      }
    }
  }
}

function checkStory(events, rows, hands) {
  let hand;
  let [actions, cards] = [0, 0];
  for (const event of events) {
    if (event.record) assert.deepEqual(rows[event.record.seq - 1], event.record);
    if (event.type === "hand_start") [hand, actions, cards] = [hands[event.nonce - 1], 0, 0];
    if (!hand) continue; // still open
    if (event.type === "hand_start") {
      assert.deepEqual({ ...hand.fairness, salts: 0 }, { ...event.fairness, salts: 0 });
    } else if (event.type === "action") {
      const { seat, action, to } = hand.actions[actions++];
      assert.deepEqual([seat, action, to], [event.seat, event.action, event.to]);
    } else if (event.type === "board") {
      for (const card of event.cards) assert.equal(hand.board[cards++], card);
    }
  }
}

async function underBots(t, options, trouble) {
  const daemon = await Daemon.start(t, { config, ...options });
  const bots = spawn(binary, ["bots", daemon.url, "--tables", "4", "--think-ms", "0"]);
  t.after(() => bots.kill("SIGKILL"));
  let complaints = "";
  bots.stderr.on("data", (text) => {
    complaints += text;
  });
  const botsEnded = once(bots, "close");
  const witness = new Witness(daemon);
  await witness.watch(200);
  await trouble(daemon, witness);
  await witness.watch(200);

  bots.kill("SIGINT");
  assert.equal((await botsEnded)[0], 0, complaints);
  await witness.check();
  assert.equal(await daemon.stop(), 0);
  const { status, stdout } = await fairdeal("verify", "--data", daemon.data, "--json");
  assert.equal(status, 0, stdout);
  t.diagnostic(`${JSON.parse(stdout).hands} hands verified`);
}

test(`nothing that was told is taken back by ${kills} kills`, (t) =>
  underBots(t, {}, async (daemon, witness) => {
    for (let kill = 0; kill < kills; kill++) {
      await daemon.restart("SIGKILL");
      await witness.watch((kill * 37) % 100);
    }
  }));

const faults = [
  ["a failed sync", "posix/io/sync/*,failinfo=5", /I\/O error|Input\/output error/],
  ["a full disk", "posix/io/rw/pwrite,failinfo=28", /full/],
];
for (const [name, fault, message] of faults) {
  // A sanitizer's runtime cannot share a process with libfiu's preloaded wrappers.
  const skip = /\/[at]san\//.test(binary);
  test(`${name} stops the daemon, which then recovers`, { skip }, (t) => {
    const control = ["-f", path.join(scratch(), "fiu")];
    return underBots(t, { launcher: ["fiu-run", "-x", ...control] }, async (daemon) => {
      const from = daemon.log.length;
      execFileSync("fiu-ctrl", [...control, "-c", `enable name=${fault}`, `${daemon.process.pid}`]);
      assert.equal(await daemon.exited, 1);
      assert.match(daemon.log.slice(from), message);
      await daemon.start();
    });
  });
}
