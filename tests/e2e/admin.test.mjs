import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import {
  admin,
  document,
  exercised,
  foldHand,
  ok,
  operations,
  printed,
  refusal,
  startHand,
  tokenOf,
} from "./support/admin.mjs";
import { Client } from "./support/client.mjs";
import { Daemon, fairdeal, noLimits, table, until } from "./support/daemon.mjs";

const quick = { pause_ms: 0, start_ms: 0 };
const open = (daemon, id, keys) =>
  ok(daemon, "POST", "/v1/tables", { settings: { id, mode: "table-seed", ...quick, ...keys } });
const lastAudit = async (daemon) => (await ok(daemon, "GET", "/v1/audit?limit=1")).entries[0];

async function tableLife(daemon) {
  const settings = ["mode=table-seed", "name=007", "pause_ms=0", "start_ms=0", "chat=false"];
  const opened = await admin(daemon, "open", "12", ...settings, "--why", "Friday game");
  assert.deepEqual([opened.id, opened.settings.name, opened.settings.chat], ["12", "007", false]);
  const entry = await lastAudit(daemon);
  assert.deepEqual([entry.what, entry.why], ["open_table", "Friday game"]);
  assert.match(entry.who, /^\S+@local$/);
  assert.match(await printed(daemon, "tables"), /^12 +007 +nlhe +1 +2 +play +table-seed .* idle$/m);

  const players = await startHand(daemon, "12");
  await ok(daemon, "PATCH", "/v1/tables/12", { settings: { big_blind: 4 } });
  assert.equal((await ok(daemon, "POST", "/v1/tables/12/pause")).state, "paused");
  assert.equal((await foldHand(players, "12")).body.rules.big_blind, 2);
  assert.equal((await ok(daemon, "GET", "/v1/status")).open_hands, 0);
  await ok(daemon, "POST", "/v1/tables/12/resume");
  await players[0].next("hand_start", (m) => m.nonce === 2);
  const seated = (await ok(daemon, "GET", "/v1/tables/12")).players;
  assert.deepEqual(
    seated.map(({ name }) => name),
    ["Ann", "Bo"],
  );

  assert.equal((await ok(daemon, "POST", "/v1/tables/12/close")).state, "closing");
  assert.equal((await foldHand(players, "12")).body.rules.big_blind, 4);
  await players[0].next("close");
  const kinds = (await daemon.history("12")).map(({ body }) => body.kind);
  assert.deepEqual(kinds, ["open", "hand", "hand", "rotation", "close"]);
  const wallets = await Promise.all(players.map((p) => admin(daemon, "player", p.me.player)));
  assert.equal(wallets[0].balances.play + wallets[1].balances.play, 20_000);
}

async function refusals(daemon) {
  const before = await lastAudit(daemon);
  const settings = (keys) => ({ settings: { mode: "sealed", ...keys } });
  const cases = [
    ["GET", "/v1/nothing", undefined, /404 not_found/],
    ["DELETE", "/v1/tables/main", undefined, /405/],
    ["GET", "/v1/tables?limit=1001", undefined, /400/],
    ["GET", "/v1/audit?limt=1", undefined, /400/],
    ["GET", "/v1/reports/rake?from=2027-02-30", undefined, /400/],
    ["GET", "/v1/reports/rake?from=2027-02-02&to=2027-02-01", undefined, /400/],
    ["GET", "/v1/players/%ff%00", undefined, /404 no_such_player/],
    ["POST", "/v1/tables/absent/close", undefined, /404 no_such_table/],
    ["POST", "/v1/tables", "{", /400/],
    ["POST", "/v1/tables", "[]", /400/],
    ["POST", "/v1/tables", settings({ id: "x", seats: 1 }), /400/],
    ["POST", "/v1/tables", settings({ id: "x", scale: 2 }), /40[09]/],
    ["POST", "/v1/tables", settings({ id: "main" }), /40[09]/],
    ["POST", "/v1/tables", settings({ id: "12" }), /40[09]/],
    ["PATCH", "/v1/tables/main", settings({}), /40[09]/],
    ["PATCH", "/v1/tables/main", { settings: { id: "other" } }, /400/],
    ["POST", "/v1/drain", { drainig: false }, /400/],
    ["POST", "/v1/drain", { why: "two\nlines" }, /400/],
    ["POST", "/v1/announcements", { text: "" }, /400/],
    ["POST", "/v1/players", {}, /400/],
    ["POST", "/v1/backups", { directory: "relative" }, /400/],
  ];
  for (const [method, route, body, expected] of cases) {
    assert.match(await refusal(daemon, method, route, body), expected, `${method} ${route}`);
  }
  assert.equal((await daemon.admin("pause", "absent")).status, 1);
  const typo = await daemon.admin("change", "main", "seets=4");
  assert.equal(typo.status, 2);
  assert.match(typo.stderr, /seets/);
  assert.deepEqual(await lastAudit(daemon), before);
}

