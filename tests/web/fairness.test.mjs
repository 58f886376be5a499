// The page proves honest hands by itself, and catches a server that lies.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { fairdeal, scratch } from "../e2e/support/daemon.mjs";
import { onLan, Visitor } from "./support/browser.mjs";
import { Middleman } from "./support/proxy.mjs";
import { caller, openRoom } from "./support/room.mjs";

test("two browsers play a hand, rotate and see it proved", async (t) => {
  const daemon = await openRoom(t, { main: {} });
  const ann = await Visitor.open(t, `${onLan(daemon.url)}/#/table/main`);
  assert.equal(await ann.page.evaluate(() => crypto.subtle), undefined);
  await ann.button("Sit in seat 1").click();
  await ann.page.getByText("More options").click();
  await ann.page.getByRole("dialog").getByLabel("My own seed").fill("anns-own_seed");
  await ann.button("Sit down").click();
  const bob = await Visitor.seated(t, daemon, "main", { name: "Bob", seat: 2 });
  const annsCards = await ann.cards(".mine");
  assert.equal(await bob.page.locator('[data-seat="1"] [data-card]').count(), 0);
  await Promise.all([ann.call(4), bob.call(4)]);
  await ann.mark(1, "awaiting");

  await ann.mark(2, "live");
  await ann.button("Rotate and reveal").click();
  await bob.sees("Revealing when this hand ends…");
  await Promise.all([ann.call(4), bob.call(4)]);
  for (const visitor of [ann, bob]) {
    assert.deepEqual([await visitor.mark(1, "proved"), await visitor.mark(2, "proved")], ["", ""]);
  }
  const [open, first] = await daemon.history("main");
  assert.equal(first.body.fairness.player_seeds[0].seed, "anns-own_seed");
  assert.match(await ann.fact("My seed for it"), /^[0-9a-f]{32}$/);
  assert.equal(await ann.fact("Current hash"), open.body.next_seed_hash);
  assert.equal(await ann.fact("Pinned server key"), open.body.server_key);

  const receipts = path.join(scratch(), "receipts.jsonl");
  assert.match(await ann.download("Download signed rows", receipts), /"kind":"rotation"/);
  const audit = await fairdeal(
    "verify",
    `${daemon.url}/v1/tables/main/history`,
    "--receipt",
    receipts,
  );
  assert.equal(audit.status, 0, audit.stdout + audit.stderr);

  const [tab] = await Promise.all([
    ann.page.waitForEvent("popup"),
    ann.field("Verify hand 1").click(),
  ]);
  const verifier = new Visitor(tab);
  await verifier.sees("The rebuilt deck matches the published deck hash.");
  assert.deepEqual(await verifier.cards("[aria-label='Seat 1']"), annsCards);
});

const anotherCard = (cards) => ["2c", "3c", "4c", "5c", "6c"].find((card) => !cards.includes(card));

function changeHoleCard(message) {
  if (message.type !== "hole_cards") return;
  message.cards[0] = anotherCard(message.cards);
}

// The server never gets the seed, and the browser is told that it did.
function dropSeed(request) {
  if (request.op === "seed") request.op = "ping";
  for (const field of ["commitment", "seed", "seed_hash"]) delete request[field];
}

function changeRecord({ type, record }) {
  if (type === "hand_end") record.body.time += 1;
}

const lies = [
  [
    "changes a card",
    "per-hand",
    { toBrowser: changeHoleCard },
    /committed deck|dealt twice|changed during/,
  ],
  [
    "changes a card",
    "sealed",
    { toBrowser: changeHoleCard },
    /the committed deck has another card/,
  ],
  ["drops my seed", "table-seed", { toServer: dropSeed }, /Your seed was left out/],
  ["drops my seed", "sealed", { toServer: dropSeed }, /Your seed's hash is not in the lock/],
  ["alters a row", "csprng", { toBrowser: changeRecord }, /does not match its hash/],
];

test("the mark turns red", async (t) => {
  const daemon = await openRoom(
    t,
    Object.fromEntries(lies.map(([, mode], i) => [`t${i}`, { mode }])),
  );
  for (const [i, [lie, mode, hooks, reason]] of lies.entries()) {
    await t.test(`when a ${mode} server ${lie}`, async (t) => {
      const proxy = Object.assign(await Middleman.start(t, daemon), hooks);
      const ann = await Visitor.seated(t, proxy, `t${i}`);
      await caller(daemon, `t${i}`);
      await ann.call(4);
      assert.match(await ann.mark(1, "failed"), reason);
      await ann.sees("A fairness check failed.", ".alarm");
      await ann.sees("Failed", ".table-mark");
    });
  }
});

test("a seed that gets no answer counts as dropped", async (t) => {
  const daemon = await openRoom(t, { main: { mode: "per-hand" } });
  const proxy = await Middleman.start(t, daemon);
  proxy.toServer = ({ op }) => op !== "seed";
  const ann = await Visitor.seated(t, proxy, "main");
  await caller(daemon, "main");
  await ann.call(8);
  assert.equal(await ann.mark(1, "proved"), "");
  assert.match(await ann.mark(2, "failed"), /Your seed was left out/);
});

test("a changed key is not taken on trust", async (t) => {
  const daemon = await openRoom(t, { main: {} });
  const proxy = await Middleman.start(t, daemon);
  const ann = await Visitor.seated(t, proxy, "main");
  const pinned = await ann.fact("Pinned server key");
  proxy.toBrowser = (message) => {
    message.server_key &&= "ab".repeat(32);
  };
  await ann.page.reload();
  await ann.sees("The server’s signing key has changed.");
  assert.equal(await ann.fact("Pinned server key"), pinned);
});
