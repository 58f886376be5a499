// Each limit of docs/limits.md that the network layer keeps, from just inside it and just past it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import test from "node:test";
import { foldHand, startHand } from "./support/admin.mjs";
import { Client } from "./support/client.mjs";
import { Daemon, noLimits, table, until } from "./support/daemon.mjs";
import { metrics, networkRefusals } from "./support/metrics.mjs";
import { exchange, frame, handshake, Wire } from "./support/wire.mjs";

const limited = (t, limits, more = "") =>
  Daemon.start(t, { config: `${more}\n[limits]\n${limits}\n${table("main")}` });

const statusOf = (response) => Number(response.split(" ")[1]);
const post = (headers, body = "") => `POST /healthz HTTP/1.1\r\nHost: a\r\n${headers}\r\n${body}`;
const health = "GET /healthz HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n";
const connections = async (daemon) => (await metrics(daemon)).fairdeal_connections;

test("with the default limits", async (t) => {
  const daemon = await limited(t, "");

  await t.test("a frame of 16,384 bytes is read, and a longer one closes with 1009", async () => {
    const client = await Client.connect(daemon);
    client.socket.send('{"op":"ping","id":77}'.padEnd(16_384));
    assert.equal((await client.next("ok")).id, 77);
    client.socket.send(" ".repeat(16_385));
    assert.equal(await client.closed, 1009);
  });

  await t.test("deep JSON and binary frames are refused, and the connection goes on", async () => {
    const client = await Client.connect(daemon);
    client.socket.send("[".repeat(8000) + "]".repeat(8000));
    client.socket.send(Buffer.from('{"op":"ping"}'), { binary: true });
    await client.ok("ping");
    assert.deepEqual(
      client.all("error").map((error) => error.code),
      ["bad_request", "bad_request"],
    );
    client.socket.send(Buffer.from([0xff]), { binary: false });
    assert.equal(await client.closed, 1007);
  });

  await t.test("a request in pieces stays apart from other connections' requests", async () => {
    const [wire, other] = [await Wire.open(daemon), await Client.connect(daemon)];
    const pieces = [frame('{"op":"pi', 0x01), frame("", 0x89), frame('ng","id":5}', 0x80)];
    const bytes = Buffer.concat(pieces);
    wire.socket.write(Buffer.concat([Buffer.from(handshake), bytes.subarray(0, 1)]));
    for (const byte of bytes.subarray(1)) {
      await other.ok("ping");
      wire.socket.write(Buffer.from([byte]));
    }
    await wire.expect('"type":"ok","id":5');
    assert.deepEqual(other.all("error"), []);
  });

  await t.test("HTTP that is too large, chunked or malformed is refused and closed", async () => {
    const cases = [
      [431, post(`Padding: ${"a".repeat(40_000)}\r\n`)],
      [431, `GET /${"a".repeat(40_000)}`],
      [413, post("Content-Length: 65537\r\n")],
      [413, post("Content-Length: 3000000\r\n", "a".repeat(3_000_000))],
      [411, post("Transfer-Encoding: chunked\r\n", "1\r\na\r\n0\r\n\r\n")],
      [411, post("Transfer-Encoding: gzip\r\nContent-Length: 1\r\n", "a")],
      [400, post("Content-Length: 1\r\nContent-Length: 2\r\n", "ab")],
      [400, "GET /%zz HTTP/1.1\r\n\r\n"],
      [400, "\x16\x03\x01 not HTTP\r\n\r\n"],
      [426, "GET /v1/ws HTTP/1.1\r\nHost: a\r\n\r\n"],
      [426, handshake.replace("Version: 13", "Version: 8")],
    ];
    for (const [status, request] of cases) {
      assert.equal(statusOf(await exchange(daemon, request)), status, request.slice(0, 70));
    }
  });

  await t.test("pipelined requests are answered in order, and HEAD has no body", async () => {
    const largest = post("Content-Length: 65536\r\n", "a".repeat(65_536));
    const text = await exchange(daemon, `HEAD /v1/tables HTTP/1.1\r\n\r\n${largest}${health}`);
    assert.deepEqual(text.match(/HTTP\/1.1 \d+/g), [
      "HTTP/1.1 200",
      "HTTP/1.1 405",
      "HTTP/1.1 200",
    ]);
    assert.doesNotMatch(text, /"tables"/);
  });

  await t.test("a page from elsewhere may not connect", async () => {
    for (const origin of ["http://elsewhere.example", "http://127.0.0.1:1", "null"]) {
      await assert.rejects(Client.connect(daemon, { origin }), /403/, origin);
    }
    await (await Client.connect(daemon, { origin: daemon.url })).ok("ping");
  });

  await t.test("a flood of requests, pings or empty fragments is closed with 1008", async () => {
    const floods = [[frame('{"op":"ping"}')], [frame("", 0x89)], [frame("", 0), frame("", 1)]];
    for (const [piece, first = ""] of floods) {
      const wire = await Wire.webSocket(daemon);
      wire.socket.write(first);
      wire.socket.write(Buffer.alloc(piece.length * 3_000, piece));
      await wire.closed;
      assert.ok(wire.text.endsWith("\x03\xf0too many requests"));
    }
  });

  await t.test("stopping says goodbye with 1001", async () => {
    const client = await Client.hello(daemon, { name: "Ann" });
    assert.equal(await daemon.stop(), 0);
    assert.equal(await client.closed, 1001);
  });
});

