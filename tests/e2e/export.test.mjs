// Plays rough games on the real daemon, and reads the exports back as other programs would.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import hhp from "hhp";
import { Client } from "./support/client.mjs";
import { Daemon, fairdeal, noLimits, table, until } from "./support/daemon.mjs";

const stakes = { small_blind: 5, big_blind: 10, min_buy_in: 3, max_buy_in: 400, mode: "csprng" };
const tables = {
  plain: { rake_basis_points: 500, rake_cap: 15, scale: 2 },
  limit: { game: "flhe", ante: 10, big_blind_ante: true, scale: 2 },
  omaha: { game: "plo", ante: 4, straddle: true, scale: 2 },
};
// Together more than a page of 500.
const handsPerTable = 200;
const cents = (amount) => Math.round(amount * 100);
const sum = (amounts) => amounts.reduce((a, b) => a + b, 0);

// Bets wildly from a small stack, which it tops up. The first player's stack is the deepest.
async function gambler(daemon, index) {
  const client = await Client.hello(daemon, { name: ["Ann Lee", "b: [x]", "Cy", "Cy"][index] });
  const seat = index + 1;
  let state = seat;
  const roll = (sides) => {
    state = (state * 48271) % 2147483647;
    return state % sides;
  };
  client.on("message", (m) => {
    if (m.type !== "turn" || m.seat !== seat) return;
    const act = (action, to) =>
      client.send({ op: "act", table: m.table, turn: m.turn, action, to });
    if (m.min_raise_to && roll(4) === 0) act("raise", roll(2) ? m.min_raise_to : m.max_raise_to);
    else if (m.call === 0) act("check");
    else act(roll(3) ? "call" : "fold");
  });
  const stack = [300, 150, 45, 12][index];
  for (const id of Object.keys(tables)) {
    await client.ok("sit", { table: id, seat, buy_in: stack });
    await client.ok("prefer", { table: id, auto_top_up: stack, straddle: id === "omaha" });
  }
  return client;
}

async function playedRoom(t) {
  const config = Object.entries(tables).map(([id, keys]) => table(id, { ...stakes, ...keys }));
  const daemon = await Daemon.start(t, {
    config: `[guests]\nchips = 10000000\n${noLimits}${config.join("")}`,
  });
  const clients = [];
  for (let index = 0; index < 4; index++) clients.push(await gambler(daemon, index));
  const [hero] = clients;
  hero.on("message", (m) => {
    if (m.type !== "hand_start" || m.nonce !== handsPerTable) return;
    for (const client of clients) client.send({ op: "leave", table: m.table });
  });
  const emptied = () => hero.all("seat").filter((m) => m.player === null).length;
  await until("everybody to leave", () => emptied() === 12);
  return { daemon, hero };
}

async function exported(...args) {
  const { status, stdout, stderr } = await fairdeal("export", ...args);
  assert.equal(status, 0, stderr);
  return stdout;
}

// What each name won or lost, by the text's own arithmetic.
function netsInStarsText(text) {
  const nets = new Map();
  const add = (name, amount) => nets.set(name, (nets.get(name) ?? 0) + amount);
  let bets = new Map();
  for (const line of text.split("\n")) {
    if (/^\*\*\* (FLOP|TURN|RIVER)/.test(line)) bets = new Map();
    const bet = /^([^:]+): (posts .+|calls|bets|raises \S+ to) \$([\d.]+)/.exec(line);
    const back = /^Uncalled bet \(\$([\d.]+)\) returned to (.+)$/.exec(line);
    const win = /^([^:]+) collected \$([\d.]+) from /.exec(line);
    if (back) add(back[2], cents(back[1]));
    if (win) add(win[1], cents(win[2]));
    if (!bet) continue;
    const [, name, verb, amount] = bet;
    const before = bets.get(name) ?? 0;
    const paid = cents(amount) - (verb.startsWith("raises") ? before : 0);
    add(name, -paid);
    if (verb !== "posts the ante") bets.set(name, before + paid);
  }
  return nets;
}

