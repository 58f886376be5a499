import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test from "node:test";

const shuffle = (...args) =>
  spawnSync(process.env.FAIRDEAL, ["shuffle", ...args], { encoding: "utf8" });
const seeds = (mode, server, client) => [
  "--mode",
  mode,
  "--server-seed",
  server,
  "--client-seed",
  client,
];
const rebuilt = (...args) => JSON.parse(shuffle(...args, "--json").stdout);
const anySeeds = seeds("table-seed", "short", "x");

const manual = readFileSync("docs/fairness.md", "utf8");
const block = (language) => manual.match(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "s"))[1];

test("known seeds give a known deal, whatever order the seats come in", () => {
  const hand = rebuilt(...anySeeds, "--seats", "10,9,8,7,4,3", "--table", "main");
  assert.deepEqual(hand.holes[3], ["6d", "5c"]);
  assert.deepEqual(hand.board, ["9c", "2h", "4c", "6h", "As"]);
  assert.equal(hand.deck_hash, "bcacce71896845c3b4145b7efcd641e59e045da704e917ea60eec909332b28b0");
  const perHand = rebuilt(...seeds("per-hand", "short", "x"), "--table", "main");
  assert.equal(
    perHand.deck_hash,
    "205b7ed0fe47c6df31d536e71877aa979a6ae042c613e32416b6ecaef2833186",
  );
});

test("Omaha deals four cards to a seat", () => {
  const { deck, holes, burns } = rebuilt(...anySeeds, "--game", "plo");
  assert.deepEqual(holes[1], [deck[51], deck[49], deck[47], deck[45]]);
  assert.equal(burns[0], deck[43]);
});

test("a nonce with a leading zero is still decimal", () => {
  assert.deepEqual(rebuilt(...anySeeds, "--nonce", "010"), rebuilt(...anySeeds, "--nonce", "10"));
});

test("an empty seed does not swallow the next flag, and a list may have spaces", () => {
  assert.deepEqual(
    rebuilt("--mode=per-hand", "--server-seed=s", "--seats=2, 5", "--client-seed="),
    rebuilt(...seeds("per-hand", "s", ""), "--seats", "2,5"),
  );
});

test("output that cannot be written is an error", () => {
  const line = `"$FAIRDEAL" shuffle ${anySeeds.join(" ")} > /dev/full`;
  const { status, stderr } = spawnSync("sh", ["-c", line], { encoding: "utf8" });
  assert.equal(status, 2);
  assert.match(stderr, /No space left/);
});

test("bad usage exits 2 and names the cause", () => {
  for (const [args, cause] of [
    [[...anySeeds, "--seats", "1,2,1"], /seat 1 twice/],
    [[...anySeeds, "--seats", "1,11"], /'11' is not a whole number from 1 to 10/],
    [[...anySeeds, "--seats", "1,2,3,4,5,6,7", "--game", "plo"], /2 to 6 seats/],
    [[...anySeeds, "--nonce", "1.5"], /--nonce/],
    [[...anySeeds, "--nonce", "99999999999999999999"], /--nonce/],
    [seeds("sealed", "s", "c"), /table-seed,per-hand/],
    [["--mode", "per-hand", "--server-seed", "s"], /--client-seed is required/],
  ]) {
    const { status, stderr } = shuffle(...args);
    assert.equal(status, 2, args.join(" "));
    assert.match(stderr, cause);
  }
});

// A folder that holds the manual's script, and a way to run programs in it.
function folderWithScript(t) {
  const folder = mkdtempSync(join(tmpdir(), "fairdeal-"));
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "deal.mjs"), block("js"));
  return (program, ...args) => spawnSync(program, args, { cwd: folder, encoding: "utf8" }).stdout;
}

test("the manual's script and example run as printed", (t) => {
  const run = folderWithScript(t);
  const [command, ...output] = block("console").split("\n");
  assert.equal(run("sh", "-c", command.slice("$ ".length)), output.join("\n"));

  const server = "f".repeat(64);
  for (const mode of ["table-seed", "per-hand"]) {
    for (const [client, game, holeCards] of [
      ["", "nlhe", "2"],
      ["-a:b", "flhe", "2"],
      ["[a,b]", "plo", "4"],
      ["Zoë ♠", "nlhe", "2"],
    ]) {
      const ours = shuffle(
        ...seeds(mode, server, client),
        "--nonce",
        "77",
        "--seats",
        "2,10,5",
        "--game",
        game,
      );
      assert.equal(ours.status, 0, ours.stderr);
      assert.equal(
        run("node", "deal.mjs", mode, server, client, "77", "2,10,5", holeCards),
        ours.stdout,
      );
    }
  }
});

test("the command and the script match every vector", {
  skip: !process.env.FAIRDEAL_VECTORS,
}, (t) => {
  const run = folderWithScript(t);
  const lines = readFileSync(join(process.env.FAIRDEAL_VECTORS, "shuffles.jsonl"), "utf8");
  for (const line of lines.trim().split("\n")) {
    const { mode, server_seed, client_seed, nonce, seats, deck, holes, board, burns, seed_hash } =
      JSON.parse(line);
    assert.deepEqual(
      rebuilt(
        ...seeds(mode, server_seed, client_seed),
        "--nonce",
        `${nonce}`,
        "--seats",
        seats.join(),
      ),
      { deck, holes, board, burns, seed_hash },
    );
    assert.ok(
      run("node", "deal.mjs", mode, server_seed, client_seed, `${nonce}`).includes(deck.join(" ")),
      line,
    );
  }
});
