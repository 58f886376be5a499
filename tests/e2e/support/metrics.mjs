import { ok } from "./admin.mjs";

// The daemon's metrics, by name with labels.
export async function metrics(daemon) {
  const lines = (await ok(daemon, "GET", "/metrics")).matchAll(/^(fairdeal_\S+) (\S+)$/gm);
  return Object.fromEntries([...lines].map(([, name, value]) => [name, Number(value)]));
}

export async function networkRefusals(daemon, reason) {
  return (await metrics(daemon))[`fairdeal_network_refusals_total{reason="${reason}"}`];
}
