// The client's own arithmetic, without a browser.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { bytesToHex, bytesToNumberLE, numberToBytesLE } from "@noble/curves/abstract/utils";
import { ED25519_TORSION_SUBGROUP, ed25519 } from "@noble/curves/ed25519";
import { load, vectors, withVectors } from "./support/sources.mjs";

const web = await load(
  "fairness/hash",
  "fairness/history",
  "fairness/sealed",
  "fairness/shuffle",
  "poker/betting",
  "poker/format",
  "poker/hand",
  "poker/hand_name",
);

// `fairdeal verify` refuses these, so a row that carried one would be no proof of a fork.
test("a signature with a part of small order is refused", () => {
  const { ExtendedPoint: Point, CURVE } = ed25519;
  const torsion = Point.fromHex(ED25519_TORSION_SUBGROUP[1]);
  const passes = (inKey, inNonce, nonce = 11n) => {
    const key = Point.BASE.multiply(7n).add(inKey).toRawBytes();
    const point = Point.BASE.multiplyUnsafe(nonce).add(inNonce).toRawBytes();
    const hash = createHash("sha512").update(point).update(key).update("text").digest();
    const scalar = numberToBytesLE((nonce + bytesToNumberLE(hash) * 7n) % CURVE.n, 32);
    return web.isSigned("text", bytesToHex(point) + bytesToHex(scalar), bytesToHex(key));
  };
  assert.ok(passes(Point.ZERO, Point.ZERO));
  assert.ok(!passes(Point.ZERO, torsion));
  assert.ok(!passes(torsion, Point.ZERO));
  assert.ok(!passes(Point.ZERO, Point.ZERO, 0n));
});

test("draws round as doubles do", withVectors, () => {
  for (const { hex13, n, below } of vectors("float-edges.jsonl")) {
    assert.equal(web.floatBelow(hex13, n), below);
  }
});

test("sealed decks match the vectors", withVectors, () => {
  for (const vector of vectors("sealed.jsonl")) {
    const { deck_seeds, commitment, player_seeds, played, position } = vector;
    assert.deepEqual(deck_seeds.map(web.leavesOf).map(web.rootOf), vector.roots);
    const joined = web.joinSeeds(player_seeds.map((seed) => ({ seed })));
    assert.deepEqual(web.cut(commitment, joined), { played, position });
    const order = web.sealedOrder(deck_seeds[played]);
    assert.deepEqual(
      position.map((index) => order[index]),
      vector.deck,
    );
  }
});

test("the vectors' chain is accepted", withVectors, () => {
  const { rows, canonical_bodies } = vectors("chain.json");
  assert.deepEqual(
    rows.map(({ body }) => web.canonical(body)),
    canonical_bodies,
  );
  const audit = new web.HistoryAudit();
  for (const row of rows) audit.read(JSON.stringify(row));
  assert.deepEqual([audit.rows, audit.failure], [2, undefined]);
});

test("hands have their names", () => {
  for (const [hole, board, name] of [
    ["As Kd", "", "Ace high"],
    ["6s 6d", "", "Pair of sixes"],
    ["3s 3d", "6c Qc Ad 6s Ac", "Two pair, aces and sixes"],
    ["As 2d", "3c 4h 5s Kd Kh", "Straight, five high"],
    ["As 2d", "3c 4h 5s 6d", "Straight, six high"],
    ["Qs Kd", "Ac 2h 3s", "Ace high"],
    ["9s 9d", "9c Kh Ks Kd 2c", "Full house, kings over nines"],
    ["Ah 5h", "6h 7h 8h 9c", "Flush, ace high"],
    ["Ah Kh", "Qh Jh Th", "Royal flush"],
    ["Ah Kd Qs 2c", "3h 7h 9h Jh 4d", "Ace high"],
    ["As Ah Ad Ac", "Ks 7h 2d", "Pair of aces"],
  ]) {
    assert.equal(web.bestHand(hole.split(" "), board.split(" ").filter(Boolean)).name, name);
  }
});

test("amounts are shown and read exactly, or refused", () => {
  assert.equal(web.chips(Number.MAX_SAFE_INTEGER, 2), "90,071,992,547,409.91");
  assert.equal(web.chips(-5, 2), "−0.05");
  for (const [text, amount] of [
    ["1,234.5", 123450],
    [" 0.07 ", 7],
    ["19.99", 1999],
    ["3", 300],
  ]) {
    assert.equal(web.parseChips(text, 2), amount);
  }
  for (const text of ["", "1,50", "1.234", "-1", "1e3", "0x10", "90071992547409.92"]) {
    assert.equal(web.parseChips(text, 2), undefined, text);
  }
});

const posts = [
  { seat: 2, kind: "small_blind", amount: 1 },
  { seat: 3, kind: "big_blind", amount: 2 },
];
const deal = (...stacks) =>
  web.startHand({
    nonce: 1,
    button: 1,
    posts,
    players: stacks.map((stack, i) => ({ seat: i + 1, stack })),
  });
const act = (seat, action, to) => ({ type: "action", seat, action, to });
const flop = { type: "board", street: "flop", cards: ["2c", "7d", "9h"] };

test("each all-in closes a pot, and an uncalled bet goes back", () => {
  const events = [act(1, "raise", 100), act(2, "call", 10), act(3, "call", 6), flop];
  const hand = events.reduce(web.reduceHand, deal(100, 10, 6));
  assert.deepEqual(web.pots(hand), [18, 8]);
  assert.deepEqual(
    hand.players.map(({ stack }) => stack),
    [90, 0, 0],
  );
});

test("a pot raise counts the call", () => {
  assert.equal(web.potRaise(deal(100, 100, 100), { pot: 3, call: 2 }, 1), 7);
});

test("a call made in advance lapses when the price or the street changes", () => {
  const hand = deal(100, 100, 100);
  const [call, fold] = ["check_or_call", "check_or_fold"].map((choice) =>
    web.inAdvance(choice, hand),
  );
  const holding = (event) =>
    [call, fold].map((made) => web.stillHolds(made, web.reduceHand(hand, event)));
  assert.deepEqual(holding(act(1, "call", 2)), [true, true]);
  assert.deepEqual(holding(act(1, "raise", 50)), [false, true]);
  assert.deepEqual(holding(flop), [false, false]);
});
