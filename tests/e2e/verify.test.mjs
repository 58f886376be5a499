import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import crypto from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import https from "node:https";
import path from "node:path";
import { test } from "node:test";
import { Client } from "./support/client.mjs";
import { Daemon, fairdeal, noLimits, scratch, table, until } from "./support/daemon.mjs";

const folder = scratch();
const asLines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");
const sha256 = (text) => crypto.createHash("sha256").update(text).digest("hex");

function saved(content) {
  const file = path.join(folder, crypto.randomUUID());
  fs.writeFileSync(file, Array.isArray(content) ? asLines(content) : content);
  return file;
}

async function verify(...args) {
  const { status, stdout, stderr } = await fairdeal("verify", "--json", ...args);
  return { status, stderr, ...(stdout && JSON.parse(stdout)) };
}

// Signs the bodies as a new chain under a new key. They keep their keys in canonical order.
function signedAgain(rows, change) {
  const { publicKey, privateKey } = crypto.generateKeyPairSync("ed25519");
  const bodies = structuredClone(rows.map((row) => row.body));
  bodies[0].server_key = publicKey.export({ type: "spki", format: "der" }).toString("hex", 12);
  change(bodies);
  let hash = "GENESIS";
  return bodies.map((body, index) => {
    const row = { seq: index + 1, prev_hash: hash, body_hash: sha256(JSON.stringify(body)), body };
    hash = sha256(`${hash}:${row.body_hash}`);
    const text = Buffer.from(`fairdeal:v1:${body.table}:${row.seq}:${hash}`);
    return { ...row, hash, signature: crypto.sign(null, text, privateKey).toString("hex") };
  });
}

// A loopback server that answers with `page(after)`. Gives the URL of its table.
async function serve(t, page, tls) {
  const answer = (request, response) => {
    response.end(page(Number(/after=(\d+)/.exec(request.url)[1])));
  };
  const server = tls ? https.createServer(tls, answer) : http.createServer(answer);
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  return `${tls ? "https" : "http"}://127.0.0.1:${server.address().port}/v1/tables/main`;
}

async function playSomeHands(daemon) {
  const players = [];
  for (const name of ["Ann", "Bo"]) {
    const client = await Client.hello(daemon, { name });
    const { seat } = await client.ok("sit", { table: "main", buy_in: 200 });
    client.callDown("main", seat);
    players.push(client);
  }
  await until("some hands", () => players[0].all("hand_end").length >= 5);
  return players;
}

