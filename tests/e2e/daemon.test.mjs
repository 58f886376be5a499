import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { admin, call, foldHand, ok, operations, reload, startHand } from "./support/admin.mjs";
import { Client } from "./support/client.mjs";
import { Daemon, fairdeal, scratch, table, until } from "./support/daemon.mjs";

const filesOf = (daemon) => fs.readdirSync(daemon.data).map((name) => path.join(daemon.data, name));

test("with no configuration it opens four tables, and keeps its files to itself", async (t) => {
  // Deeper than a socket's address can name.
  const folder = path.join(scratch(), "deep".repeat(30));
  fs.mkdirSync(folder);
  const daemon = await Daemon.start(t, { folder });
  const { tables } = await (await daemon.get("/v1/tables")).json();
  assert.deepEqual(
    tables.map(({ id, game, mode, house_bots }) => [id, game, mode, house_bots]),
    [
      ["limit", "flhe", "table-seed", true],
      ["main", "nlhe", "table-seed", true],
      ["omaha", "plo", "per-hand", true],
      ["sealed", "nlhe", "sealed", true],
    ],
  );
  assert.equal((await admin(daemon, "status")).tables, 4);
  for (const route of ["/metrics", "/v1/status"])
    assert.equal((await daemon.get(route)).status, 404);

  for (const file of [daemon.data, ...filesOf(daemon)]) {
    assert.equal(fs.statSync(file).mode & 0o077, 0, file);
  }
  const limits = fs.readFileSync(`/proc/${daemon.process.pid}/limits`, "utf8");
  assert.match(limits, /Max core file size +0 +0 /);
  assert.match(limits, /Max open files +(\d+) +\1 /);

  const second = await fairdeal("serve", "--data", daemon.data, "--listen", "127.0.0.1:0");
  assert.equal(second.status, 2);
  assert.match(second.stderr, /another/i);
  const samePort = ["--data", scratch(), "--listen", `127.0.0.1:${daemon.port}`];
  assert.match((await fairdeal("serve", ...samePort)).stderr, /in use/);
  assert.equal((await admin(daemon, "status")).tables, 4);
});

test("a start that cannot listen closes no table", async (t) => {
  const daemon = await Daemon.start(t, { config: table("main") });
  const neighbour = await Daemon.start(t);
  await daemon.stop();
  const taken = `127.0.0.1:${neighbour.port}`;
  const file = path.join(daemon.folder, "other.toml");
  const admin = `[admin]\nlisten = "${taken}"\ntoken_file = "token"\n`;
  fs.writeFileSync(path.join(daemon.folder, "token"), "t".repeat(32));
  for (const [more, listen] of [
    ["", taken],
    [admin, "127.0.0.1:0"],
  ]) {
    fs.writeFileSync(file, more + table("other"));
    const run = await fairdeal(
      "serve",
      "--config",
      file,
      "--data",
      daemon.data,
      "--listen",
      listen,
    );
    assert.equal(run.status, 2);
    assert.match(run.stderr, /cannot listen/);
    assert.doesNotMatch(run.stderr, /closes/);
  }
  await daemon.start();
  const { tables } = await (await daemon.get("/v1/tables")).json();
  assert.deepEqual(
    tables.map(({ id }) => id),
    ["main"],
  );
});

test("a word that is no command is named", async () => {
  for (const words of [
    ["verfy", "x"],
    ["admin", "verfy"],
    ["lab", "verfy"],
  ]) {
    const { status, stderr } = await fairdeal(...words);
    assert.equal(status, 2);
    assert.match(stderr, /verfy is not a command/);
  }
});

test("SIGTERM exits 0, and the hand resumes", async (t) => {
  const daemon = await Daemon.start(t, { config: table("main") });
  const [ann] = await startHand(daemon, "main");
  assert.equal(await daemon.stop(), 0);
  assert.match((await daemon.admin("status")).stderr, /Is a daemon running/);
  await daemon.start();
  const back = await Client.hello(daemon, { token: ann.me.token });
  const { events } = await back.next("snapshot");
  assert.deepEqual(events.find((m) => m.type === "hole_cards").cards, ann.hole.cards);
  assert.equal(await daemon.stop("SIGINT"), 0);
});

