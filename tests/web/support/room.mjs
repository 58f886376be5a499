import { Client } from "../../e2e/support/client.mjs";
import { Daemon, noLimits, table } from "../../e2e/support/daemon.mjs";

// The pause leaves a loaded machine time to send its seed, and no clock runs out.
const patient = {
  seats: 2,
  start_ms: 300,
  pause_ms: 300,
  run_out_ms: 0,
  action_ms: 600_000,
  reveal_ms: 60_000,
};

// `tables` maps ids to settings.
export function openRoom(t, tables, more = "") {
  const config = Object.entries(tables).map(([id, keys]) => table(id, { ...patient, ...keys }));
  return Daemon.start(t, { config: noLimits + more + config.join("") });
}

// A player who checks and calls.
export async function caller(daemon, id, name = "Bob", seat = 2) {
  const client = await Client.hello(daemon, { name });
  await client.ok("sit", { table: id, seat, buy_in: 200 });
  client.stop = client.callDown(id, seat);
  return client;
}
