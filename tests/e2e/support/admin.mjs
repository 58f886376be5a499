// Drives the admin API, and holds every answer to its OpenAPI document.
import assert from "node:assert/strict";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { text } from "node:stream/consumers";
import Ajv from "ajv/dist/2020.js";
import { Client } from "./client.mjs";
import { until } from "./daemon.mjs";

export const document = JSON.parse(fs.readFileSync("docs/admin-openapi.json", "utf8"));
const ajv = new Ajv({ strict: false }).addSchema(document, "admin");

export const operations = Object.entries(document.paths).flatMap(([template, methods]) =>
  Object.entries(methods).map(([method, operation]) => ({ template, method, ...operation })),
);

// The ids of the operations that have succeeded.
export const exercised = new Set();

function checkAnswer(method, route, status, body) {
  const fits = (template) =>
    new RegExp(`^${template.replace(/{\w+}/g, "[^/]+")}(\\?|$)`).test(route);
  const operation = operations.find((o) => o.method === method.toLowerCase() && fits(o.template));
  let pointer = "#/components/responses/Error";
  if (status === 200) {
    exercised.add(operation.operationId);
    const template = encodeURIComponent(operation.template.replaceAll("/", "~1"));
    pointer =
      operation.responses[200].$ref ?? `#/paths/${template}/${operation.method}/responses/200`;
  }
  const type = typeof body === "string" ? "text~1plain" : "application~1json";
  assert.ok(ajv.validate(`admin${pointer}/content/${type}/schema`, body), ajv.errorsText());
}

// Gives { status, body }. A `body` that is text is sent as it is.
export async function call(daemon, method, route, body) {
  const response = await new Promise((resolve, reject) => {
    const socketPath = path.join(daemon.data, "admin.sock");
    http
      .request({ socketPath, method, path: route, agent: false }, resolve)
      .on("error", reject)
      .end(typeof body === "object" ? JSON.stringify(body) : body);
  });
  const raw = await text(response);
  const answer = response.headers["content-type"].includes("json") ? JSON.parse(raw) : raw;
  checkAnswer(method, route, response.statusCode, answer);
  return { status: response.statusCode, body: answer };
}

export async function ok(daemon, method, route, body) {
  const answer = await call(daemon, method, route, body);
  assert.equal(answer.status, 200, JSON.stringify(answer.body));
  return answer.body;
}

// Gives the status and the error's code, as "404 no_such_table".
export async function refusal(daemon, method, route, body) {
  const answer = await call(daemon, method, route, body);
  return `${answer.status} ${answer.body.code}`;
}

// Runs `fairdeal admin`, which must succeed, and gives what it printed.
export async function printed(daemon, ...args) {
  const { status, stdout, stderr } = await daemon.admin(...args);
  assert.equal(status, 0, stderr);
  return stdout;
}

export const admin = async (daemon, ...args) =>
  JSON.parse(await printed(daemon, "--json", ...args));

export const tokenOf = (player) => new URL(player.link).hash.slice("#token=".length);

// Seats the players, two new guests unless given, and waits until the first is asked to act.
export async function startHand(daemon, table, players) {
  players ??= [
    await Client.hello(daemon, { name: "Ann" }),
    await Client.hello(daemon, { name: "Bo" }),
  ];
  for (const [i, player] of players.entries()) {
    await player.ok("sit", { table, seat: i + 1, buy_in: 100 });
  }
  for (const player of players)
    player.hole = await player.next("hole_cards", (m) => m.table === table);
  return players;
}

// Ends the open hand of two players with a fold, and gives its row.
export async function foldHand(players, table) {
  await players[0].ok("ping");
  const { turn, seat } = players[0].all("turn").findLast((m) => m.table === table);
  const before = players[0].all("hand_end");
  await players[seat - 1].ok("act", { table, turn, action: "fold" });
  return (await players[0].next("hand_end", (m) => m.table === table && !before.includes(m)))
    .record;
}

// Replaces the configuration, sends SIGHUP, and gives what the daemon logs of it.
export async function reload(daemon, config) {
  const from = daemon.log.length;
  fs.writeFileSync(daemon.configFile, config);
  daemon.process.kill("SIGHUP");
  await until("the reload", () => /(reloaded|reload refused).*\n/.test(daemon.log.slice(from)));
  return daemon.log.slice(from);
}