test("SIGHUP changes tables when the hand ends, and a bad file changes nothing", async (t) => {
  const daemon = await Daemon.start(t, { config: table("main") + table("old") });
  const ids = async () => (await ok(daemon, "GET", "/v1/tables")).tables.map(({ id }) => id);
  const players = await startHand(daemon, "main");

  const bad = [`${table("new")}seats = 99`, table("new") + table("main", { mode: "sealed" })];
  for (const config of bad) {
    assert.match(await reload(daemon, config), /refused, and nothing changed: .*(toml:6|mode)/);
    assert.deepEqual(await ids(), ["main", "old"]);
    assert.equal((await ok(daemon, "GET", "/v1/status")).reload_failed, true);
  }

  const stakes = { small_blind: 2, big_blind: 4 };
  const log = await reload(
    daemon,
    `[server]\nthreads = 3\n${table("main", stakes)}${table("new")}`,
  );
  assert.match(log, /server\.threads takes effect at the next start/);
  assert.deepEqual(await ids(), ["main", "new"]);
  assert.equal((await ok(daemon, "GET", "/v1/status")).reload_failed, false);
  assert.equal((await foldHand(players, "main")).body.rules.big_blind, 2);
  assert.equal((await foldHand(players, "main")).body.rules.big_blind, 4);
  assert.equal((await daemon.history("old")).at(-1).body.kind, "close");
});

test("a failed commit stops the daemon, and the action was never announced", async (t) => {
  const daemon = await Daemon.start(t, { config: table("main") });
  const players = await startHand(daemon, "main");
  execFileSync("prlimit", ["--pid", String(daemon.process.pid), "--fsize=0"]);
  await assert.rejects(foldHand(players, "main"), /closed/);
  assert.equal(await daemon.exited, 1);
  assert.match(daemon.log, /critical: stopping: .*Start again once the fault is gone/);
  for (const player of players) assert.deepEqual(player.all("action"), []);
  await daemon.start();
  assert.equal((await ok(daemon, "GET", "/v1/status")).open_hands, 1);
});

test("it tells systemd of its state, and logs in JSON", async (t) => {
  const socket = path.join(scratch(), "notify");
  // Node.js has no datagram sockets on Unix paths.
  const listen = `$| = 1; socket(S, AF_UNIX, SOCK_DGRAM, 0); bind(S, sockaddr_un($ARGV[0]));
    print "bound\\n"; print "$_\\n" while defined recv(S, $_, 99, 0)`;
  const systemd = spawn("perl", ["-MSocket", "-e", listen, socket]);
  t.after(() => systemd.kill());
  await once(systemd.stdout, "data");
  let heard = "";
  systemd.stdout.on("data", (text) => {
    heard += text;
  });
  const daemon = await Daemon.start(t, {
    config: '[log]\nformat = "json"',
    launcher: ["env", `NOTIFY_SOCKET=${socket}`, "WATCHDOG_USEC=60000"],
  });
  await until("the watchdog", () => heard.startsWith("READY=1\nWATCHDOG=1\nWATCHDOG=1\n"));
  await reload(daemon, '[admin]\ntoken_file = "a\\"b\\nc"');
  await daemon.stop();
  await until("the farewell", () => heard.includes("STOPPING=1"));
  const entries = daemon.log.trimEnd().split("\n").map(JSON.parse);
  for (const entry of entries) assert.ok(Date.parse(entry.time) > 0);
  assert.match(entries.find(({ level }) => level === "error").message, /a"b\nc/);
});

test("no file, log or admin call holds a live seed, a live card or a token", async (t) => {
  const daemon = await Daemon.start(t, { config: `[log]\nlevel = "debug"\n${table("main")}` });
  const onDisk = () =>
    filesOf(daemon).flatMap((file) => (fs.statSync(file).isFile() ? fs.readFileSync(file) : []));
  const players = await startHand(daemon, "main");
  await foldHand(players, "main");
  const live = await players[0].next("hole_cards");

  const answers = [];
  for (const { template, method } of operations.filter((o) => o.method === "get")) {
    const route = template.replace("{table}", "main").replace("{player}", players[0].me.player);
    answers.push(JSON.stringify(await ok(daemon, method, route)));
  }
  const dispute = await call(daemon, "POST", "/v1/tables/main/hands/2/dispute", { why: "early" });
  assert.equal(dispute.status, 404);
  for (const card of live.cards) assert.ok(!answers.join().includes(`"${card}"`));
  const before = Buffer.concat([...onDisk(), Buffer.from(answers.join() + daemon.log)]);

  // The current seed, and then the next, which was on disk too.
  const seeds = [];
  while (seeds.length < 2) {
    await players[0].ok("rotate", { table: "main" });
    await foldHand(players, "main");
    seeds.push((await players[0].next("rotation")).record.body.server_seed);
  }
  for (const secret of [...seeds, players[0].me.token]) {
    assert.ok(!before.includes(secret) && !before.includes(secret, "hex"));
    assert.ok(!daemon.log.includes(secret));
  }
  assert.ok(!before.includes(JSON.stringify(live.cards)));
  assert.ok(Buffer.concat(onDisk()).includes(seeds[0]), "the search finds a published seed");
});
