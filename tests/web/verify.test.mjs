// The verifier page, saved as one file and used with no server.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { Client } from "../e2e/support/client.mjs";
import { fairdeal, scratch } from "../e2e/support/daemon.mjs";
import { Visitor } from "./support/browser.mjs";
import { caller, openRoom } from "./support/room.mjs";
import { vectors, withVectors } from "./support/sources.mjs";

const sha256 = (text) => createHash("sha256").update(text).digest("hex");

async function playedHistory(daemon) {
  const ann = await Client.hello(daemon, { name: "Ann" });
  await ann.ok("sit", { table: "main", seat: 1, buy_in: 200 });
  ann.callDown("main", 1);
  await caller(daemon, "main");
  await ann.next("hand_end", ({ record }) => record.body.nonce === 3);
  return (await daemon.history("main")).slice(0, 5); // open, two hands, a rotation, a hand
}

// Follows a link within the page, and reads what is drawn.
function drawn({ page }, form) {
  return page.evaluate(
    async (query) => {
      const changed = new Promise((resolve) =>
        addEventListener("hashchange", resolve, { once: true }),
      );
      location.hash = query;
      await changed;
      await new Promise((resolve) => setTimeout(resolve));
      const all = (selector, read) => [...document.querySelectorAll(selector)].map(read);
      const cards = (label) =>
        all(`[aria-label="${label}"] [data-card]`, (card) => card.dataset.card);
      const seats = all("figure[aria-label^=Seat]", (figure) => figure.ariaLabel);
      return {
        deck: cards("Deck"),
        board: cards("Board"),
        holes: Object.fromEntries(seats.map((seat) => [seat.slice(5), cards(seat)])),
        findings: all(".finding .mark", (mark) => mark.textContent.trim()),
      };
    },
    String(new URLSearchParams(form)),
  );
}

function sealedRecord({ seats, player_seeds, board, salts, leaves, ...vector }) {
  const seeds = seats.map((seat, i) => ({ seat, seed: player_seeds[i] }));
  const fairness = {
    mode: "sealed",
    seed_hash: vector.commitment,
    player_seeds: seeds,
    seed_hashes: seeds.map(({ seat, seed }) => ({ seat, seed_hash: sha256(seed) })),
    withheld: [],
    spare_seed: vector.deck_seeds[1 - vector.played],
    leaves,
    salts,
  };
  const players = seats.map((seat) => ({ seat, stack: 1, final_stack: 1 }));
  return {
    table: "t",
    nonce: 1,
    hand_id: "t-1",
    rules: { game: "nlhe" },
    rake: 0,
    players,
    board,
    fairness,
  };
}

test("the saved verifier", async (t) => {
  const daemon = await openRoom(t, { main: { rotate_after_hands: 2, pause_ms: 0, start_ms: 0 } });
  const rows = await playedHistory(daemon);
  const saved = path.join(scratch(), "verify.html");
  fs.writeFileSync(saved, await (await daemon.get("/verify")).text());
  await daemon.stop();
  const visitor = await Visitor.open(t, pathToFileURL(saved).href, { offline: true });
  const { page } = visitor;

  await t.test("draws the deal that the command line prints, step by step", async () => {
    await visitor.field("Server seed").fill("abc");
    await visitor.field("Table seed").fill("def");
    await visitor.field("Nonce").fill("7");
    await visitor.field("Seats dealt in").fill("5 2");
    const flags =
      "--mode table-seed --server-seed abc --client-seed def --nonce 7 --seats 2,5 --json";
    const deal = JSON.parse((await fairdeal("shuffle", ...flags.split(" "))).stdout);
    assert.deepEqual(await visitor.cards("[aria-label=Deck]"), deal.deck);
    assert.deepEqual(await visitor.cards("[aria-label='Seat 5']"), deal.holes[5]);
    await visitor.button("First step").click();
    assert.deepEqual((await visitor.cards("[aria-label=Deck]")).slice(0, 2), ["Ah", "2h"]);
    await visitor.button("Next step").click();
    assert.equal((await visitor.cards("[aria-label=Deck]"))[51], deal.deck[51]);
    await visitor.field("Commitment (optional)").fill(sha256("abd"));
    await visitor.sees("does not match the commitment");
    await visitor.field("Seats dealt in").fill("2, 2");
    await visitor.sees("A seat is listed twice.");
  });

  await t.test("passes the shuffle vectors", withVectors, async () => {
    for (const { deck, holes, board, burns: _, ...form } of vectors("shuffles.jsonl")) {
      const game = Object.values(holes)[0].length === 4 ? "plo" : "nlhe";
      assert.deepEqual(await drawn(visitor, { ...form, game }), {
        deck,
        holes,
        board,
        findings: ["Holds", "Holds"],
      });
    }
  });

  await t.test("passes the sealed vectors", withVectors, async () => {
    for (const record of vectors("sealed.jsonl").map(sealedRecord)) {
      const check = (hand) => drawn(visitor, { mode: "sealed", record: JSON.stringify(hand) });
      const { board, findings } = await check(record);
      assert.deepEqual([board, findings], [record.board, ["Holds", "Holds", "Holds"]]);
      assert.deepEqual((await check({ ...record, board: [...board].reverse() })).findings, [
        "Failed",
      ]);
    }
  });

  const lines = rows.map((row) => JSON.stringify(row));
  const drop = async (text, report) => {
    const dataTransfer = await page.evaluateHandle((content) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([content], "history.jsonl"));
      return transfer;
    }, text);
    await page.dispatchEvent(".drop", "drop", { dataTransfer });
    await visitor.sees(report, ".report");
  };

  await t.test("checks a history, however it was saved", async () => {
    await drop(lines.join("\n"), "2 hands proved");
    await visitor.sees("1 awaiting a reveal");
    await drop(`\uFEFF${lines.slice(0, 4).join("\r\n\r\n")}\r\n`, "4 signed rows of main, linked");
  });

  await t.test("names what is wrong with a history", async () => {
    await drop(
      lines.join("\n").replace('"nonce":2', '"nonce":3'),
      /Line 3: .* does not match its hash/,
    );
    await drop(
      lines.join("\n").replace('"rake":0', '"rake":9,"rake":0'),
      /Line 2: .* same key twice/,
    );
    await drop(lines.filter((_, i) => i !== 2).join("\n"), "This is not a whole history");
    await drop("\n", "The file holds no rows.");
    await visitor.field("Server key (optional)").fill(sha256("another key"));
    await drop(lines.join("\n"), "Line 1: The table has another key.");
  });
});
