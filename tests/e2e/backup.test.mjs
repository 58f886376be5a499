import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { admin, foldHand, startHand } from "./support/admin.mjs";
import { Client } from "./support/client.mjs";
import { Daemon, fairdeal, scratch, table } from "./support/daemon.mjs";

const keyOf = (data) =>
  path.join(
    data,
    fs.readdirSync(data).find((name) => name.includes("key")),
  );

test("a backup of a live room restores with its open hand refunded, under new ids", async (t) => {
  const config = table("main");
  const daemon = await Daemon.start(t, { config });
  const players = await startHand(daemon, "main");
  const { body: finished } = await foldHand(players, "main");
  const backup = path.join(scratch(), "backup");
  assert.ok((await admin(daemon, "backup", backup)).bytes > 0);
  assert.match((await daemon.admin("backup", backup)).stderr, /new or empty/);
  await foldHand(players, "main");

  assert.equal((await fairdeal("verify", "--data", backup)).status, 0);
  const key = keyOf(daemon.data);
  const flags = ["--data", backup, "--listen", "127.0.0.1:0"];
  assert.match((await fairdeal("serve", ...flags)).stderr, /backup/);
  assert.equal((await daemon.admin("restore", backup, "--key-file", key)).status, 2);

  const folder = scratch();
  const data = path.join(folder, "data");
  const restore = (keyFile) =>
    fairdeal("admin", "--data", data, "restore", backup, "--key-file", keyFile);
  const wrongKey = path.join(folder, "wrong");
  fs.copyFileSync(key, wrongKey);
  fs.writeFileSync(wrongKey, fs.readFileSync(key, "utf8").replace(/[0-9a-f]/g, "7"));
  assert.match((await restore(wrongKey)).stderr, /key/);
  assert.deepEqual(fs.readdirSync(data), []);
  assert.match((await restore(key)).stdout, /^closed_tables +main$/m);

  const restored = await Daemon.start(t, { folder, config });
  const rows = (await restored.history("main")).map(({ body }) => body);
  assert.deepEqual(
    rows.map(({ kind }) => kind),
    ["open", "hand", "void", "rotation", "close"],
  );
  const back = [];
  for (const [i, { me }] of players.entries()) {
    back.push(await Client.hello(restored, { token: me.token }));
    assert.deepEqual(back[i].me.tables, []);
    assert.equal(back[i].me.balances.play, 9_900 + finished.players[i].final_stack);
  }

  const [{ id }, ...others] = (await admin(restored, "tables")).tables;
  assert.deepEqual([id === "main", others], [false, []]);
  await foldHand(await startHand(restored, id, back), id);
  const [{ body: opened }] = await restored.history(id);
  assert.ok(![rows[0].seed_hash, rows[0].next_seed_hash].includes(opened.seed_hash));
  assert.equal((await fairdeal("verify", "--data", data)).status, 0);
  assert.equal((await admin(restored, "audit")).entries[0].what, "restore");

  await restored.stop();
  const cold = path.join(scratch(), "cold");
  await admin(restored, "backup", cold);
  assert.equal((await fairdeal("verify", "--data", cold)).status, 0);
});
