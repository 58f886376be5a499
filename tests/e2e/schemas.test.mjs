// Real traffic against the documents that the daemon serves.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import Ajv from "ajv/dist/2020.js";
import { Client } from "./support/client.mjs";
import { Daemon, noLimits, table } from "./support/daemon.mjs";

const config = [
  noLimits,
  table("main", { seats: 2, ante: 1, straddle: true, rake_basis_points: 500, rake_cap: 5 }),
  table("sealed", { mode: "sealed", game: "plo", start_ms: 500 }),
  table("bots", { mode: "csprng", house_bots: true }),
].join("");

// Clients must ignore unknown fields, but the daemon must send none that the documents lack.
const closed = (_, value) =>
  value?.type === "object" && value.properties ? { ...value, additionalProperties: false } : value;

async function loadDocuments(daemon) {
  const ajv = new Ajv({ strict: false });
  const documents = {};
  for (const name of ["asyncapi", "openapi"]) {
    documents[name] = JSON.parse(await (await daemon.get(`/v1/${name}.json`)).text(), closed);
    ajv.addSchema(documents[name], `${name}.json`);
  }
  const check = (name, keys, value) => {
    const pointer = keys.map((key) => encodeURIComponent(key.replaceAll("/", "~1"))).join("/");
    const valid = ajv.validate({ $ref: `${name}.json#/${pointer}` }, value);
    assert.ok(valid, `${JSON.stringify(value)}\n${ajv.errorsText()}`);
  };
  return { ...documents, check };
}

async function playSealed(players) {
  const at = { table: "sealed" };
  await players[0].ok("watch", at);
  const commitment = (await players[0].next("snapshot", (m) => m.table === "sealed")).fairness
    .accepting;
  const seed = "s".repeat(32);
  const seed_hash = createHash("sha256").update(seed).digest("hex");
  for (const [index, player] of players.entries()) {
    await player.ok("sit", { ...at, seat: index + 1, buy_in: 100, commitment, seed_hash });
    player.callDown("sealed", index + 1);
  }
  await players[0].next("seeds_locked");
  for (const player of players) await player.request("seed", { ...at, commitment, seed });
  await players[0].next("hand_end", (m) => m.table === "sealed");
  for (const player of players) await player.ok("leave", at);
}

async function playMain([one, two, three]) {
  const at = { table: "main" };
  await one.ok("sit", { ...at, seat: 1, buy_in: 100 });
  await two.ok("sit", { ...at, seat: 2, buy_in: 100, wait_for_big_blind: true });
  await three.ok("join_waiting_list", at);
  await three.ok("leave_waiting_list", at);
  await one.ok("prefer", { ...at, auto_top_up: 100, straddle: true });
  await one.ok("top_up", { ...at, to: 200 });
  await one.ok("chat", { ...at, text: "Good luck" });
  for (const op of ["show", "rotate", "sit_in", "sit_out"]) await one.ok(op, at);
  one.callDown("main", 1);
  two.callDown("main", 2);
  const { seq, hash, signature } = (await one.next("rotation")).record;
  await one.ok("receipt", { ...at, seq, hash, signature });
  await one.ok("watch", at);
  await one.ok("unwatch", at);
}

async function host(player) {
  const at = { table: (await player.ok("create_table", { name: "Ours", mode: "sealed" })).table };
  await player.ok("pause", { ...at, paused: true });
  await player.ok("sit", { ...at, buy_in: 100 });
  const { seat } = await player.ok("add_bot", at);
  await player.ok("remove", { ...at, seat });
  await player.ok("standings", at);
  await player.ok("close_table", at);
  await player.next("close");
}

test("every request, message and page fits its schema", async (t) => {
  const daemon = await Daemon.start(t, { config });
  const { asyncapi, openapi, check } = await loadDocuments(daemon);
  const players = [
    await Client.hello(daemon, { name: "One" }),
    await Client.hello(daemon, { name: "Two", bot: true }),
    await Client.hello(daemon, { name: "Three" }),
  ];
  await playMain(players);
  await playSealed(players);
  await host(players[0]);
  await players[0].ok("ping");
  await players[0].ok("tables", { limit: 3 });
  await players[0].refused("refill");
  assert.equal((await daemon.admin("announce", "Hello")).status, 0);
  await players[0].next("announcement");

  const { messages } = asyncapi.channels.socket;
  const payload = (key) => ["channels", "socket", "messages", key, "payload"];
  const unseen = new Set(Object.values(messages).map((message) => `op ${message.name}`));
  for (const { properties } of Object.values(asyncapi.components.schemas)) {
    if (properties?.type) unseen.add(properties.type.const);
  }
  for (const player of players) {
    for (const request of player.requests) {
      const key = Object.keys(messages).find((each) => messages[each].name === request.op);
      check("asyncapi", payload(key), request);
      unseen.delete(`op ${request.op}`);
    }
    for (const frame of player.frames) check("asyncapi", payload("Frame"), JSON.parse(frame));
    for (const message of player.messages) unseen.delete(message.type);
  }
  // Only restored or rolled-back data has a void.
  assert.deepEqual([...unseen], ["op frame", "void"]);

  for (const [route, { get }] of Object.entries(openapi.paths)) {
    const url = `${route.replace("{id}", "main").replace("{nonce}", "1")}?format=phh`;
    const response = await daemon.get(url, players[0].me.token);
    assert.equal(response.status, 200, route);
    const [type] = Object.keys(get.responses[200].content);
    assert.equal(response.headers.get("content-type").split(";")[0], type);
    const text = await response.text();
    const keys = ["paths", route, "get", "responses", "200", "content", type, "schema"];
    const parts = type.endsWith("ndjson") ? text.trimEnd().split("\n") : [text];
    for (const part of parts)
      check("openapi", keys, type.endsWith("json") ? JSON.parse(part) : part);
  }
  const error = ["components", "responses", "Error", "content", "application/json", "schema"];
  check("openapi", error, await (await daemon.get("/v1/tables/none/history")).json());
});