test("verify", async (t) => {
  const raked = { rotate_after_hands: 3, rake_basis_points: 2500, rake_cap: 1 };
  const daemon = await Daemon.start(t, { config: noLimits + table("main", raked) });
  const url = `${daemon.url}/v1/tables/main`;
  const players = await playSomeHands(daemon);
  const key = players[0].me.server_key;

  await t.test("passes a table and its data while they are in play", async () => {
    for (const source of [[url], ["--data", daemon.data]]) {
      const report = await verify(...source, "--key", key.toUpperCase());
      assert.equal(report.status, 0, JSON.stringify(report));
      assert.ok(report.proved >= 3 && report.key_pinned);
    }
  });

  for (const player of players) await player.request("leave", { table: "main" });
  await until("the seats to empty", async () => {
    return (await (await daemon.get("/v1/tables")).json()).tables[0].seated === 0;
  });
  const rows = await daemon.history("main");
  const hands = rows.filter((row) => row.body.kind === "hand").length;

  await t.test("gives one report for every spelling of a source", async () => {
    const report = await verify(url);
    assert.deepEqual([report.status, report.proved, report.rows], [0, hands, rows.length]);
    const indented = rows.map((row) => JSON.stringify(row, null, 2)).join("\n");
    const windows = `\ufeff${asLines(rows).replaceAll("\n", "\r\n\r\n")}`;
    const sources = [`${url}/history?after=2&limit=1`, `${daemon.url}/#/table/main`];
    for (const source of [...sources, saved(rows), saved(indented), saved(windows)]) {
      assert.deepEqual(await verify(source), report, source);
    }
    assert.match((await fairdeal("verify", url)).stdout, new RegExp(`^OK.* ${hands} proved`, "s"));
  });

  await t.test("reads short pages over https, from a server that it trusts", async (t) => {
    const [keyFile, cert] = [saved(""), saved("")];
    const request =
      "req -x509 -newkey ed25519 -nodes -subj /CN=x -addext subjectAltName=IP:127.0.0.1";
    execFileSync("openssl", [...request.split(" "), "-keyout", keyFile, "-out", cert], {
      stdio: "ignore",
    });
    const tls = { key: fs.readFileSync(keyFile), cert: fs.readFileSync(cert) };
    const secure = await serve(t, (after) => asLines(rows.slice(after, after + 2)), tls);
    assert.equal((await verify(secure, "--ca-file", cert)).proved, hands);
    assert.equal((await verify(secure)).status, 2);
  });

  await t.test("stops at a server whose pages do not move on", async (t) => {
    const report = await verify(await serve(t, () => asLines(rows.slice(0, 2))));
    assert.deepEqual([report.status, report.faults[0].check], [1, "link"]);
  });

  await t.test("names the row and the check in a history that was signed again", async () => {
    const changes = {
      play: ([, hand]) => hand.players[0].final_stack++,
      deck: ([, hand]) => hand.board.reverse(),
      order: ([, hand]) => Object.assign(hand, { nonce: 2, hand_id: "main-2" }),
    };
    for (const [check, change] of Object.entries(changes)) {
      const { status, faults } = await verify(saved(signedAgain(rows, change)));
      assert.deepEqual([status, faults[0].check, faults[0].seq], [1, check, 2]);
    }
    const untouched = saved(signedAgain(rows, () => {}));
    assert.equal((await verify(untouched)).status, 0);
    assert.equal((await verify(untouched, "--key", key)).faults[0].check, "signature");
  });

  await t.test("holds a history against the rows that a player kept", async () => {
    const kept = players[0].all("hand_end").map((event) => event.record);
    const receipt = saved(kept);
    assert.equal((await verify("--receipt", receipt, url)).receipts.matched, kept.length);
    const { status, faults } = await verify(saved(rows.slice(0, 3)), "--receipt", receipt);
    assert.deepEqual([status, faults[0].check], [1, "shortened"]);
    assert.deepEqual(faults[0].proof, [kept.at(-1), rows[2]]);
  });

  await t.test("reads a private table only with its invite link", async () => {
    const settings = { game: "nlhe", seats: 2, small_blind: 1, big_blind: 2, mode: "sealed" };
    const { table: id, invite } = await players[0].ok("create_table", settings);
    const link = `${daemon.url}/#/table/${id}`;
    assert.equal((await verify(`${link}?invite=${invite}`)).tables[0].table, id);
    assert.match((await verify(link)).stderr, /404.*invite/);
  });

  await t.test("proves the ledger of a stopped daemon", async () => {
    await daemon.stop();
    const { status, ledger } = await verify("--data", daemon.data);
    assert.equal(status, 0);
    const rake = rows.reduce((sum, row) => sum + (row.body.rake ?? 0), 0);
    assert.ok(rake >= 5);
    const chips = { issued: 20_000, in_wallets: 20_000 - rake, on_tables: 0, rake };
    assert.deepEqual(ledger.currencies.play, chips);
  });

  await t.test("does not pass what it cannot read", async () => {
    const causes = [
      [[saved("")], /empty/],
      [[saved("<html>")], /not a history/],
      [[path.join(folder, "absent")], /Cannot open/],
      [[`127.0.0.1:${daemon.port}/v1/tables/main`], /http:\/\//],
      [[daemon.data], /--data/],
      [["--data", folder], /./],
      [[daemon.url], /does not name a table/],
      [[saved(rows), "--key", "abc"], /64 hex digits/],
      [[saved(rows), "--receipt", saved("")], /receipt .* is empty/],
      [[], /Say what to verify/],
    ];
    for (const [args, cause] of causes) {
      const { status, stderr } = await verify(...args);
      assert.equal(status, 2, args.join(" "));
      assert.match(stderr, cause);
    }
  });
});