async function moderation(daemon) {
  await open(daemon, "rowdy");
  const troll = await Client.hello(daemon, { name: "=Trollkarl" });
  const [ann] = await startHand(daemon, "rowdy", [
    await Client.hello(daemon, { name: "Ann" }),
    troll,
  ]);
  const route = `/v1/players/${troll.me.player}`;
  const found = (await ok(daemon, "GET", "/v1/players?search=TROLL")).players;
  assert.deepEqual(
    found.map(({ player }) => player),
    [troll.me.player],
  );
  assert.match(await printed(daemon, "players", "troll", "--csv"), /,"'=Trollkarl",/);

  await ok(daemon, "POST", `${route}/mute`);
  assert.equal(await troll.refused("chat", { table: "rowdy", text: "boo" }), "forbidden");
  await ok(daemon, "POST", `${route}/unmute`);
  await troll.ok("chat", { table: "rowdy", text: "sorry" });
  await ok(daemon, "POST", "/v1/announcements", { text: "Last orders" });
  assert.equal((await ann.next("announcement")).text, "Last orders");
  assert.equal(await refusal(daemon, "POST", `${route}/link`), "409 already_seated");

  ann.callDown("rowdy", 1);
  await ok(daemon, "POST", `${route}/kick`);
  await troll.closed;
  await ann.next("seat", (m) => m.seat === 2 && m.player === null);
  const again = await Client.hello(daemon, { token: troll.me.token });
  await ok(daemon, "POST", `${route}/ban`);
  await again.closed;
  await assert.rejects(Client.hello(daemon, { token: troll.me.token }), /forbidden/);
  await ok(daemon, "POST", `${route}/unban`);

  await ok(daemon, "POST", `${route}/erase`);
  assert.equal((await Client.hello(daemon, { token: troll.me.token })).me.name, "Anonymous");
  for (const name of fs.readdirSync(daemon.data).filter((file) => !file.endsWith(".sock"))) {
    assert.ok(!fs.readFileSync(path.join(daemon.data, name)).includes("Trollkarl"), name);
  }
  assert.equal((await fairdeal("verify", "--data", daemon.data)).status, 0);
  await ok(daemon, "POST", `${route}/link`);
  await ok(daemon, "POST", `${route}/revoke`);
}