function checkStarsText(text, body) {
  const nets = netsInStarsText(text);
  for (const { seat, stack, final_stack } of body.players) {
    const [, name] = new RegExp(`^Seat ${seat}: (.+) \\(\\S+ in chips\\)$`, "m").exec(text);
    assert.equal(stack + (nets.get(name) ?? 0), final_stack, text);
  }
  const [, total, rake] = /^Total pot \$([\d.]+\d|\d).* \| Rake \$(.+)$/m.exec(text);
  assert.deepEqual([cents(total), cents(rake)], [sum(body.pots.map((p) => p.amount)), body.rake]);
}

function checkWithHhp(text, body, cards) {
  const hand = hhp.parseHand(text);
  assert.deepEqual([hand.info.sb, hand.info.bb, hand.table.button], [0.05, 0.1, body.button]);
  assert.deepEqual(
    hand.seats.map((s) => [s.seatno, cents(s.chips)]),
    body.players.map((p) => [p.seat, p.stack]),
  );
  assert.equal(hand.posts.length, body.posts.length);
  assert.deepEqual([hand.hero, hand.holecards.card1, hand.holecards.card2], ["Ann Lee", ...cards]);
  const seatOf = (name) => hand.seats.find((s) => s.player === name).seatno;
  const moves = ["preflop", "flop", "turn", "river"].flatMap((street) =>
    hand[street]
      .filter((a) => !["collect", "bet-returned"].includes(a.type))
      .map((a) => [street, seatOf(a.player), a.type === "bet" ? "raise" : a.type]),
  );
  assert.deepEqual(
    moves,
    body.actions.map((a) => [a.street, a.seat, a.action]),
  );
  assert.deepEqual(
    [1, 2, 3, 4, 5].flatMap((n) => hand.board?.[`card${n}`] ?? []),
    body.board,
  );
  assert.deepEqual(
    hand.showdown.flatMap((a) => (a.type === "show" ? [a.card1, a.card2] : [])).sort(),
    body.players.flatMap((p) => p.cards ?? []).sort(),
  );
}

const ohhFields = `spec_version internal_version site_name network_name game_number start_date_utc
  table_name game_type currency table_size dealer_seat small_blind_amount big_blind_amount
  ante_amount tournament bet_limit hero_player_id flags players rounds pots`.split(/\s+/);

function checkOhh(ohh, body, cards) {
  assert.deepEqual(Object.keys(ohh).sort(), [...ohhFields].sort());
  assert.equal(Date.parse(ohh.start_date_utc), body.time - (body.time % 1000));
  assert.deepEqual(
    ohh.rounds.flatMap((round) => round.cards),
    body.board,
  );
  assert.ok(!ohh.rounds[0].actions.some((a) => a.action === "Bet"));
  const actions = ohh.rounds.flatMap((round) => round.actions);
  assert.deepEqual(actions.find((a) => a.action === "Dealt Cards").cards, cards);
  const wins = ohh.pots.flatMap((pot) => pot.player_wins);
  for (const { id, seat, starting_stack } of ohh.players) {
    const own = actions.filter((a) => a.player_id === id);
    const left = cents(starting_stack) - sum(own.map((a) => cents(a.amount)));
    assert.equal(
      own.some((a) => a.is_allin),
      left === 0,
    );
    const won = sum(wins.filter((w) => w.player_id === id).map((w) => cents(w.win_amount)));
    const back = body.uncalled?.seat === seat ? body.uncalled.amount : 0;
    assert.equal(left + won + back, body.players.find((p) => p.seat === seat).final_stack);
  }
  for (const pot of ohh.pots) {
    const paid = sum(pot.player_wins.map((w) => cents(w.win_amount)));
    assert.equal(paid + cents(pot.rake), cents(pot.amount));
  }
}

