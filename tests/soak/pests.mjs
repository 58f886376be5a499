// Clients that misbehave, each from a loopback address of its own. Each gives one visit.
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "../e2e/support/client.mjs";
import { exchange, frame, Wire } from "../e2e/support/wire.mjs";

const request = (fields) => frame(JSON.stringify(fields));
const repeated = (bytes, times) => Buffer.alloc(bytes.length * times, bytes);

// Signs in, watches, asks for history and vanishes without a goodbye.
async function passerBy(daemon, options, tables) {
  const table = tables[Math.floor(Math.random() * tables.length)];
  const client = await Client.connect(daemon, options);
  await client.request("hello", { name: "Passer-by" });
  await client.ok("watch", { table });
  const history = `GET /v1/tables/${table}/history?limit=10 HTTP/1.1\r\nConnection: close\r\n\r\n`;
  await exchange(daemon, history, options);
  await client.close();
}

// Watches every table and reads nothing, but keeps asking, so that it is never idle.
async function slowReader(daemon, options, tables) {
  const { socket, closed } = await Wire.webSocket(daemon, options);
  socket.pause();
  for (const table of tables) socket.write(request({ op: "watch", table }));
  const asking = setInterval(() => socket.write(repeated(request({ op: "tables" }), 10)), 250);
  await closed;
  clearInterval(asking);
}

async function flooder(daemon, options) {
  const wire = await Wire.webSocket(daemon, options);
  wire.socket.write(repeated(request({ op: "ping", id: 1 }), 5_000));
  await wire.closed;
}

async function oversized(daemon, options) {
  const client = await Client.connect(daemon, options);
  client.socket.send(" ".repeat(200_000));
  await client.closed;
}

const loiterer = (daemon, options) => exchange(daemon, "GET / HTTP/1.1\r\nHost: ", options);

// The visit, how many make it at once, and the milliseconds that each rests between visits.
const kinds = [
  [passerBy, 5, 100],
  [slowReader, 8, 100],
  [flooder, 2, 500],
  [oversized, 1, 200],
  [loiterer, 50, 100],
];

// Pesters the daemon until `signal` aborts. Gives the visits of each kind, as they are counted.
export function pester(daemon, tables, signal) {
  const visits = {};
  for (const [index, [visit, atOnce, rest]] of kinds.entries()) {
    visits[visit.name] = 0;
    const keepVisiting = async () => {
      for (; !signal.aborted; await sleep(rest)) {
        await visit(daemon, { localAddress: `127.0.1.${index + 1}` }, tables).catch((error) => {
          if (!signal.aborted) throw error;
        });
        ++visits[visit.name];
      }
    };
    for (let i = 0; i < atOnce; ++i) keepVisiting();
  }
  return visits;
}