async function wallet(daemon) {
  const { player } = await ok(daemon, "POST", "/v1/players", { name: "Eve" });
  const route = `/v1/players/${player}`;
  const deposit = (i) => ({ amount: 10, currency: "eur", key: `deposit-${i}` });
  const first = await ok(daemon, "POST", `${route}/credit`, deposit(0));

  // Some of these are answered, and some are cut off before or after their commit.
  const flying = Array.from({ length: 40 }, (_, i) =>
    ok(daemon, "POST", `${route}/credit`, deposit(i)),
  );
  const settled = Promise.allSettled(flying);
  await flying[5];
  await daemon.restart("SIGKILL");
  for (const [i, { value }] of (await settled).entries()) {
    const retry = await ok(daemon, "POST", `${route}/credit`, deposit(i));
    if (value) assert.deepEqual(retry, { ...value, repeated: true });
  }
  assert.deepEqual(await ok(daemon, "POST", `${route}/credit`, deposit(0)), {
    ...first,
    repeated: true,
  });

  const guest = (await Client.hello(daemon, { name: "Guest" })).me.player;
  for (const [target, change, expected] of [
    [`${route}/credit`, { amount: 11 }, "409 key_conflict"],
    [`${route}/debit`, {}, "409 key_conflict"],
    [`${route}/debit`, { key: "k", amount: 401 }, "409 insufficient_funds"],
    [`${route}/credit`, { key: "k", amount: 2 ** 53 - 1 }, "409 bad_amount"],
    [`${route}/credit`, { key: "k", amount: -5 }, "400 bad_request"],
    [`${route}/credit`, { key: "k", amount: 1.5 }, "400 bad_request"],
    [`${route}/credit`, { key: "k", currency: "EUR" }, "400 bad_request"],
    [`${route}/credit`, { key: undefined }, "400 bad_request"],
    [`/v1/players/${guest}/credit`, { key: "k" }, "403 forbidden"],
  ]) {
    assert.equal(await refusal(daemon, "POST", target, { ...deposit(0), ...change }), expected);
  }
  await ok(daemon, "POST", `${route}/debit`, { amount: 150, currency: "eur", key: '=1+"1"' });
  assert.equal((await ok(daemon, "GET", route)).balances.eur, 250);
  assert.equal((await ok(daemon, "GET", `${route}/statement?limit=30`)).entries.length, 30);
  const lines = (await printed(daemon, "statement", player, "--csv")).split("\r\n");
  assert.equal(lines[0], "id,time,kind,currency,amount,balance,table,key");
  assert.match(lines[1], /^\d+,[\d\-T:.]+Z,"debit","eur",-150,250,,"'=1\+""1"""$/);
  assert.equal(lines.filter((line) => line.includes('"credit"')).length, 40);
}

async function rake(daemon) {
  await open(daemon, "raked", { currency: "eur", scale: 2, rake_basis_points: 2500, rake_cap: 9 });
  const players = [];
  for (const name of ["Fay", "Gil"]) {
    const member = await admin(daemon, "add", name);
    await admin(daemon, "credit", member.player, "0100", "eur", "--key", name);
    players.push(await Client.hello(daemon, { token: tokenOf(member) }));
  }
  await startHand(daemon, "raked", players);
  await admin(daemon, "close", "raked");
  for (const [i, player] of players.entries()) player.callDown("raked", i + 1);
  assert.equal((await players[0].next("hand_end")).record.body.rake, 1);
  assert.deepEqual((await ok(daemon, "GET", "/v1/reports/rake")).totals, { eur: 1 });
  assert.match(await printed(daemon, "rake", "--csv"), /\r\n"[\d-]+","raked","eur",1,1\r\n$/);
  assert.deepEqual((await admin(daemon, "rake", "--to", "2020-01-01")).days, []);
}

async function disputes(daemon) {
  for (const mode of ["csprng", "sealed"]) {
    await open(daemon, mode, { mode });
    const players = await startHand(daemon, mode);
    await ok(daemon, "POST", `/v1/tables/${mode}/close`);
    const route = `/v1/tables/${mode}/hands/1/dispute`;
    assert.equal(await refusal(daemon, "POST", route, { why: "early" }), "404 no_such_hand");
    const { body } = await foldHand(players, mode);
    assert.equal(await refusal(daemon, "POST", route), "400 bad_request");

    const opened = await ok(daemon, "POST", route, { why: "Ticket 4" });
    assert.equal(opened.matches, true);
    assert.deepEqual(
      opened.players.map(({ cards }) => cards),
      players.map(({ hole }) => hole.cards),
    );
    const hash = createHash("sha256").update(`${mode}-1:${opened.deck}`).digest("hex");
    assert.equal(body.fairness.deck_hash, mode === "sealed" ? undefined : hash);
    const { what, detail, why } = await lastAudit(daemon);
    assert.deepEqual([what, detail, why], ["dispute", `${mode}-1`, "Ticket 4"]);
  }
  assert.match(await printed(daemon, "dispute", "csprng", 1, "--why", "again"), /^matches +yes$/m);
}