test("fairdeal export", async (t) => {
  const { daemon, hero } = await playedRoom(t);
  const saved = (name, text) => {
    fs.writeFileSync(path.join(daemon.folder, name), text);
    return path.join(daemon.folder, name);
  };
  const tokenFile = saved("token", `${hero.me.token}\r\n`);
  const own = (format) => exported("--format", format, "--token-file", tokenFile, daemon.url);
  const rows = (await own("jsonl")).trimEnd().split("\n").map(JSON.parse);
  const dealt = new Map(hero.all("hole_cards").map((m) => [`${m.table}-${m.nonce}`, m.cards]));
  const hands = rows.map(({ body }) => [body, dealt.get(body.hand_id)]);

  await t.test("gives every signed row of the player, oldest first", () => {
    const byTable = (a, b) => a.body.table.localeCompare(b.body.table);
    const seen = hero.all("hand_end").map((m) => m.record);
    assert.deepEqual([...rows].sort(byTable), seen.sort(byTable));
    assert.ok(rows.length > 500 && rows.some((row) => row.body.pots.length > 2));
  });

  await t.test("writes PHH that replays to the same stacks", async () => {
    const { status, stdout } = await fairdeal("replay", "-q", saved("a.phhs", await own("phh")));
    assert.equal(status, 0, stdout);
    assert.match(stdout, new RegExp(`0 refused; ${rows.length} compared`));
  });

  await t.test("writes text that adds up, and that hhp reads", async () => {
    const texts = hhp.extractHands(await own("stars")).map((lines) => lines.join("\n"));
    assert.equal(new Set(texts.map((text) => /#(\d+):/.exec(text)[1])).size, hands.length);
    for (const [index, [body, cards]] of hands.entries()) {
      checkStarsText(texts[index], body);
      // hhp knows only no-limit Hold'em.
      if (body.table === "plain") checkWithHhp(texts[index], body, cards);
    }
  });

  await t.test("writes Open Hand History that adds up", async () => {
    const all = (await own("ohh")).trimEnd().split("\n\n").map(JSON.parse);
    assert.equal(all.length, hands.length);
    for (const [index, [body, cards]] of hands.entries()) checkOhh(all[index].ohh, body, cards);
  });

  await t.test("gives a spectator no card that was not shown", async () => {
    const url = `${daemon.url}/v1/tables/plain`;
    const text = await exported("--format", "phh", url);
    const known = [...text.matchAll(/"d dh p\d (\w+)"/g)].map((match) => match[1]);
    const shown = hero.all("show").filter((m) => m.table === "plain");
    assert.deepEqual(known.sort(), shown.map((m) => m.cards.join("")).sort());
    const file = saved("plain.jsonl", await exported("--format", "jsonl", url));
    assert.equal(await exported("--format", "phh", file), text);
  });

  await t.test("names what is wrong", async () => {
    const refusal = async (...args) => {
      const { status, stderr } = await fairdeal("export", "--format", "phh", ...args);
      assert.equal(status, 2);
      return stderr;
    };
    const stranger = saved("stranger", "0".repeat(64));
    assert.match(await refusal("--token-file", stranger, daemon.url), /the token is not valid/);
    assert.match(await refusal("--data", daemon.data), /--player or --table/);
    assert.match(await refusal("--data", daemon.data, "--player", "x"), /no player x;/);
    assert.match(await refusal(saved("empty.jsonl", "\n")), /is empty/);
    const tableUrl = `${daemon.url}/v1/tables/omaha`;
    assert.match(await refusal("--token-file", tokenFile, tableUrl), /the room's URL/);
    const forged = JSON.stringify({ ...rows[0], body: { ...rows[0].body, rake: 99 } });
    assert.match(await refusal(saved("forged.jsonl", forged)), /:1: .* its payout is wrong/);
  });

  await t.test("finds a player by subject", async () => {
    assert.equal((await daemon.admin("add", "--subject", "u1")).status, 0);
    assert.equal(
      await exported("--data", daemon.data, "--format", "phh", "--player", "sub:u1"),
      "",
    );
  });

  await t.test("reads a stopped data directory", async () => {
    const served = await own("stars");
    const history = await exported("--format", "jsonl", `${daemon.url}/v1/tables/omaha`);
    await daemon.stop();
    const stored = (...args) => exported("--data", daemon.data, "--format", ...args);
    assert.equal(await stored("stars", "--player", hero.me.player), served);
    assert.equal(await stored("jsonl", "--table", "omaha"), history);
  });
});
