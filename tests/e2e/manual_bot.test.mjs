import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { Daemon, noLimits, table } from "./support/daemon.mjs";

test("the bot in the manual plays as printed", async (t) => {
  const [, script] = /```js\n(.*?)```/s.exec(fs.readFileSync("docs/bots.md", "utf8"));
  assert.ok(script.trimEnd().split("\n").length < 60);
  const daemon = await Daemon.start(t, { config: noLimits + table("main") });
  const file = path.join(daemon.folder, "bot.mjs");
  fs.writeFileSync(file, script);
  fs.symlinkSync(path.resolve("node_modules"), path.join(daemon.folder, "node_modules"));

  const run = () => promisify(execFile)("node", [file, daemon.socketUrl], { timeout: 60_000 });
  for (const { stdout, stderr } of await Promise.all([run(), run()])) {
    assert.equal(stdout.match(/^main-\d+: \w\w \w\w -?\d+$/gm).length, 10);
    assert.equal(stderr, "");
  }
  const [, first] = await daemon.history("main");
  assert.equal(first.body.fairness.player_seeds.length, 2);
});