async function drain(daemon) {
  const players = await startHand(daemon, "main");
  const drained = admin(daemon, "drain");
  await until("the drain", async () => (await ok(daemon, "GET", "/v1/status")).draining);
  await foldHand(players, "main");
  assert.equal((await drained).open_hands, 0);
  assert.equal(players[0].all("hand_start").length, 1);
  await ok(daemon, "POST", "/v1/drain", { draining: false });
  await players[0].next("hand_start", (m) => m.nonce === 2);
}

async function metrics(daemon) {
  const text = await ok(daemon, "GET", "/metrics");
  execFileSync("promtool", ["check", "metrics"], { input: text });
  const value = (name) => Number(new RegExp(`^${name} (.+)$`, "m").exec(text)[1]);
  assert.equal(value("fairdeal_hands_total"), 4, "those since the restart");
  assert.equal(value("fairdeal_actions_total"), 11);
  assert.equal(value("fairdeal_action_seconds_count"), 11);
  assert.equal(value("fairdeal_open_hands"), 1);
  for (const name of ["wal_bytes", "connections", "commit_seconds_count"]) {
    assert.ok(value(`fairdeal_${name}`) > 0, name);
  }
  const rules = fs.readFileSync("deploy/prometheus/alerts.yml", "utf8");
  for (const name of rules.match(/\b(fairdeal|process)_\w+/g))
    assert.ok(text.includes(`\n${name}`), name);
}

async function wholeApi(daemon) {
  assert.deepEqual(await ok(daemon, "GET", "/v1/openapi.json"), document);
  const page = await ok(daemon, "GET", "/v1/tables?limit=1");
  assert.equal((await ok(daemon, "GET", `/v1/tables?after=${page.next}`)).tables[0].id, "rowdy");
  await ok(daemon, "GET", "/v1/reports/collusion");
  await ok(daemon, "POST", "/v1/backups", { directory: path.join(daemon.folder, "backup") });
  assert.equal((await ok(daemon, "GET", "/v1/audit/check")).intact, true);
  assert.deepEqual(exercised, new Set(operations.map(({ operationId }) => operationId)));

  const logged = new Set(
    (await admin(daemon, "audit", "--limit", 0)).entries.map(({ what }) => what),
  );
  for (const { method, operationId } of operations) {
    assert.equal(logged.has(operationId), method !== "get", operationId);
  }
}

async function tampering(daemon) {
  await daemon.stop();
  const file = path.join(
    daemon.data,
    fs.readdirSync(daemon.data).find((name) => name.endsWith(".db")),
  );
  const sql = (text) => execFileSync("sqlite3", [file, text], { stdio: "pipe" }).toString();
  const edit = "UPDATE audit_log SET why = 'nothing' WHERE why = 'Ticket 4'";
  assert.throws(() => sql(edit), /append-only/);
  const triggers = "FROM sqlite_schema WHERE type = 'trigger' AND tbl_name = 'audit_log'";
  sql(
    sql(`SELECT 'DROP TRIGGER ' || name || ';' ${triggers}`) +
      `${edit};` +
      sql(`SELECT sql || ';' ${triggers}`),
  );
  await daemon.start();
  const { status, stdout } = await daemon.admin("check-audit");
  assert.equal(status, 1);
  assert.match(stdout, /^intact +no$/m);
}

test("the admin", async (t) => {
  const daemon = await Daemon.start(t, { config: noLimits + table("main") });
  const step = (name, run) => t.test(name, () => run(daemon));
  await step("opens, changes, pauses and closes a table, each after the open hand", tableLife);
  await step("is refused bad input, which changes nothing", refusals);
  await step("finds, mutes, kicks, bans and erases a player", moderation);
  await step("pays each key once, also across a crash", wallet);
  await step("reports the rake", rake);
  await step("opens a finished hand's deck, on the record", disputes);
  await step("drains the room", drain);
  await step("exposes metrics that promtool accepts and the alerts use", metrics);
  await step("serves all of its OpenAPI document, and audits each change", wholeApi);
  await step("notices an edited audit log", tampering);
});