test("requests past the rate are refused in order, until the client slows down", async (t) => {
  const daemon = await limited(t, "requests_per_second = 5");
  const client = await Client.connect(daemon);
  for (let id = 101; id <= 140; ++id) client.send({ op: "ping", id });
  const replies = await until("the replies", () => client.messages[39] && [...client.messages]);
  assert.ok(replies.every((reply, i) => reply.id === 101 + i));
  assert.ok(replies.slice(0, 5).every((reply) => reply.type === "ok"));
  assert.ok(replies.filter((reply) => reply.code === "rate_limited").length >= 20);
  await until("the allowance", async () => (await client.request("ping")).type === "ok");

  const text = await exchange(daemon, "GET /healthz HTTP/1.1\r\n\r\n".repeat(2_000) + health);
  assert.ok(text.match(/ 200 OK/g).length >= 200);
  assert.match(text, / 429 .*Retry-After: 1/s);
  assert.equal(statusOf(await exchange(daemon, health, { localAddress: "127.0.0.2" })), 200);
});

test("connections are limited for each address and in all", async (t) => {
  const daemon = await limited(t, "connections = 3\nconnections_per_address = 2");
  const from = (host, headers) => Client.connect(daemon, { localAddress: host, headers });
  const first = await from("127.0.0.2");
  await from("127.0.0.2");
  await assert.rejects(from("127.0.0.2"), /429/);
  await assert.rejects(from("127.0.0.2", { "X-Forwarded-For": "192.0.2.1" }), /429/);
  await from("127.0.0.3");
  await assert.rejects(from("127.0.0.4"), /503/);
  await first.close();
  await until("the place to be free", async () => (await connections(daemon)) === 2);
  await (await from("127.0.0.2")).ok("ping");
});

test("with no limit for an address, any number of its WebSockets open at once", async (t) => {
  const daemon = await limited(t, "connections_per_address = 0");
  const wires = await Promise.all(Array.from({ length: 400 }, () => Wire.webSocket(daemon)));
  assert.equal(await connections(daemon), wires.length);
});

test("every spectator of a crowd gets every event, in order", async (t) => {
  const daemon = await Daemon.start(t, { config: noLimits + table("main") });
  const crowd = await Promise.all(Array.from({ length: 300 }, () => Client.connect(daemon)));
  await Promise.all(crowd.map((spectator) => spectator.ok("watch", { table: "main" })));
  const players = await startHand(daemon, "main");
  for (const [i, player] of players.entries()) player.callDown("main", i + 1);
  await Promise.all(crowd.map((spectator) => spectator.next("hand_end")));
  const story = (client) => {
    const at = (type) => client.messages.findIndex((message) => message.type === type);
    return client.messages.slice(at("hand_start"), at("hand_end"));
  };
  const told = story(players[0]).filter((message) => message.type !== "hole_cards");
  for (const spectator of crowd) assert.deepEqual(story(spectator), told);
});

test("behind a trusted proxy, limits go by the client that it names", async (t) => {
  const server = '[server]\ntrusted_proxies = ["127.0.0.1"]\norigins = ["https://site.example"]';
  const daemon = await limited(t, "connections_per_address = 2\nguests_per_minute = 1", server);
  const via = (hops) => Client.connect(daemon, { headers: { "X-Forwarded-For": hops } });
  await (await via("2001:db8::1")).ok("hello", { name: "Ann" });
  assert.equal(await (await via("2001:db8::2")).refused("hello", { name: "Bo" }), "rate_limited");
  await assert.rejects(via("192.0.2.9, 2001:db8::3"), /429/);
  await assert.rejects(via(["192.0.2.9", "2001:db8::3"]), /429/);
  await (await via("192.0.2.1")).ok("hello", { name: "Cy" });

  await (await Client.connect(daemon, { origin: "https://site.example" })).ok("ping");
  const allowed = async (origin, method) => {
    const response = await fetch(`${daemon.url}/v1/tables`, { method, headers: { origin } });
    return response.headers.get("access-control-allow-origin");
  };
  assert.equal(await allowed("https://site.example", "GET"), "https://site.example");
  assert.equal(await allowed("https://site.example", "OPTIONS"), "https://site.example");
  assert.equal(await allowed("https://site.example.net", "GET"), null);
});

