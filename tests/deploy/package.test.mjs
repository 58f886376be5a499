import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { binary, Daemon, scratch } from "../e2e/support/daemon.mjs";
import { onLan, Visitor } from "../web/support/browser.mjs";

const build = path.dirname(binary);
const run = (command, ...args) =>
  execFileSync(command, args, { cwd: scratch(), encoding: "utf8", stdio: "pipe" });

// Serves `example` with the installed binary, away from the checkout.
async function playAndVerify(t, installed, example) {
  const config = fs.readFileSync(example, "utf8");
  const launcher = ["sh", "-c", `cd / && exec "${installed}" "$@"`];
  const daemon = await Daemon.start(t, { config, launcher });
  const admin = (...args) => run(installed, "admin", "--data", daemon.data, ...args);
  admin("change", "main", "pause_ms=300", "start_ms=300", "action_ms=600000");
  const players = [];
  for (const [i, name] of ["Ann", "Bo"].entries()) {
    players.push(await Visitor.open(t, `${onLan(daemon.url)}/#/table/main`));
    await players[i].sit(name, i + 1);
  }
  await players[0].cards(".mine");
  await players[0].button("Rotate and reveal").click();
  await Promise.all(players.map((player) => player.call(4)));
  await players[0].mark(1, "proved");
  const report = run(installed, "verify", "--json", `${daemon.url}/v1/tables/main/history`);
  assert.equal(JSON.parse(report).proved, 1);
}

test("cmake --install gives a room that serves a browser game and verifies it", async (t) => {
  const prefix = scratch();
  run("cmake", "--install", build, "--prefix", prefix);
  assert.deepEqual(fs.readdirSync(prefix), ["bin", "share"]);
  const example = `${prefix}/share/doc/fairdeal/examples/fairdeal.toml`;
  await playAndVerify(t, `${prefix}/bin/fairdeal`, example);

  const manual = run("zcat", `${prefix}/share/man/man1/fairdeal.1.gz`);
  const commands = [...run(binary, "--help").matchAll(/^ {2}([a-z]+) {2}/gm)];
  assert.ok(commands.length > 0);
  for (const [, command] of commands) assert.ok(manual.includes(`\n.B ${command}\n`), command);
});

test("so does the .deb, whose unit is hardened", async (t) => {
  const [output, root] = [scratch(), scratch()];
  run("cpack", "--config", `${build}/CPackConfig.cmake`, "-B", output);
  const deb = fs.readdirSync(output).find((name) => name.endsWith(".deb"));
  run("dpkg", "--extract", path.join(output, deb), root);
  assert.match(run("dpkg", "--field", path.join(output, deb), "Depends"), /libsqlite3/);
  await playAndVerify(t, `${root}/usr/bin/fairdeal`, `${root}/etc/fairdeal/fairdeal.toml`);

  const unit = `${root}/usr/lib/systemd/system/fairdeal.service`;
  assert.match(run("systemd-analyze", "security", "--offline=true", unit), /service: 1\.\d OK/);
});

test("the alert rules fire on their faults, and not on a healthy room", () => {
  run(
    "promtool",
    "check",
    "config",
    "--syntax-only",
    path.resolve("deploy/prometheus/prometheus.yml"),
  );
  run("promtool", "test", "rules", path.resolve("tests/deploy/alerts.yml"));
});
