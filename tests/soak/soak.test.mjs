// Honest tables play under a memory cap while others come and go, stop reading and flood.
// The long form: SOAK_SECONDS=900 node tests/soak/soak.test.mjs
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { Daemon, fairdeal, table } from "../e2e/support/daemon.mjs";
import { metrics, networkRefusals } from "../e2e/support/metrics.mjs";
import { pester } from "./pests.mjs";

const isLong = "SOAK_SECONDS" in process.env;
const rounds = isLong ? 15 : 3;
const roundSeconds = isLong ? Math.ceil(process.env.SOAK_SECONDS / rounds) : 2;
const memoryCap = 256 << 20;

const modes = ["table-seed", "per-hand", "sealed", "csprng"];
const tables = Array.from({ length: 24 }, (_, i) => `t${i}`);
// The bots share an address. The short form has no time to wait for the usual patience.
const config =
  "[limits]\nconnections_per_address = 256\nguests_per_minute = 6000\n" +
  (isLong ? "" : "outgoing_bytes = 20000\nslow_reader_ms = 500\nhandshake_ms = 2000\n") +
  tables.map((id, i) => table(id, { mode: modes[i % modes.length] })).join("");

async function bots(daemon, ids, ...flags) {
  const common = ["--json", "--think-ms=50", `--seconds=${roundSeconds}`];
  const named = ids.map((id) => `--table=${id}`);
  const run = await fairdeal("bots", daemon.url, ...common, ...named, ...flags);
  assert.equal(run.status, 0, run.stderr);
  return JSON.parse(run.stdout);
}

// Twenty tables are timed. At the other four, bots check every deal and keep reconnecting.
async function round(daemon, name) {
  const [timed, checked] = await Promise.all([
    bots(daemon, tables.slice(4), "--load", "--warmup=0"),
    bots(daemon, tables.slice(0, 4), "--reconnect-every=1"),
  ]);
  const status = fs.readFileSync(`/proc/${daemon.process.pid}/status`, "utf8");
  const figures = {
    name,
    hands: timed.hands + checked.hands,
    p50: timed.action_ms.p50,
    p99: timed.action_ms.p99,
    memoryMB: Math.round(/VmRSS:\s*(\d+)/.exec(status)[1] / 102.4) / 10,
    walMB: Math.round((await metrics(daemon)).fairdeal_wal_bytes / 104_857.6) / 10,
  };
  console.log(JSON.stringify(figures));
  assert.ok(timed.hands > 0 && timed.reconnect_ms.count === 0, "honest players were disturbed");
  return figures;
}

const most = (figures, key) => Math.max(...figures.map((one) => one[key]));
const median = (figures, key) =>
  figures.map((one) => one[key]).sort((a, b) => a - b)[figures.length >> 1];

test("memory and the log stay flat, and honest tables play on", async (t) => {
  const daemon = await Daemon.start(t, { config, launcher: ["prlimit", `--data=${memoryCap}`] });
  const quiet = await round(daemon, "quiet");
  const peace = new AbortController();
  t.after(() => peace.abort());
  const visits = pester(daemon, tables, peace.signal);
  const pestered = [];
  for (let i = 1; i <= rounds; ++i) pestered.push(await round(daemon, `round ${i}`));
  console.log(JSON.stringify({ visits }));
  for (const reason of ["slow_reader", "request_rate", "too_large", "timeout"]) {
    assert.ok((await networkRefusals(daemon, reason)) > 0, `nothing was refused as ${reason}`);
  }
  peace.abort();
  assert.equal(await daemon.stop(), 0);

  const [early, late] = [pestered.slice(0, rounds / 3), pestered.slice(-rounds / 3)];
  assert.ok(most(late, "memoryMB") <= most(early, "memoryMB") + 10, "memory grew");
  assert.ok(most(late, "walMB") <= most(early, "walMB") + 1, "the write-ahead log grew");
  // A shared machine's timings mean nothing over a few seconds.
  if (isLong) assert.ok(median(pestered, "p99") <= 2 * quiet.p99 + 5, "honest tables slowed down");
  const audit = await fairdeal("verify", "--data", daemon.data);
  assert.equal(audit.status, 0, audit.stdout);
});