test("the slow and the silent are closed, and one who answers pings stays", async (t) => {
  const daemon = await limited(t, "handshake_ms = 1000\nidle_ms = 1500");
  const alive = await Client.connect(daemon);
  await alive.ok("ping");
  let pings = 0;
  alive.socket.on("ping", () => ++pings);

  const dribbler = await Wire.open(daemon);
  dribbler.socket.write("GET / HTTP/1.1\r\nSlow: ");
  const dribbling = setInterval(() => dribbler.socket.write("a"), 50);
  t.after(() => clearInterval(dribbling));
  const deaf = await Wire.webSocket(daemon);
  deaf.socket.write(frame('{"op":"ping"}'));
  const neverAsks = await Client.connect(daemon);
  const keptAlive = exchange(daemon, "GET /healthz HTTP/1.1\r\n\r\n");

  assert.equal(await exchange(daemon, ""), "");
  assert.equal(statusOf(await keptAlive), 200);
  assert.equal(await neverAsks.closed, 1008);
  await Promise.all([dribbler.closed, deaf.closed]);
  assert.equal(await networkRefusals(daemon, "timeout"), 4);
  await until("three pings", () => pings >= 3);
  await alive.ok("ping");
});

test("a client that stops reading is dropped, and its table plays on", async (t) => {
  const lobby = Array.from({ length: 200 }, (_, i) => table(`t${i}`)).join("");
  const config = `${noLimits}outgoing_bytes = 10000\nslow_reader_ms = 0\n${table("main")}${lobby}`;
  const daemon = await Daemon.start(t, { config });
  const players = await startHand(daemon, "main");
  const stuck = await Client.connect(daemon);
  await stuck.ok("watch", { table: "main" });
  stuck.socket.pause();
  await foldHand(players, "main");
  await until("the drop", () => {
    stuck.send({ op: "tables", id: 1 });
    return networkRefusals(daemon, "slow_reader");
  });
  await foldHand(players, "main");
  stuck.socket.resume();
  assert.equal(await stuck.closed, 1006);
});

const largeLobby = Array.from({ length: 3_000 }, (_, i) => table(`t${i}`)).join("");

test("one address cannot fill memory by leaving many answers unread", async (t) => {
  const config = `[limits]\noutgoing_bytes = 100000\nslow_reader_ms = 0\n${largeLobby}`;
  const daemon = await Daemon.start(t, { config });
  for (let i = 0; i < 10; ++i) {
    const overHttp = i % 2 === 0;
    const { socket } = await (overHttp ? Wire.open(daemon) : Wire.webSocket(daemon));
    socket
      .pause()
      .write(overHttp ? "GET /v1/tables HTTP/1.1\r\n\r\n" : frame('{"op":"tables","id":1}'));
    t.after(() => socket.destroy());
  }
  await until("the drops", async () => (await networkRefusals(daemon, "slow_reader")) >= 6);
  const neighbour = await Client.connect(daemon, { localAddress: "127.0.0.2" });
  assert.equal((await neighbour.ok("tables")).tables.length, 3_000);
});

test("a client that is behind on one large frame is given time, and then dropped", async (t) => {
  const config = `${noLimits}outgoing_bytes = 10000\nslow_reader_ms = 1500\n${largeLobby}`;
  const daemon = await Daemon.start(t, { config });
  const [prompt, stuck] = [await Client.connect(daemon), await Client.connect(daemon)];
  assert.equal((await prompt.ok("tables")).tables.length, 3_000);
  stuck.socket.pause();
  stuck.send({ op: "tables", id: 1 });
  await until("the drop", () => networkRefusals(daemon, "slow_reader"));
  await prompt.ok("ping");
  assert.equal(await connections(daemon), 1);
});

test("a flood with no rate limit is held back, and loses no reply", async (t) => {
  const daemon = await Daemon.start(t, { config: `${noLimits}outgoing_bytes = 0\n${table("a")}` });
  const client = await Client.connect(daemon);
  const count = 30_000;
  for (let id = 1; id <= count; ++id) client.send({ op: "ping", id });
  await until("every reply", () => client.messages.length === count);
  assert.ok(client.messages.every((reply, i) => reply.type === "ok" && reply.id === i + 1));
});

test("out of descriptors, it pauses accepting and then recovers", async (t) => {
  const daemon = await limited(t, "");
  const players = await startHand(daemon, "main");
  const { pid } = daemon.process;
  const allow = (files) => execFileSync("prlimit", [`--pid=${pid}`, `--nofile=${files}:`]);
  allow(fs.readdirSync(`/proc/${pid}/fd`).length + 4);
  const crowd = await Promise.all(Array.from({ length: 12 }, () => Wire.open(daemon)));
  await until("the warning", () => daemon.log.includes("cannot accept connections"));
  await foldHand(players, "main");

  const waiting = Client.hello(daemon, { name: "Cy" });
  for (const wire of crowd) wire.socket.destroy();
  assert.equal((await waiting).me.name, "Cy");
  assert.equal(daemon.log.match(/cannot accept/g).length, 1);
});

test("a low limit on open files lowers the limit on connections", async (t) => {
  const launcher = ["prlimit", "--nofile=100:200"];
  const daemon = await Daemon.start(t, { config: noLimits + table("main"), launcher });
  for (let i = 0; i < 100; ++i) await Client.connect(daemon);
  await assert.rejects(Client.connect(daemon), /503/);
  assert.equal(await connections(daemon), 100);
});
